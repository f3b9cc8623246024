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
			addFolders(names, short, term, weight*abbreviationWeight(short, term))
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

// abbreviationWeight says how likely it is that short is an abbreviation of term, which has the same first letter. A
// term is a word, or two words joined by an underscore. The start of a word is by far the likeliest abbreviation,
// followed by a pair's initials and by a few of a word's letters in order. It returns 0 if short cannot stand for term.
func abbreviationWeight(short, term string) float32 {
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

// addFolders adds the folders that a term may be written as. For "cow_bell" these are cow_bell/, cowbell/ and
// bell/cow_bell/, and the same in the plural.
func addFolders(names tally, short, term string, weight float32) {
	forms := []string{term}
	if !strings.HasSuffix(term, "s") {
		forms = append(forms, term+"s")
	}
	for _, form := range forms {
		// Keep the greatest weight instead of adding them up. A sum of floats would depend on the order of the map, and
		// the shards must all learn the same model.
		names.raise(short, form+"/", weight)
		if first, last, isPair := strings.Cut(form, "_"); isPair {
			names.raise(short, first+last+"/", weight)
			names.raise(short, last+"/"+form+"/", weight/2)
		}
		weight /= 2
	}
}
