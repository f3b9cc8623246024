package pathfind

import (
	"cmp"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
)

// gamePaths is one game's share of a task: its targets, and the known paths to learn from. Hitman and First Light end
// their paths differently, so they are searched separately.
type gamePaths struct {
	// tagged is true of Hitman, whose paths have a platform tag.
	tagged   bool
	platform string
	targets  []hashlist.Entry
	// own and borrowed are positions in the task's known paths: this game's, and the other's.
	own, borrowed []uint32
}

func isTagged(id rrid.ID) bool { return id.Top() == 0 }

// splitByGame divides a task between Hitman and First Light. It leaves out a game that has no targets.
func splitByGame(task Task) (games []*gamePaths) {
	for _, tagged := range [...]bool{true, false} {
		s := &gamePaths{tagged: tagged, platform: cmp.Or(task.Platform, "pc")}
		for _, target := range task.Targets {
			if isTagged(target.ID) == tagged {
				s.targets = append(s.targets, target)
			}
		}
		if len(s.targets) == 0 {
			continue
		}
		for i, known := range task.Known {
			if isTagged(known.ID) == tagged {
				s.own = append(s.own, uint32(i))
			} else {
				s.borrowed = append(s.borrowed, uint32(i))
			}
		}
		games = append(games, s)
	}
	return games
}

// spell gives a known path in lower case, and as this game would have it.
func (s *gamePaths) spell(known hashlist.Entry) string {
	text := resid.Lower(known.Text)
	switch {
	case isTagged(known.ID) == s.tagged:
		return text
	case s.tagged:
		return withPlatform(text, s.platform)
	}
	return withoutPlatform(text)
}
