// Package playground resolves a game that is described in text. It writes real
// files with the real writers, and mounts them as the explorer would.
package playground

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/finding"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/sample"
	"github.com/packice/packice/core/workspace"
	"github.com/packice/packice/wasm/internal/explorer"
)

// Scenario is a made-up game, and what is asked of it.
type Scenario struct {
	sample.Game
	// Show is the resource to explain, and From the partition or level to see it from.
	Show string `json:"show"`
	From string `json:"from"`
}

// Outcome is what a scenario comes to, without the lines that have mistakes.
type Outcome struct {
	Mistakes  []LineMistake     `json:"mistakes"`
	Findings  []finding.Finding `json:"findings"`
	Tree      []explorer.Node   `json:"tree"`
	Levels    []explorer.Level  `json:"levels"`
	Resources []string          `json:"resources"`
	// Show and From are the scenario's, spelled as in the lists above. From is empty if the game has no such place.
	Show       string               `json:"show"`
	From       string               `json:"from"`
	Resolution workspace.Resolution `json:"resolution"`
}

// LineMistake is a mistake in the text named by Field: definition or contents.
type LineMistake struct {
	Field string `json:"field"`
	sample.Mistake
}

// Play builds, mounts and resolves a scenario.
func Play(ctx context.Context, s Scenario) (Outcome, error) {
	built := s.Build()
	o := Outcome{Mistakes: []LineMistake{}, Findings: []finding.Finding{}, Tree: []explorer.Node{}, Levels: []explorer.Level{}, Resources: []string{}}
	o.Resolution = workspace.Resolution{Chain: []workspace.Link{}, Summary: "Nothing is described yet."}
	for _, mistake := range built.Mistakes {
		o.Mistakes = append(o.Mistakes, LineMistake{"contents", mistake})
	}
	if len(built.Files) == 0 {
		return o, nil
	}
	w, err := workspace.Open(ctx, workspace.Options{}, workspace.Input{Name: built.Folder, Files: filetree.New(built.Files...)})
	if err != nil {
		return Outcome{}, err
	}
	defer w.Close()
	w.AddPaths(built.Names)
	report, err := w.Check(ctx, workspace.CheckOptions{})
	if err != nil {
		return Outcome{}, err
	}
	o.Findings = report.Findings
	o.Tree, o.Resources = explorer.Tree(w), resources(w)
	if w.Glacier != nil {
		o.Levels, o.Mistakes = explorer.Levels(w.Glacier), append(definitionMistakes(w), o.Mistakes...)
	}
	if _, err := w.Viewpoint(s.From); err == nil {
		o.From = viewpointValue(w, s.From)
	}
	if o.Show = matching(w, o.Resources, s.Show); o.Show == "" {
		o.Resolution.Summary = "No resource is described yet."
		return o, nil
	}
	if !slices.Contains(o.Resources, o.Show) {
		o.Resources = append(o.Resources, o.Show)
	}
	o.Resolution, err = w.Resolve(o.Show, o.From)
	return o, err
}

func definitionMistakes(w *workspace.Workspace) []LineMistake {
	mistakes := []LineMistake{}
	add := func(line int, message string) {
		mistakes = append(mistakes, LineMistake{"definition", sample.Mistake{Line: max(1, line), Message: message}})
	}
	for _, problem := range w.Problems {
		if problem.File == packagedef.FileName {
			add(1, problem.Error())
		}
	}
	if w.Glacier.Definition != nil {
		for _, f := range w.Glacier.Definition.Findings {
			add(f.Line, f.Message+" "+f.Hint)
		}
	}
	return mistakes
}

// resources names each resource that is added or deleted, once.
func resources(w *workspace.Workspace) []string {
	names := []string{}
	if w.C4 != nil {
		for _, c := range w.C4.Copies {
			if c.Wins {
				names = append(names, c.Path())
			}
		}
		return names
	}
	listed := map[rrid.ID]bool{}
	list := func(id rrid.ID) {
		if !listed[id] {
			listed[id], names = true, append(names, cmp.Or(w.Path(id), id.String()))
		}
	}
	for _, p := range w.Glacier.Packages {
		for i := range p.Len() {
			list(p.ID(i))
		}
		for _, id := range p.Deletions {
			list(id)
		}
	}
	return names
}

// matching is the resource that wanted names, however it is spelled. With nothing wanted it is the first.
func matching(w *workspace.Workspace, resources []string, wanted string) string {
	for _, name := range resources {
		if wanted == "" || w.C4 != nil && slices.Contains(w.C4.Find(wanted), name) || w.Glacier != nil && w.Glacier.ParseID(name) == w.Glacier.ParseID(wanted) {
			return name
		}
	}
	return wanted
}

// viewpointValue spells a viewpoint as the page's list does: a level by its path, a partition by its ID.
func viewpointValue(w *workspace.Workspace, from string) string {
	if from == "" {
		return ""
	}
	for _, level := range explorer.Levels(w.Glacier) {
		if strings.EqualFold(level.Path, from) {
			return level.Path
		}
	}
	p, _ := w.Viewpoint(from)
	return p.ID
}
