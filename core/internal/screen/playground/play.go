// Package playground resolves a game that is described in text. It writes real
// files with the real writers, and mounts them as the explorer would.
package playground

import (
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/retell"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/sample"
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
	Mistakes []LineMistake     `json:"mistakes"`
	Findings []finding.Finding `json:"findings"`
	// Headline sums up the findings.
	Headline  string          `json:"headline"`
	Tree      []explorer.Node `json:"tree"`
	Levels    []game.Level    `json:"levels"`
	Resources []string        `json:"resources"`
	// Show and From are the scenario's, spelled as in the lists above. From is empty if the game has no such place.
	Show       string          `json:"show"`
	From       string          `json:"from"`
	Resolution game.Resolution `json:"resolution"`
}

// LineMistake is a mistake in the text named by Field: definition or contents.
type LineMistake struct {
	Field string `json:"field"`
	sample.Mistake
}

// Play builds, mounts and resolves a scenario.
func Play(ctx context.Context, s Scenario) (Outcome, error) {
	built := s.Build()
	o := Outcome{
		Mistakes: []LineMistake{}, Findings: []finding.Finding{}, Tree: []explorer.Node{}, Levels: []game.Level{},
		Resources: []string{},
	}
	o.Resolution = game.Resolution{Chain: []game.Link{}, Summary: "Nothing is described yet."}
	for _, mistake := range built.Mistakes {
		o.Mistakes = append(o.Mistakes, LineMistake{"contents", mistake})
	}
	if len(built.Files) == 0 {
		return o, nil
	}
	g, report, err := retell.Play(ctx, built)
	if err != nil {
		return Outcome{}, err
	}
	defer g.Close()
	o.Findings = report.Findings
	o.Headline = report.Headline + "."
	if report.Partial {
		o.Headline += " " + report.Checked
	}
	o.Mistakes = append(definitionMistakes(g), o.Mistakes...)
	o.Tree = explorer.Tree(g)
	o.Levels = g.Levels()
	o.Resources = append(o.Resources, g.Resources()...)
	o.From = listedViewpoint(g, s.From)
	o.Show = s.Show
	if at := slices.IndexFunc(o.Resources,
		func(name string) bool { return s.Show == "" || g.Means(s.Show, name) }); at >= 0 {
		o.Show = o.Resources[at]
	} else if s.Show != "" {
		o.Resources = append(o.Resources, s.Show)
	} else {
		// An example may be about its packages or mods alone, and then the verdict is that of the check.
		o.Resolution.Summary = "No resource is described yet."
		if len(o.Findings) > 0 {
			o.Resolution.Summary = o.Findings[0].Message
		}
		return o, nil
	}
	o.Resolution, err = g.Resolve(o.Show, o.From)
	return o, err
}

func definitionMistakes(g *game.Game) []LineMistake {
	mistakes := []LineMistake{}
	add := func(line int, message string) {
		mistakes = append(mistakes, LineMistake{"definition", sample.Mistake{Line: max(1, line), Message: message}})
	}
	for _, problem := range g.Problems {
		if problem.File == packagedef.FileName {
			add(1, problem.Error())
		}
	}
	if g.IfGlacier() != nil && g.Glacier.Definition != nil {
		for _, f := range g.Glacier.Definition.Findings {
			add(f.Line, f.Message+" "+f.Hint)
		}
	}
	return mistakes
}

// listedViewpoint spells a viewpoint as the page's list does: a level by its path, a partition
// by its ID. It is empty if the game has no such place.
func listedViewpoint(g *game.Game, from string) string {
	p, _ := g.Viewpoint(from)
	if p == nil {
		return ""
	}
	for _, level := range g.Levels() {
		if strings.EqualFold(level.Path, from) {
			return level.Path
		}
	}
	return p.ID
}
