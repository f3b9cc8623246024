package pathfind

import (
	"strings"
	"sync"

	"github.com/packice/packice/core/glacier/bulk"
)

// tierStarts cuts a ranked list into tiers, so that the likely options of all guesses precede the unlikely.
var tierStarts = [...]int{0, 4, 16, 64, 256, 1024, 4096, maxOptions}

const (
	tiers      = len(tierStarts) - 1
	maxOptions = 12_288
)

// options are the texts that may fill a gap, likeliest first.
type options struct {
	id    uint64
	texts []string
	// leads, if set, has for each text the endings to try after it.
	leads []*leads
	// closings, if set, has for each text the rest of the path, which goes after the guess's own text.
	closings []string
	// nestings, if set, has one for each text.
	nestings []nesting

	layOut  sync.Once
	laidOut []*bulk.Endings
}

func (o *options) bounds(tier int) (start, end int) {
	return min(tierStarts[tier], len(o.texts)), min(tierStarts[tier+1], len(o.texts))
}

func (o *options) asEndings(tier int) *bulk.Endings {
	o.layOut.Do(func() {
		for t := 0; t < tiers && tierStarts[t] < len(o.texts); t++ {
			start, end := o.bounds(t)
			o.laidOut = append(o.laidOut, bulk.NewEndings(o.texts[start:end]))
		}
	})
	return o.laidOut[tier]
}

// leads are the one or two endings that a source file of some format most often has. To learn whether a guessed file
// exists, it is enough to try these. If one matches, the find becomes a seed and the other endings are tried then.
type leads struct {
	format  string
	endings []lead
}

// A lead is one such ending. Some endings repeat the file's name, as in crate.wl2?/crate.prim. For those, text comes
// before the repeated name and afterName after it. Otherwise afterName is empty.
type lead struct{ text, afterName string }

// A guess is a path with a gap, and the options for the gap.
type guess struct {
	before, after string
	options       *options
	// repeat, if set, is a word in before and after that each option replaces as well.
	repeat string
	// leads, if set, follow after.
	leads *leads
	// nest, if set, has hints that go between the gap and after.
	nest *nest
	// atOnce puts all the options in the first tier. It is for gaps where the commonest options are no likelier to fit
	// than the rest.
	atOnce bool
}

func (g guess) hash() uint64 {
	hash := hashTexts(g.options.id, g.before, g.after, g.repeat)
	if g.nest != nil {
		return hashTexts(hash+uint64(g.nest.used), g.nest.shared)
	}
	if g.leads != nil {
		return hashTexts(hash, g.leads.format)
	}
	return hash
}

// try tries one tier of the options, and reports whether there are more.
func (g guess) try(prober *bulk.Prober, tier int) (more bool) {
	start, end := g.options.bounds(tier)
	if g.atOnce {
		end = len(g.options.texts)
	}
	switch texts := g.options.texts[start:end]; {
	case g.nest != nil:
		g.tryNest(prober, start, end)
	case g.options.closings != nil:
		for i, text := range texts {
			prober.Try(g.before, text, g.after, g.options.closings[start+i])
		}
	case g.repeat != "":
		g.tryRepeated(prober, texts)
	case g.options.leads != nil:
		for i, text := range texts {
			g.tryLeads(prober, text, g.options.leads[start+i])
		}
	case g.leads != nil:
		for _, text := range texts {
			g.tryLeads(prober, text, g.leads)
		}
	case g.after == "" && !g.atOnce && len(texts) >= bulk.Lanes:
		prober.TryEndings(g.before, g.options.asEndings(tier))
	default:
		for _, text := range texts {
			prober.Try(g.before, text, g.after)
		}
	}
	return end < len(g.options.texts)
}

func (g guess) tryLeads(prober *bulk.Prober, text string, leads *leads) {
	for _, l := range leads.endings {
		if l.afterName == "" {
			prober.Try(g.before, text, g.after, l.text)
			continue
		}
		// The name is whatever follows the last slash of the three parts.
		name := [...]string{g.before, text, g.after}
		for i := len(name) - 1; i >= 0; i-- {
			if slash := strings.LastIndexByte(name[i], '/'); slash >= 0 {
				name[i] = name[i][slash+1:]
				clear(name[:i])
				break
			}
		}
		prober.Try(g.before, text, g.after, l.text, name[0], name[1], name[2], l.afterName)
	}
}

func (g guess) tryRepeated(prober *bulk.Prober, texts []string) {
	// Split the path at the gap and at each use of the repeated word. The parts at odd positions are then the places to
	// fill.
	parts := appendAround(make([]string, 0, 16), g.before, g.repeat)
	parts = appendAround(append(parts, ""), g.after, g.repeat)
	for _, text := range texts {
		for i := 1; i < len(parts); i += 2 {
			parts[i] = text
		}
		prober.Try(parts...)
	}
}

// appendAround appends the pieces of text round each use of a word, with an empty part in the word's place.
func appendAround(parts []string, text, word string) []string {
	from := 0
	for start, end := range wordsIn(text, 0, len(text)) {
		if text[start:end] == word {
			parts = append(parts, text[from:start], "")
			from = end
		}
	}
	return append(parts, text[from:])
}
