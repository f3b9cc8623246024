package mods

import (
	"fmt"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/query/similarity"
	"github.com/packice/packice/core/words"
)

// compareAcrossChunks has the last copies of each two contests compared, where one could hide the other.
func (j *judge) compareAcrossChunks(s *shared) {
	endsInCopy := func(c *contest) bool { return c.touches[len(c.touches)-1].how == replaces }
	for _, near := range s.contests {
		for _, far := range s.contests {
			if near == far || !endsInCopy(near) || !endsInCopy(far) || !maySee(j.g.Glacier, near.chunk, far.chunk) {
				continue
			}
			if s.isRepeated == nil {
				s.isRepeated = map[[2]*contest]bool{}
			}
			hidden, hider := far.lastCopy(), near.lastCopy()
			if hidden.hasBlueprint() || hider.hasBlueprint() {
				s.isRepeated[[2]*contest{near, far}] = j.areAlike(near, hidden, hider)
				continue
			}
			j.compare(hidden, hider, func(l similarity.Result) {
				s.isRepeated[[2]*contest{near, far}], s.isJudged = l.Identical(), false
			})
		}
	}
}

// addAcrossChunks adds an overlap between the last mod of each chunk and the mods of the other chunks. A copy in a
// chunk hides the one in its parent. The two are never merged, whatever their order, so the levels of that chunk lose
// the other mods' work.
func (list *overlapList) addAcrossChunks(s *shared) {
	for _, near := range s.contests {
		hider := near.touches[len(near.touches)-1]
		for _, far := range s.contests {
			isAbove := near != far && maySee(list.g.Glacier, near.chunk, far.chunk)
			if !isAbove && (near.chunk <= far.chunk || maySee(list.g.Glacier, far.chunk, near.chunk)) {
				continue
			}
			// A deletion reaches only its own partition's copy.
			hides := isAbove && hider.how != deletes && far.touches[len(far.touches)-1].how != deletes &&
				!s.isRepeated[[2]*contest{near, far}]
			for _, hidden := range far.firsts {
				// A mod that is in the nearer chunk too is judged there.
				if near.touchesOf(hidden.mod) != nil || list.isToldElsewhere(hider, hidden) {
					continue
				}
				o := list.overlapOf(s.key, hidden, hider, DifferentChunks)
				if hides && hidden.how != deletes && o.Loser == "" {
					o.Verdict = DifferentChunks
					o.Hiding = fmt.Sprintf("%s changes %s in %s, and %s changes it in %s. "+
						"They are not merged: a level that sees both gets only the first.",
						hider.mod.Name, o.Label(), near.chunk, hidden.mod.Name, far.chunk)
				}
			}
		}
	}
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
	ids := map[Key]bool{}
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
