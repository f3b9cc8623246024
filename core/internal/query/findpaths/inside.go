package findpaths

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/pathfind"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/query/contents"
)

// ReadingNames is what progress calls [LookInside].
const ReadingNames = "Reading the names inside resources and mods"

// namedInside are the types whose codecs give a hint.
var namedInside = []string{
	"TEMP", "TBLU", "CBLU", "CPPT", "ENUM", "LINE", "WWEV", "WWEM", "WWES", "WSWB", "WSGB", "DSWB",
}

// budget limits how much is read. The number of files counts too, because in a browser each read is slow whatever its
// size.
type budget struct {
	files               int
	eachSize, totalSize int64
}

var usualBudget = budget{files: 1 << 15, eachSize: 4 << 20, totalSize: 256 << 20}

// LookInside adds to a task the paths in the game's framework mods, and the names inside its targets, smallest first.
// It passes over what cannot be read, and fails only if ctx ends. progress may be nil.
func LookInside(ctx context.Context, g *game.Game, task *pathfind.Task, progress game.Progress) error {
	if err := usualBudget.readMods(ctx, g, task, progress); err != nil {
		return err
	}
	return usualBudget.readHints(ctx, g, task.Targets, progress)
}

// candidate is a target whose resource may hold its own name.
type candidate struct {
	target *hashlist.Entry
	copy   mount.Copy
	size   int64
}

func (b budget) readHints(ctx context.Context, g *game.Game, targets []hashlist.Entry, progress game.Progress) error {
	chosen, err := b.choose(ctx, g.Glacier, targets)
	if err != nil {
		return err
	}
	resources := make([]resourcedata.Resource, len(chosen))
	for i, u := range chosen {
		resources[i] = resourcedata.Of(g.Glacier, u.copy)
	}
	return resourcedata.Each(ctx, resources, progress, func(i int, data []byte, err error) {
		if err == nil {
			chosen[i].target.Text = hintIn(ctx, contents.InGame(g, chosen[i].copy, nil), data)
		}
	})
}

func (b budget) choose(ctx context.Context, g *mount.Game, targets []hashlist.Entry) ([]candidate, error) {
	var all []candidate
	for i, target := range targets {
		if err := game.StoppedAt(ctx, i); err != nil {
			return nil, err
		}
		c, loads := g.Winner(target.ID, nil)
		if !loads || target.Text != "" {
			continue
		}
		entry := g.Entry(c)
		size := int64(max(entry.Size, entry.CompressedSize))
		if size <= b.eachSize && slices.Contains(namedInside, entry.Type.String()) {
			all = append(all, candidate{&targets[i], c, size})
		}
	}
	slices.SortStableFunc(all, func(x, y candidate) int { return cmp.Compare(x.size, y.size) })
	left := b.totalSize
	for i, u := range all {
		left -= u.size
		if i == b.files || left < 0 {
			return all[:i], nil
		}
	}
	return all, nil
}

// hintIn gives a codec the bytes that were read, and no neighbours, so that it reads nothing more.
func hintIn(ctx context.Context, c contents.Copy, data []byte) string {
	c.Head = func(n int) ([]byte, error) { return data[:min(n, len(data))], nil }
	c.Neighbour = func(rrid.ID) (codec.Resource, bool) { return codec.Resource{}, false }
	opened, err := c.Open(ctx)
	if err != nil || !fitsAList(opened.Hint) {
		return ""
	}
	return asHint(strings.TrimSpace(opened.Hint))
}

// fitsAList reports whether a text can be one line of a hash list, which is how the page's workers get the task.
func fitsAList(text string) bool {
	const longest = 512
	return len(text) <= longest && !strings.ContainsFunc(text, unicode.IsControl)
}

// asHint removes a leading bracket. With it, a correct path would count as known, and never be reported as a find.
func asHint(text string) string { return strings.Clone(strings.TrimPrefix(text, "[")) }
