package pathfind

import (
	"maps"
	"slices"
	"strings"
)

func (l *learner) learnWords() {
	terms := l.terms()
	l.learnVocabulary(terms)
	l.learnFullNames(terms)
}

// learnVocabulary lists the words of the paths and hints. It also splits each word at every position, since names often
// run two words together.
func (l *learner) learnVocabulary(terms map[string]float32) {
	const maxWords, leastHalf, longest = 32_768, 4, 12
	words := tally{}
	turn := 0
	for term, weight := range terms {
		turn++
		if checkEvery(l.ctx, turn) != nil {
			return
		}
		if strings.ContainsAny(term, "_0123456789") {
			continue
		}
		if len(term) <= longest {
			words.raise(anyContext, term, weight)
		}
		for cut := leastHalf; cut <= len(term)-leastHalf; cut++ {
			first, second := term[:cut], term[cut:]
			// A half is likelier to be a word if the other is a common one.
			if len(first) <= longest {
				words.raise(anyContext, first, terms[second]/(terms[second]+1))
			}
			if len(second) <= longest {
				words.raise(anyContext, second, terms[first]/(terms[first]+1))
			}
		}
	}
	ranked := words.ranked(l.ctx)[anyContext]
	l.vocabulary = &options{id: hashTexts(0, "vocabulary")}
	for _, w := range ranked[:min(len(ranked), maxWords)] {
		l.vocabulary.texts = append(l.vocabulary.texts, w.text)
	}
}

// terms weighs the words, and the pairs of words, of all names and folders. A folder's whole name counts most.
func (l *learner) terms() map[string]float32 {
	const wholeFolder = 8
	weights := map[string]float32{}
	seen := map[string]bool{}
	count := func(name string) {
		if seen[name] || len(seen) >= 2*maxExamples {
			return
		}
		seen[name] = true
		previous := -1
		for start, end := range wordsIn(name, 0, len(name)) {
			weights[name[start:end]]++
			if previous >= 0 && name[start-1] == '_' {
				weights[name[previous:end]]++
			}
			previous = start
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(l.hints)) {
		for _, h := range l.hints[kind] {
			count(h.name)
		}
	}
	for e := range l.each(l.examples) {
		count(e.fileName())
		count(e.leafName())
		if seen[e.folder()] {
			continue
		}
		count(e.folder())
		for start, end := range foldersIn(e.folder()) {
			if start < end {
				weights[e.text[start:end]] += wholeFolder
			}
		}
	}
	return weights
}
