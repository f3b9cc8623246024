package game

import (
	"fmt"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
)

// Layout is a Glacier game's partitions.
type Layout struct {
	// Dialect is nil with no definition, and Encryption also for one in plain text.
	Dialect    *string     `json:"dialect"`
	Encryption *string     `json:"encryption"`
	Partitions []Partition `json:"partitions"`
}

// Partition is one partition of a [Layout].
type Partition struct {
	ID     string  `json:"id"`
	Name   string  `json:"name"`
	Parent *string `json:"parent"`
	// PatchLevel is nil with no definition: every patch loads.
	PatchLevel *int     `json:"patchLevel"`
	Roots      []string `json:"roots"`
	// Packages holds those that load, in order, and NotLoaded the rest.
	Packages  []string `json:"packages"`
	NotLoaded []string `json:"notLoaded"`
}

// Partitions describes the partitions, in the definition's order.
func (g *Game) Partitions() (Layout, error) {
	if err := g.NeedGlacier("partitions"); err != nil {
		return Layout{}, err
	}
	layout := Layout{Partitions: []Partition{}}
	definition := g.Glacier.Definition
	if definition != nil {
		layout.Dialect = nullable(string(definition.Dialect))
		layout.Encryption = nullable(string(definition.Key))
	}
	for _, p := range g.Glacier.Partitions {
		row := Partition{ID: p.ID, Name: p.Name, Roots: []string{}, Packages: []string{}, NotLoaded: []string{}}
		if p.Parent != nil {
			row.Parent = &p.Parent.ID
		}
		if definition != nil {
			row.PatchLevel = &p.PatchLevel
		}
		for _, root := range p.Roots {
			row.Roots = append(row.Roots, root.Text)
		}
		for _, pkg := range p.Packages {
			if pkg.Status == mount.Loaded {
				row.Packages = append(row.Packages, pkg.File)
			} else {
				row.NotLoaded = append(row.NotLoaded, pkg.File)
			}
		}
		layout.Partitions = append(layout.Partitions, row)
	}
	return layout, nil
}

func nullable(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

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

// partitions is empty for C4.
func (g *Game) partitions() []*mount.Partition {
	if g.Glacier == nil {
		return nil
	}
	return g.Glacier.Partitions
}

// NeededPatchLevel is the highest patch number among the packages of declared partitions, or 0.
func (g *Game) NeededPatchLevel() int {
	level := 0
	for _, partition := range g.partitions() {
		for _, p := range partition.Packages {
			if p.Name.Role == mount.Patch && p.Status != mount.SwitchedOff {
				level = max(level, p.Name.Number)
			}
		}
	}
	return level
}

// Viewpoint is the partition with this ID or name, or the one that lists this
// level. An empty text gives nil, from which each partition answers for itself.
func (g *Game) Viewpoint(from string) (*mount.Partition, error) {
	if from == "" {
		return nil, nil
	}
	if err := g.NeedGlacier("partitions"); err != nil {
		return nil, err
	}
	if p := g.Glacier.Partition(from); p != nil {
		return p, nil
	}
	if p, _ := g.Glacier.Level(from); p != nil {
		return p, nil
	}
	var choices []string
	for _, p := range g.Glacier.Partitions {
		choices = append(choices, p.String())
	}
	return nil, fault.New(fault.ErrUsage, "Choose from "+strings.Join(choices, ", ")+".",
		"there is no partition or level %q", from)
}

// PartitionCalled finds the partition that results call by this label, such as "villa (chunk3)". It may be nil.
func (g *Game) PartitionCalled(label string) *mount.Partition {
	for _, p := range g.partitions() {
		if p.String() == label {
			return p
		}
	}
	return nil
}

// PartitionLabel is what results call a partition.
func PartitionLabel(id, name string) string { return (&mount.Partition{ID: id, Name: name}).String() }
