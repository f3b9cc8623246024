package game

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
)

func (g glacier) newName(f *inputFile, typed string) (string, error) {
	if strings.HasSuffix(strings.ToLower(typed), ".rpkg") {
		if _, known := mount.ParseName(typed); !known {
			return "", fault.New(fault.ErrUsage, "Give a name such as chunk0patch10.rpkg.",
				"the game would never ask for %q", typed)
		}
		return typed, nil
	}
	name, _ := mount.ParseName(f.name)
	if name.Role != mount.Patch {
		return "", fault.New(fault.ErrUsage, "Switch it off instead.", "only a patch has a number to change")
	}
	number, err := strconv.ParseUint(typed, 10, 31)
	if err != nil || number == 0 {
		return "", fault.New(fault.ErrUsage, "Give a whole number from 1 up.", "%q is not a patch number", typed)
	}
	if int(number) == name.Number {
		return f.name, nil
	}
	name.Number = int(number)
	return name.String(), nil
}

func (glacier) place(name string) string {
	if parsed, _ := mount.ParseName(name); parsed.Role == mount.Patch {
		return strconv.Itoa(parsed.Number)
	}
	return ""
}

func (glacier) isSourceName(name string) bool {
	return strings.HasSuffix(strings.ToLower(name), ".rpkg")
}

func (g glacier) isMod(f *inputFile) bool {
	name, _ := mount.ParseName(cmp.Or(g.renames[f.id], f.name))
	return g.IsMod(&mount.Package{Name: name, OnDisk: f.id})
}

func (g glacier) remount() {
	changes := mount.Changes{Rename: g.renames}
	if g.Folder.Definition != g.real.Folder.Definition {
		changes.SpareDefinition = &g.Folder.Definition
	}
	g.take(g.Glacier.With(changes))
}

func (g glacier) shifts(ctx context.Context) ([]Shift, error) {
	var shifts []Shift
	// Only the IDs in a changed package can get another winner. Count how many of the two games have each package with
	// the same name and status: a count of two means that it has not changed.
	type mounted struct {
		onDisk, file string
		status       mount.Status
	}
	sides := map[mounted]int{}
	packages := slices.Concat(g.real.Glacier.Packages, g.Glacier.Packages)
	for _, p := range packages {
		sides[mounted{p.OnDisk, p.File, p.Status}]++
	}
	// A package may move to another partition, so both of its places are looked at.
	for _, p := range packages {
		if sides[mounted{p.OnDisk, p.File, p.Status}] > 1 || p.Partition == nil {
			continue
		}
		before := supplierIn(g.real.Glacier, p.Partition.ID)
		after := supplierIn(g.Glacier, p.Partition.ID)
		ids := slices.Clone(p.Deletions)
		for i := range p.Len() {
			ids = append(ids, p.ID(i))
		}
		for i, id := range ids {
			if err := StoppedAt(ctx, i); err != nil {
				return nil, err
			}
			if old, current := before(id), after(id); old.OnDisk != current.OnDisk {
				shifts = append(shifts, g.shift(id.String(), p.Partition.String(),
					Source{Name: old.File, OnDisk: old.OnDisk}, Source{Name: current.File, OnDisk: current.OnDisk}))
			}
		}
	}
	slices.SortFunc(shifts, func(a, b Shift) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Partition, b.Partition))
	})
	return slices.Compact(shifts), nil
}

// supplierIn gives the package that a partition loads an ID from, which is empty if there is none.
func supplierIn(g *mount.Game, partition string) func(rrid.ID) *mount.Package {
	from := g.Partition(partition)
	none := &mount.Package{}
	return func(id rrid.ID) *mount.Package {
		c, loads := g.Winner(id, from)
		if !loads || from == nil {
			return none
		}
		p, _ := g.Locate(c)
		return p
	}
}
