package compare

import (
	"cmp"
	"context"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/query/similarity"
)

// glacierDiff finds the differences that the tables show, and gathers the pairs whose bytes must be compared, to read
// them in one pass.
type glacierDiff struct {
	*diffBuilder
	older, newer Side
	pairs        []resourcedata.Pair
	// lists says where each pair goes if it differs.
	lists []*differenceList
}

// differenceList is where one partition's differences go.
type differenceList struct {
	into      *[]Difference
	partition string
}

// lookup finds the copy of an ID that counts on one side.
type lookup func(rrid.ID) (resourcedata.Resource, bool)

func (d *diffBuilder) compareGlacier(ctx context.Context, older, newer Side) ([]similarity.Reading, error) {
	g := &glacierDiff{diffBuilder: d, older: older, newer: newer}
	var err error
	d.OldSource, d.NewSource, err = packagesToCompare(older, newer)
	if err != nil {
		return nil, err
	}
	if d.OldSource != "" {
		err = g.comparePackages(ctx, older.Glacier.Package(d.OldSource), newer.Glacier.Package(d.NewSource))
	} else {
		err = g.compareInstalls(ctx)
	}
	if err != nil {
		return nil, err
	}
	copies := similarity.OfGlacierCopies(g.pairs, nil, func(i int, l similarity.Result) {
		if in, changed := d.aspectsOf(l); changed {
			a, b := g.pairs[i].A, g.pairs[i].B
			g.noteResource(g.lists[i], b, Difference{
				Change: Changed, In: in, older: a.Package.Copy(a.Index), newer: b.Package.Copy(b.Index),
			})
		}
	})
	// The few resources that the framework's mods touch come first, as those are what the user wants to know of.
	return []similarity.Reading{g.findFrameworkTargets(), copies}, nil
}

// packagesToCompare names a package on each side, or none if the sides are to be compared whole. If only one side is a
// single package, it is compared with the other side's package of the same name.
func packagesToCompare(older, newer Side) (string, string, error) {
	isInstall := func(s Side) bool { return s.Source == "" && s.Glacier.Definition != nil }
	isPackage := func(s Side) bool { return !isInstall(s) && s.single() != "" }
	isSmallSet := func(s Side) bool { return !isInstall(s) && !isPackage(s) }
	picked := older.Source != "" || newer.Source != ""
	// A mod that has gained a second package is still compared whole.
	if !isPackage(older) && !isPackage(newer) || !picked && (isSmallSet(older) || isSmallSet(newer)) {
		return "", "", nil
	}
	before, after := older.counterpart(newer), newer.counterpart(older)
	if before == "" || after == "" {
		return "", "", fault.In(cmp.Or(before, after), fault.New(fault.ErrUsage,
			"Choose one package on each side, or two whole games.",
			"the other side has no package of this name to compare it with"))
	}
	return before, after, nil
}

func (g *glacierDiff) comparePackages(ctx context.Context, before, after *mount.Package) error {
	list, ids := &differenceList{into: &g.Details}, idsOf(before, after)
	// A patch leaves the rest of its base as it is, so only what it holds or deletes can differ. Its deletion of one of
	// the base's resources is listed as that resource's removal.
	switch {
	case isPatchOf(after, before):
		g.noteExtra(list, after.Deletions, idsOf(before), DeletionAdded)
		ids = touchedBy(after)
	case isPatchOf(before, after):
		g.noteExtra(list, before.Deletions, idsOf(after), DeletionRemoved)
		ids = touchedBy(before)
	default:
		g.noteExtra(list, after.Deletions, before.Deletions, DeletionAdded)
		g.noteExtra(list, before.Deletions, after.Deletions, DeletionRemoved)
	}
	return g.compareIDs(ctx, list, ids, inPackage(g.older.Glacier, before), inPackage(g.newer.Glacier, after))
}

func isPatchOf(patch, base *mount.Package) bool {
	return patch.Name.Role == mount.Patch && base.Name.Role != mount.Patch &&
		base.Name.Partition == patch.Name.Partition
}

func touchedBy(patch *mount.Package) []rrid.ID {
	ids := append(idsOf(patch), patch.Deletions...)
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (g *glacierDiff) noteExtra(list *differenceList, ids, others []rrid.ID, change string) {
	others = slices.Sorted(slices.Values(others))
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if _, shared := slices.BinarySearch(others, id); !shared {
			g.note(list, id, Difference{Change: change})
		}
	}
}

// compareInstalls asks each partition only about the IDs in its own packages: what it inherits is its ancestors' to
// report.
func (g *glacierDiff) compareInstalls(ctx context.Context) error {
	before, after := g.older.Glacier, g.newer.Glacier
	// What differs only because a mod has stopped loading is not the update's change, and is listed under that mod.
	stopped := g.stoppedMods()
	if len(stopped) > 0 {
		before = g.older.SwitchingOff(func(p *mount.Package) bool { return stopped[nameOf(p)] != "" }).Glacier
	}
	packages := map[string][]*mount.Package{}
	labels := map[string]string{}
	for _, p := range slices.Concat(before.Packages, after.Packages) {
		if p.Status == mount.Loaded {
			id := p.Partition.ID
			packages[id] = append(packages[id], p)
			labels[id] = p.Partition.String()
		}
	}
	for id, own := range packages {
		if err := g.compareIDs(ctx, &differenceList{&g.Details, labels[id]}, idsOf(own...), seenFrom(before, id),
			seenFrom(after, id)); err != nil {
			return err
		}
	}
	return g.compareUnderMods(ctx, stopped)
}

func (g *glacierDiff) compareIDs(ctx context.Context, list *differenceList, ids []rrid.ID, before, after lookup) error {
	for i, id := range ids {
		if err := game.StoppedAt(ctx, i); err != nil {
			return err
		}
		old, had := before(id)
		switch current, has := after(id); {
		case had && has:
			g.pairs = append(g.pairs, resourcedata.Pair{A: old, B: current})
			g.lists = append(g.lists, list)
		case has:
			g.noteResource(list, current, Difference{Change: Added})
		case had:
			g.noteResource(list, old, Difference{Change: Removed})
		}
	}
	return nil
}

func (g *glacierDiff) noteResource(list *differenceList, r resourcedata.Resource, d Difference) {
	d.Type = r.Package.Type(r.Index).String()
	g.note(list, r.Package.ID(r.Index), d)
}

func (g *glacierDiff) note(list *differenceList, id rrid.ID, d Difference) {
	d.Name = id.String()
	d.Path = cmp.Or(g.newer.Names.Path(id), g.older.Names.Path(id))
	d.Partition = list.partition
	*list.into = append(*list.into, d)
}

// idsOf lists each ID that the packages hold, once.
func idsOf(packages ...*mount.Package) (ids []rrid.ID) {
	for _, p := range packages {
		for i := range p.Len() {
			ids = append(ids, p.ID(i))
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func inPackage(g *mount.Game, p *mount.Package) lookup {
	return resourcesOf(g, func(id rrid.ID) (mount.Copy, bool) { return resourcedata.LastIn(g, p, id) })
}

func seenFrom(g *mount.Game, partition string) lookup {
	from := g.Partition(partition)
	return resourcesOf(g, func(id rrid.ID) (mount.Copy, bool) {
		if from == nil {
			return 0, false
		}
		return g.Winner(id, from)
	})
}

func resourcesOf(g *mount.Game, find func(rrid.ID) (mount.Copy, bool)) lookup {
	return func(id rrid.ID) (resourcedata.Resource, bool) {
		if c, found := find(id); found {
			return resourcedata.Of(g, c), true
		}
		return resourcedata.Resource{}, false
	}
}
