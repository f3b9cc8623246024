package workspace

import (
	"fmt"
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
func (w *Workspace) Partitions() (Layout, error) {
	if err := w.needGlacier("partitions"); err != nil {
		return Layout{}, err
	}
	layout := Layout{Partitions: []Partition{}}
	definition := w.Glacier.Definition
	if definition != nil {
		layout.Dialect, layout.Encryption = nullable(string(definition.Dialect)), nullable(string(definition.Key))
	}
	for _, p := range w.Glacier.Partitions {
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
func (w *Workspace) Locate(level string) (Location, error) {
	if err := w.needGlacier("levels"); err != nil {
		return Location{}, err
	}
	if w.Glacier.Definition == nil {
		return Location{}, fault.New(fault.ErrUsage, "Open the folder that holds it, usually Runtime.", "levels are listed in packagedefinition.txt, and none was read")
	}
	p, root := w.Glacier.Level(level)
	if p == nil {
		return Location{Ancestors: []string{}, Summary: fmt.Sprintf("No partition lists %s as a root.", level)}, nil
	}
	found := Location{Partition: &p.ID, Ancestors: []string{}, Summary: fmt.Sprintf("%s lists it on line %d.", p, root.Line)}
	var seen []string
	for _, ancestor := range p.Ancestors() {
		found.Ancestors, seen = append(found.Ancestors, ancestor.ID), append(seen, ancestor.String())
	}
	if len(seen) > 0 {
		found.Summary += " It also sees " + strings.Join(seen, ", then ") + "."
	}
	return found, nil
}

// Viewpoint is the partition with this ID or name, or the one that lists this
// level. An empty text gives nil, from which each partition answers for itself.
func (w *Workspace) Viewpoint(from string) (*mount.Partition, error) {
	if from == "" {
		return nil, nil
	}
	if err := w.needGlacier("partitions"); err != nil {
		return nil, err
	}
	if p := w.Glacier.Partition(from); p != nil {
		return p, nil
	}
	if p, _ := w.Glacier.Level(from); p != nil {
		return p, nil
	}
	var choices []string
	for _, p := range w.Glacier.Partitions {
		choices = append(choices, p.String())
	}
	return nil, fault.New(fault.ErrUsage, "Choose from "+strings.Join(choices, ", ")+".", "there is no partition or level %q", from)
}
