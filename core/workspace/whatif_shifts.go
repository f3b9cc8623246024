package workspace

import (
	"cmp"
	"context"
	"slices"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
)

// Shift is a resource that would load from another source.
type Shift struct {
	// Name is the RRID, or the C4 name with its extension.
	Name      string `json:"name"`
	Partition string `json:"partition,omitempty"`
	// Before and After are the winners. One is empty when no copy loads.
	Before string `json:"before"`
	After  string `json:"after"`
}

// Shifts lists the resources that change winner, by name. A winner that is only renamed has not changed.
func (w WhatIf) Shifts(ctx context.Context) ([]Shift, error) {
	if w.C4 != nil {
		return w.c4Shifts(ctx)
	}
	var shifts []Shift
	for _, p := range w.real.Glacier.Packages {
		if _, changed := w.renames[p.OnDisk]; !changed || p.Partition == nil {
			continue
		}
		ids, supposed := slices.Clone(p.Deletions), w.Glacier.Partition(p.Partition.ID)
		for i := range p.Len() {
			ids = append(ids, p.ID(i))
		}
		for i, id := range ids {
			if err := stoppedAt(ctx, i); err != nil {
				return nil, err
			}
			before, after := supplier(w.real.Glacier, id, p.Partition), supplier(w.Glacier, id, supposed)
			if before.OnDisk != after.OnDisk {
				shifts = append(shifts, Shift{Name: id.String(), Partition: p.Partition.String(), Before: before.File, After: after.File})
			}
		}
	}
	slices.SortFunc(shifts, func(a, b Shift) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Partition, b.Partition))
	})
	return slices.Compact(shifts), nil
}

var noPackage = &mount.Package{}

func supplier(g *mount.Game, id rrid.ID, from *mount.Partition) *mount.Package {
	c, loads := g.Winner(id, from)
	if !loads {
		return noPackage
	}
	p, _ := g.Locate(c)
	return p
}

func (w WhatIf) c4Shifts(ctx context.Context) (shifts []Shift, err error) {
	for i, before := range w.real.C4.Copies {
		if err := stoppedAt(ctx, i); err != nil {
			return nil, err
		}
		if !before.Wins {
			continue
		}
		after := &datadir.Source{}
		if winner, loads := c4Winner(w.C4, before.Path()); loads {
			after = winner.Source
		}
		if after.OnDisk != before.Source.OnDisk {
			shifts = append(shifts, Shift{Name: before.Path(), Before: before.Source.Name, After: after.Name})
		}
	}
	return shifts, nil
}

func c4Winner(dir *datadir.Dir, path string) (datadir.Copy, bool) {
	if chain := dir.Chain(path); chain != nil {
		return chain[0].Copy, true
	}
	return datadir.Copy{}, false
}
