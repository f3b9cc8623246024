package mods

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
)

// Verdict is what becomes of a resource that two mods touch.
type Verdict string

// The verdicts. The last four lose something.
const (
	Merged               Verdict = "merged"
	Identical            Verdict = "identical"
	PatchedOnReplacement Verdict = "patched-on-replacement"
	DifferentChunks      Verdict = "different-chunks"
	Clash                Verdict = "clash"
	Overwritten          Verdict = "overwritten"
	PatchLost            Verdict = "patch-lost"
	ReplacementDiscarded Verdict = "replacement-discarded"
)

// modPair is two mods that share resources.
type modPair struct {
	first, second *participant
	overlaps      []Overlap
	// cost counts what is lost, and swappedCost what would be were the two to change places.
	cost, swappedCost int
}

// canSwap is false where a patch number, or the framework's stages, decide.
func (m *modPair) canSwap() bool { return m.first.Kind == m.second.Kind && m.first.Kind != ByHand }

func findPairs(ctx context.Context, g *game.Game, all []*participant) ([]*modPair, error) {
	holders := map[rrid.ID][]int{}
	for i, p := range all {
		for id := range p.touches {
			if p.Enabled {
				holders[id] = append(holders[id], i)
			}
		}
	}
	maps.DeleteFunc(holders, func(_ rrid.ID, mods []int) bool { return len(mods) < 2 })
	if err := smf.ReadForComparing(ctx, mayBeIdentical(all, holders)); err != nil {
		return nil, err
	}
	byPair := map[[2]int]*modPair{}
	for _, id := range slices.Sorted(maps.Keys(holders)) {
		for n, i := range holders[id] {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			for _, j := range holders[id][n+1:] {
				m := byPair[[2]int{i, j}]
				if m == nil {
					m = &modPair{first: all[i], second: all[j]}
					byPair[[2]int{i, j}] = m
				}
				m.add(g, id)
			}
		}
	}
	var pairs []*modPair
	for _, pair := range slices.SortedFunc(maps.Keys(byPair),
		func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		pairs = append(pairs, byPair[pair])
	}
	return pairs, nil
}

// mayBeIdentical lists the replacements that have a rival of the same size, so that only reading can tell them apart.
func mayBeIdentical(all []*participant, holders map[rrid.ID][]int) (contents []*smf.Bytes) {
	for id, mods := range holders {
		bySize := map[int64][]*smf.Bytes{}
		for _, i := range mods {
			for _, t := range all[i].touches[id] {
				if t.whole != nil && !isDeletion(t.whole) {
					bySize[t.whole.Bytes.Size] = append(bySize[t.whole.Bytes.Size], t.whole.Bytes)
				}
			}
		}
		for _, rivals := range bySize {
			if len(rivals) > 1 {
				contents = append(contents, rivals...)
			}
		}
	}
	return contents
}

func (m *modPair) add(g *game.Game, id rrid.ID) {
	path := g.Names.Path(id)
	o := meet(id, path, m.first, m.second)
	if o.Loser == "" {
		o.findHiding(g.Glacier, m.first, m.second)
	}
	m.overlaps = append(m.overlaps, o)
	m.cost += o.cost()
	if m.canSwap() {
		m.swappedCost += meet(id, path, m.second, m.first).cost()
	}
}

func (o Overlap) cost() int {
	if o.Loser == "" {
		return 0
	}
	return max(1, len(o.Keys))
}

// side is one mod's touch of a resource that two mods share.
type side struct {
	*touch
	mod *participant
}

// meet gives the worst of what happens in each chunk that the two share.
func meet(id rrid.ID, path string, first, second *participant) Overlap {
	x, y := first.touches[id][0], second.touches[id][0]
	base := Overlap{
		ID: id, Type: cmp.Or(x.kind, y.kind), Path: path, First: first.ID, Second: second.ID, Keys: []string{},
	}
	worst := base
	worst.Verdict = DifferentChunks
	worst.FirstFile = x.file()
	worst.SecondFile = y.file()
	for _, x := range first.touches[id] {
		for _, y := range second.touches[id] {
			if !x.meets(y) {
				continue
			}
			o := base
			o.judge(side{x, first}, side{y, second})
			if worst.Verdict == DifferentChunks || o.cost() > worst.cost() {
				worst = o
			}
		}
	}
	return worst
}

// meets reports whether two touches work on one copy. The framework gathers all the sounds of an event in one chunk.
func (t *touch) meets(other *touch) bool {
	return t.chunk == other.chunk || t.chunk == smf.AnyChunk || other.chunk == smf.AnyChunk ||
		t.has(smf.Rebuild) && other.has(smf.Rebuild)
}

// isRepeatedBy reports whether y's replacement leaves the resource just as x's made it.
func (x side) isRepeatedBy(y side) bool {
	if x.patches != nil || x.kind != y.kind || !x.whole.Bytes.Same(y.whole.Bytes) {
		return false
	}
	keepsReferences := x.chunk == y.chunk && x.mod.Kind != ByHand && !y.whole.Bytes.HasReferences()
	return keepsReferences || x.whole.Bytes.SameReferences(y.whole.Bytes)
}

func (o *Overlap) judge(x, y side) {
	o.FirstFile = x.file()
	o.SecondFile = y.file()
	switch {
	case isDeletion(x.whole) && isDeletion(y.whole):
		o.Verdict = Identical
	case isDeletion(x.whole):
		o.lose(Overwritten, x, "%s brings back %s, which %s deletes.", y.mod.Name, o.Label(), x.mod.Name)
	case isDeletion(y.whole) && x.whole == nil:
		o.lose(PatchLost, x, "%s deletes %s, with the changes that %s makes to it.", y.mod.Name, o.Label(), x.mod.Name)
	case isDeletion(y.whole):
		o.lose(Overwritten, x, "%s deletes %s, so the copy in %s is never used.", y.mod.Name, o.Label(), x.mod.Name)
	case y.whole != nil:
		o.underReplacement(x, y)
	case x.whole == nil:
		o.Verdict = Merged
		o.compareFields(x, y)
	case x.mod.Kind == ByHand && x.mod.number >= game.UsualFirstMod:
		o.lose(ReplacementDiscarded, x, "%s patches the game's own %s, so the copy in %s is hidden.", y.mod.Name,
			o.Label(), x.mod.Name)
	case y.has(smf.Rebuild) && x.mod.Kind != ByHand:
		o.discard(x, y)
	case y.has(smf.Delta):
		o.failDelta(x, y)
	default:
		o.Verdict = PatchedOnReplacement
		o.compareFields(x, y)
	}
}

// underReplacement judges what is left of x when y replaces the resource.
func (o *Overlap) underReplacement(x, y side) {
	// Text and sounds are edited after all files are staged, but a higher patch is above all that.
	late := x.whole == nil && y.mod.Kind != ByHand && !x.has(smf.Merge) && !x.has(smf.Delta)
	switch {
	case late && x.has(smf.Rebuild):
		o.discard(y, x)
	case late:
		o.Verdict = PatchedOnReplacement
	case x.whole == nil:
		o.lose(PatchLost, x, "%s replaces %s whole, dropping the changes that %s makes to it.", y.mod.Name, o.Label(),
			x.mod.Name)
	case x.isRepeatedBy(y):
		o.Verdict = Identical
	case x.patches == nil && x.whole.Bytes.Same(y.whole.Bytes):
		o.lose(Overwritten, x,
			"%s has the same data for %s as %s, but with another type or other references, and only its own are used.",
			y.mod.Name, o.Label(), x.mod.Name)
	default:
		o.lose(Overwritten, x, "%s replaces %s, so the copy in %s is never used.", y.mod.Name, o.Label(), x.mod.Name)
	}
}

func (o *Overlap) discard(replacer, rebuilder side) {
	o.lose(ReplacementDiscarded, replacer, "%s has %s rebuilt from the game's copy, discarding the one in %s.",
		rebuilder.mod.Name, o.Label(), replacer.mod.Name)
}

func (o *Overlap) failDelta(x, y side) {
	o.lose(Clash, y, "%s has a delta for the game's own %s, which is likely to fail once %s has changed it.",
		y.mod.Name, o.Label(), x.mod.Name)
}

func (o *Overlap) lose(verdict Verdict, loser side, format string, args ...any) {
	o.Verdict = verdict
	o.Loser = loser.mod.ID
	o.Message = fmt.Sprintf(format, args...)
}

var wellKnown = map[rrid.ID]string{
	smf.Repository: "the repository", smf.Unlockables: "the unlockables", smf.Strings: "the framework's strings",
}

// Label names the resource for people.
func (o Overlap) Label() string { return cmp.Or(wellKnown[o.ID], o.Path, o.ID.String()+"."+o.Type) }

func (m *modPair) loss(rules []rule) Loss {
	l := Loss{First: m.first.ID, Second: m.second.ID, Unavoidable: true}
	l.Overlaps = slices.DeleteFunc(slices.Clone(m.overlaps), func(o Overlap) bool { return o.Loser == "" })
	first, second := m.first.Name, m.second.Name
	required := slices.IndexFunc(rules, func(r rule) bool { return r.before == l.First && r.after == l.Second })
	switch {
	case m.first.Kind == ByHand && m.second.Kind == ByHand && m.first.number == m.second.number:
		l.Advice = "Keep only one, or renumber the one that you prefer above the other."
	case m.first.Kind == ByHand || m.second.Kind == ByHand:
		l.Advice = "Their patch numbers decide. Renumber the one that you prefer above the other, or keep only one."
	case !m.canSwap():
		l.Advice = "The framework unpacks " + first + " first, whatever the order. Keep the one that you prefer."
	case required >= 0:
		l.Advice = rules[required].String() + ", so this may be meant."
	case m.swappedCost == 0:
		l.Unavoidable = false
		l.Advice = "Load " + second + " before " + first + "."
	case m.swappedCost < m.cost:
		l.Advice = "Either order loses something, and less with " + second + " before " + first + "."
	default:
		l.Advice = "Either order loses something. Load the one that you prefer last" +
			m.optionAdvice(l.Overlaps[0]) + "."
	}
	return l
}

// optionAdvice names an option that brings one side of an overlap, if one does.
func (m *modPair) optionAdvice(o Overlap) string {
	if option := m.second.Placed.OptionWith(o.SecondFile); option != "" {
		return ", or do without the option “" + option + "” of " + m.second.Name
	}
	if option := m.first.Placed.OptionWith(o.FirstFile); option != "" {
		return ", or do without the option “" + option + "” of " + m.first.Name
	}
	return ""
}
