package game

import (
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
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
