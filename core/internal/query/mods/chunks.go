package mods

import (
	"fmt"
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/words"
)

// findHiding looks for one mod's copy in a chunk that hides the other mod's in a parent chunk. The two are never
// merged, whatever their order, so the levels of that chunk lose the other mod's work.
func (o *Overlap) findHiding(g *mount.Game, first, second *participant) {
	for _, x := range first.touches[o.ID] {
		for _, y := range second.touches[o.ID] {
			for _, pair := range [][2]side{{{x, first}, {y, second}}, {{y, second}, {x, first}}} {
				near, far := pair[0], pair[1]
				if !near.hides(g, far, o.ID) {
					continue
				}
				o.Verdict, o.FirstFile, o.SecondFile = DifferentChunks, x.file(), y.file()
				o.Hiding = fmt.Sprintf("%s changes %s in %s, and %s changes it in %s. "+
					"They are not merged: a level that sees both gets only the first.",
					near.mod.Name, o.Label(), near.chunk, far.mod.Name, far.chunk)
				return
			}
		}
	}
}

func (near side) hides(g *mount.Game, far side, id rrid.ID) bool {
	switch {
	case near.meets(far.touch) || !maySee(g, near.chunk, far.chunk):
		return false
	case isDeletion(near.whole) || isDeletion(far.whole):
		return false // A deletion reaches only its own partition's copy.
	case slices.ContainsFunc(far.mod.touches[id], near.meets):
		return false // The two meet in the nearer chunk too, and are judged there.
	}
	return near.whole == nil || far.whole == nil || near.patches != nil || !far.isRepeatedBy(near)
}

// maySee reports whether one partition has another among its ancestors. Without the definition that is not known,
// but a parent always has the lower number.
func maySee(g *mount.Game, near, far string) bool {
	if from, to := g.Partition(near), g.Partition(far); g.Definition != nil && from != nil && to != nil {
		return from.Sees(to)
	}
	return far == "chunk0" || mount.Name{Partition: far}.Chunk() < mount.Name{Partition: near}.Chunk()
}

// AcrossChunks says how many resources have one mod's copy hiding another's from a different chunk, or is "".
func (r Report) AcrossChunks() string {
	ids := map[rrid.ID]bool{}
	for _, o := range r.Overlaps {
		if o.Hiding != "" {
			ids[o.ID] = true
		}
	}
	if len(ids) == 0 {
		return ""
	}
	return "Two mods change " + words.Count(len(ids), "resource") +
		" in different chunks, so some levels get only one mod's change."
}

// Hidings gathers, for each two mods, the overlaps in which one's copy hides the other's from a different chunk.
func (r Report) Hidings() (hidings []Loss) {
	const advice = "The load order makes no difference across chunks. " +
		"Keep the mod that you prefer, or ask the authors to use one chunk."
	for _, o := range r.Overlaps {
		if o.Hiding == "" {
			continue
		}
		// The overlaps of two mods lie together.
		if last := len(hidings) - 1; last < 0 || hidings[last].First != o.First || hidings[last].Second != o.Second {
			hidings = append(hidings, Loss{First: o.First, Second: o.Second, Advice: advice, Unavoidable: true})
		}
		pair := &hidings[len(hidings)-1]
		pair.Overlaps = append(pair.Overlaps, o)
	}
	return hidings
}
