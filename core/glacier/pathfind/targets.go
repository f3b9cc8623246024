package pathfind

import (
	"cmp"
	"context"
	"slices"

	"github.com/packice/packice/core/glacier/bulk"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// targetSet holds the targets that have no path yet, and decides whether a match counts as a find.
type targetSet struct {
	filter *bulk.Targets
	types  map[rrid.ID]rpkg.Type
	// tops are the targets' top bytes. One First Light path names an ID on each platform.
	tops       []byte
	extensions map[rpkg.Type]map[string]bool
	// doubts are the matches that were not taken for finds.
	doubts []hashlist.Entry
}

// safeOdds is the largest product of candidates and targets for which the chance of any false match is below one in a
// million. A search that small accepts every match, whatever its extension.
const safeOdds = (1 << 56) / 1e6

func newTargetSet(ctx context.Context, task Task) (*targetSet, error) {
	s := &targetSet{types: make(map[rrid.ID]rpkg.Type, len(task.Targets)), extensions: map[rpkg.Type]map[string]bool{}}
	ids := make([]rrid.ID, len(task.Targets))
	for i, target := range task.Targets {
		if err := checkEvery(ctx, i); err != nil {
			return nil, err
		}
		ids[i] = target.ID
		if s.types[target.ID] == 0 {
			s.types[target.ID] = target.Type
		}
		if !slices.Contains(s.tops, target.ID.Top()) {
			s.tops = append(s.tops, target.ID.Top())
		}
	}
	s.filter = bulk.NewTargets(ids)
	if task.Template != nil && task.Template.Count()*float64(len(ids)) < safeOdds {
		return s, ctx.Err()
	}
	for i, known := range task.Known {
		if err := checkEvery(ctx, i); err != nil {
			return nil, err
		}
		if known.Type == 0 {
			continue
		}
		if s.extensions[known.Type] == nil {
			s.extensions[known.Type] = map[string]bool{}
		}
		s.extensions[known.Type][outerExtension(known.Text)] = true
	}
	return s, ctx.Err()
}

// accept takes a lower-case path that is said to hash to an ID. It checks that, removes the targets that the path
// names, and returns them.
func (s *targetSet) accept(path string, claimed rrid.ID) (finds []hashlist.Entry) {
	for _, top := range s.tops {
		id := withoutTop(claimed) | rrid.ID(top)<<56
		kind, open := s.types[id]
		match := hashlist.Entry{ID: id, Type: kind, Text: path}
		switch {
		case !open || !match.Verified():
		case s.isPlausible(path, kind):
			delete(s.types, id)
			finds = append(finds, match)
		case !slices.Contains(s.doubts, match):
			s.doubts = append(s.doubts, match)
		}
	}
	return finds
}

// isPlausible reports whether some known path of the type has this path's extension. An ID has only 56 bits of hash, so
// billions of candidates will sometimes match one by chance.
func (s *targetSet) isPlausible(path string, kind rpkg.Type) bool {
	usual := s.extensions[kind]
	return usual == nil || usual[outerExtension(path)]
}

// respellings returns the functions that add or remove a platform tag, as the targets' games need. Each takes a whole
// candidate, or an ending that includes the last dot.
func (s *targetSet) respellings(platform string) (respell []func(string) string) {
	if slices.Contains(s.tops, 0) {
		respell = append(respell, func(path string) string { return withPlatform(path, cmp.Or(platform, "pc")) })
	}
	if slices.ContainsFunc(s.tops, func(top byte) bool { return top != 0 }) {
		respell = append(respell, withoutPlatform)
	}
	return respell
}
