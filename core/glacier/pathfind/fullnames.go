package pathfind

import (
	"strings"
)

// learnFullNames lists, for each word that many hints start with, the folders that it may be short for.
func (l *learner) learnFullNames(terms map[string]float32) {
	shorts := l.commonFirstWords()
	if len(shorts) == 0 {
		return
	}
	byLetter := map[byte][]string{}
	for _, short := range shorts {
		byLetter[short[0]] = append(byLetter[short[0]], short)
	}
	names := tally{}
	turn := 0
	for term, weight := range terms {
		turn++
		if checkEvery(l.ctx, turn) != nil {
			return
		}
		for _, short := range byLetter[term[0]] {
			addFolders(names, short, term, weight*likeness(short, term))
		}
	}
	l.fullNames = names.table(l.ctx, "full names", nil)
}

// commonFirstWords are the first two words of the hints, where several share them.
func (l *learner) commonFirstWords() []string {
	const least, most = 8, 256
	counts := tally{}
	for _, hints := range l.hints {
		for _, h := range hints {
			for word := range strings.SplitSeq(firstWords(h.long, 2), "_") {
				counts.add(anyContext, word, 1)
			}
		}
	}
	var words []string
	for _, w := range counts.ranked(l.ctx)[anyContext] {
		if w.text != "" && w.weight >= least && len(words) < most {
			words = append(words, w.text)
		}
	}
	return words
}

// likeness says how likely a word is to be short for a term with the same first letter. It may be 0.
func likeness(short, term string) float32 {
	_, second, isPair := strings.Cut(term, "_")
	switch {
	case isPair && len(short) == 2 && strings.HasPrefix(second, short[1:]):
		return 1
	case isPair:
		return 0
	case strings.HasPrefix(term, short):
		return 32
	case len(short) <= 3 && hasLetters(term, short):
		return 1
	case len(short) == 2:
		return 1.0 / 64
	}
	return 0
}

// hasLetters reports whether a term has a word's letters in order.
func hasLetters(term, word string) bool {
	for i := range len(word) {
		at := strings.IndexByte(term, word[i])
		if at < 0 {
			return false
		}
		term = term[at+1:]
	}
	return true
}

// addFolders adds the ways to write a term as a folder: plural or not and, for a pair, joined or below its last word.
func addFolders(names tally, short, term string, weight float32) {
	forms := []string{term}
	if !strings.HasSuffix(term, "s") {
		forms = append(forms, term+"s")
	}
	for _, form := range forms {
		// The greatest, unlike a sum, does not depend on the map's order.
		names.raise(short, form+"/", weight)
		if first, last, isPair := strings.Cut(form, "_"); isPair {
			names.raise(short, first+last+"/", weight)
			names.raise(short, last+"/"+form+"/", weight/2)
		}
		weight /= 2
	}
}
