package game

import (
	"fmt"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
)

// Location is where a level loads from.
type Location struct {
	// Partition is nil when no partition lists the level.
	Partition *string `json:"partition"`
	// Ancestors run nearest first.
	Ancestors []string `json:"ancestors"`
	Summary   string   `json:"summary"`
}

// Locate finds the partition that lists a level, given as a scene's path, a Resource ID or an RRID.
func (g *Game) Locate(level string) (Location, error) {
	if err := g.NeedGlacier("levels"); err != nil {
		return Location{}, err
	}
	if g.Glacier.Definition == nil {
		return Location{}, fault.New(fault.ErrUsage, "Open the folder that holds it, usually Runtime.",
			"levels are listed in packagedefinition.txt, and none was read")
	}
	p, root := g.Glacier.Level(level)
	if p == nil {
		return Location{Ancestors: []string{}, Summary: fmt.Sprintf("No partition lists %s as a root.", level)}, nil
	}
	found := Location{
		Partition: &p.ID, Ancestors: []string{}, Summary: fmt.Sprintf("%s lists it on line %d.", p, root.Line),
	}
	for _, ancestor := range p.Ancestors() {
		found.Ancestors = append(found.Ancestors, ancestor.ID)
	}
	found.Summary += alsoSees(p)
	return found, nil
}

func alsoSees(p *mount.Partition) string {
	var seen []string
	for _, ancestor := range p.Ancestors() {
		seen = append(seen, ancestor.String())
	}
	if len(seen) == 0 {
		return ""
	}
	return " It also sees " + strings.Join(seen, ", then ") + "."
}

// Level is a scene that a partition lists as a root.
type Level struct {
	Path      string  `json:"path"`
	Partition string  `json:"partition"`
	ID        rrid.ID `json:"id"`
	// Home says where the level loads from, and so where a new resource for it can go.
	Home string `json:"home"`
}

// Levels lists the scenes among the roots, each once. It is never nil.
func (g *Game) Levels() []Level {
	levels := []Level{}
	listed := map[string]bool{}
	for _, p := range g.partitions() {
		home := "It loads from " + p.String() + ", so a new resource for it goes in a patch of " + p.ID + "." +
			alsoSees(p)
		for _, root := range p.Roots {
			parsed, _ := resid.Parse(resid.Lower(root.Text)) // malformed roots are left out of a partition
			scene, isScene := strings.CutSuffix(parsed.WithPlatform("").String(), ".entity].entitytemplate")
			if isScene && !listed[scene] {
				listed[scene] = true
				levels = append(levels, Level{
					Path: strings.TrimPrefix(scene, "[") + ".entity", Partition: p.ID,
					ID: g.Glacier.Scheme.ID(root.Text), Home: home,
				})
			}
		}
	}
	return levels
}
