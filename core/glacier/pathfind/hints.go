package pathfind

import (
	"slices"
	"sort"
	"strings"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rpkg"
)

// A hint is the name of a target whose folder is not known.
type hint struct {
	name string
	// long is the name with its short words written out.
	long string
}

// hintIndex has the hints of each type, sorted by their long names.
type hintIndex map[rpkg.Type][]hint

// starting returns the hints of a type whose long names start with the given words and an underscore.
func (x hintIndex) starting(kind rpkg.Type, words string) []hint {
	all := x[kind]
	// The backquote is the character after the underscore.
	from := sort.Search(len(all), func(i int) bool { return all[i].long >= words+"_" })
	to := sort.Search(len(all), func(i int) bool { return all[i].long >= words+"`" })
	return all[from:to]
}

// firstWords is the first n words of a name that has more, and otherwise "".
func firstWords(name string, n int) string {
	for i := range len(name) {
		if name[i] == '_' {
			n--
			if n == 0 {
				return name[:i]
			}
		}
	}
	return ""
}

// leadingWords is how many of a name's words are taken to say where it belongs.
const leadingWords = 3

func (l *learner) learnHints() {
	l.hints = hintIndex{}
	for i, target := range l.gamePaths.targets {
		if checkEvery(l.ctx, i) != nil {
			return
		}
		if target.Text != "" && len(target.Text) <= maxLength && !strings.Contains(target.Text, "/") {
			l.hints[target.Type] = append(l.hints[target.Type], hint{name: resid.Lower(target.Text)})
		}
	}
	l.longWords = l.findLongWords()
	for _, hints := range l.hints {
		for i := range hints {
			hints[i].long = l.writeOut(hints[i].name)
		}
		slices.SortFunc(hints, func(a, b hint) int {
			if a.long != b.long {
				return strings.Compare(a.long, b.long)
			}
			return strings.Compare(a.name, b.name)
		})
	}
}

// findLongWords works out what the three-letter abbreviations in hints stand for. If some hints start with sfx_amb_ and
// others with sfx_ambience_, then "amb" is taken to be short for "ambience". The commonest such word is chosen.
func (l *learner) findLongWords() map[string]string {
	const short = 3
	type use struct{ before, word string }
	uses := map[use]int{}
	for _, hints := range l.hints {
		for _, h := range hints {
			for n := 2; n <= leadingWords && firstWords(h.name, n) != ""; n++ {
				before := firstWords(h.name, n-1)
				uses[use{before, firstWords(h.name, n)[len(before)+1:]}]++
			}
		}
	}
	longer := tally{}
	for u, count := range uses {
		if len(u.word) > short && uses[use{u.before, u.word[:short]}] > 0 {
			longer.add(u.word[:short], u.word, float32(count))
		}
	}
	words := map[string]string{}
	for word, ranked := range longer.ranked(l.ctx) {
		words[word] = ranked[0].text
	}
	return words
}

// writeOut expands the abbreviations among a name's leading words. It leaves the first word as it is, because the
// games' folder names do.
func (m *model) writeOut(name string) string {
	words := strings.SplitN(name, "_", leadingWords+1)
	for i := 1; i < min(len(words), leadingWords); i++ {
		if long := m.longWords[words[i]]; long != "" {
			words[i] = long
		}
	}
	return strings.Join(words, "_")
}

// learnHintedTypes learns, for each type, the text that usually comes before and after a name. That is what turns a
// hint into a whole path.
func (l *learner) learnHintedTypes() {
	frames, parents, wrappings := tally{}, tally{}, tally{}
	seen := map[string]bool{}
	for e := range l.each(l.examples) {
		kind := typeKey(e.kind)
		wrappings.add(kind, e.text[e.end:], e.trust)
		wrappings.add(anyContext, e.text[e.end:], e.trust)
		if len(l.hints[e.kind]) == 0 {
			continue
		}
		frames.addOption(kind, option{e.text[:e.leaf], e.text[e.leafDot:]}, e.trust)
		if !seen[kind+e.folder()] {
			seen[kind+e.folder()] = true
			parents.addOption(kind, option{parentOf(e.folder()), e.text[e.fileDot:]}, e.trust)
		}
	}
	l.typeFrames = frames.frameTable(l.ctx, "type frames")
	l.typeParents = parents.frameTable(l.ctx, "type parents")
	l.typeWrappings = wrappings.table(l.ctx, "type wrappings", nil)
}
