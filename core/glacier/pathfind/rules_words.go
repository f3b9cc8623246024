package pathfind

import (
	"strconv"
	"strings"
)

var (
	letters = &options{id: 1, texts: strings.Split("abcdefghijklmnopqrstuvwxyz", "")}
	// numbers is indexed by the number of digits that each is padded to.
	numbers = [...]*options{1: countTo(200, 1), 2: countTo(200, 2), 3: countTo(1000, 3), 4: countTo(1000, 4)}
)

func countTo(end uint64, width int) *options {
	o := &options{id: hashTexts(0, "numbers", strconv.Itoa(width))}
	for n := range end {
		o.texts = append(o.texts, padded(n, width))
	}
	return o
}

func (g *guesser) lettersAndNumbers(s shape) {
	for at := s.file; at < s.leafDot; {
		end := at + 1
		class := isLetter
		if isDigit(s.text[at]) {
			class = isDigit
		}
		for class(s.text[at]) && end < s.leafDot && class(s.text[end]) {
			end++
		}
		if isDigit(s.text[at]) && end-at < len(numbers) {
			g.addEverywhere(s, at, end, numbers[end-at])
		} else if isLetter(s.text[at]) && end-at == 1 {
			g.addEverywhere(s, at, end, letters)
		}
		at = end
	}
}

// addEverywhere adds the guesses that replace the word from start to end. A path often repeats a word, as in
// crate_a.wl2?/crate_a.prim, so one guess replaces all its uses together. That guess is made only at the last use.
func (g *guesser) addEverywhere(s shape, start, end int, options *options) {
	alone := guess{before: s.text[:start], options: options, after: s.text[end:]}
	if start >= s.leaf {
		g.add(alone)
	}
	word := s.text[start:end]
	if hasWord(s.text[end:s.leafDot], word) {
		return
	}
	if hasWord(alone.before, word) {
		alone.repeat = word
		g.add(alone)
	} else if start < s.leaf {
		g.add(alone)
	}
}

func hasWord(text, word string) bool {
	if !strings.Contains(text, word) {
		return false
	}
	for start, end := range wordsIn(text, 0, len(text)) {
		if text[start:end] == word {
			return true
		}
	}
	return false
}

func (g *guesser) swappedWords(s shape) {
	for start, end := range wordsIn(s.text, s.file, s.leafDot) {
		if start < s.fileDot || start >= s.leaf {
			g.addEverywhere(s, start, end, g.swaps[s.text[start:end]])
		}
	}
}

func (g *guesser) swappedFileWords(s shape) {
	if !s.hasMember() {
		return
	}
	for start, end := range wordsIn(s.text, s.file, s.fileDot) {
		g.addFile(s, guess{before: s.text[:start], options: g.swaps[s.text[start:end]], after: s.text[end:s.fileDot]})
	}
}

var emptyOption = &options{id: 2, texts: []string{""}}

func (g *guesser) droppedWords(s shape) {
	for start, end := range wordsIn(s.text, s.leaf, s.leafDot) {
		if start > s.leaf {
			g.add(guess{before: s.text[:start-1], options: emptyOption, after: s.text[end:]})
		} else if end < s.leafDot {
			g.add(guess{before: s.text[:start], options: emptyOption, after: s.text[end+1:]})
		}
	}
}

func (g *guesser) addedWords(s shape) {
	for start, end := range wordsIn(s.text, s.leaf, s.leafDot) {
		g.add(guess{before: s.text[:end] + "_", options: g.followers[s.text[start:end]], after: s.text[end:]})
	}
}

func (g *guesser) followingWords(s shape) {
	previous := ""
	for start, end := range wordsIn(s.text, s.leaf, s.leafDot) {
		g.add(guess{before: s.text[:start], options: g.followers[previous], after: s.text[end:]})
		previous = s.text[start:end]
	}
}

func (g *guesser) anyWord(s shape) {
	for start, end := range wordsIn(s.text, s.file, s.fileDot) {
		g.addFile(s, guess{before: s.text[:start], options: g.followers[anyContext], after: s.text[end:s.fileDot]})
	}
}

func (g *guesser) wordHeads(s shape) {
	for start, end := range wordsIn(s.text, s.leaf, s.leafDot) {
		g.add(guess{before: s.text[:s.leaf], options: g.headsByWord[s.text[start:end]], after: s.text[start:]})
	}
}

// wordsOfFolder puts the words of a path's neighbours in place of, and before, each of its own.
func (g *guesser) wordsOfFolder(s shape) {
	words := g.folderWords[s.folder()]
	for start, end := range wordsIn(s.text, s.leaf, s.leafDot) {
		g.add(guess{before: s.text[:start], options: words, after: s.text[end:]})
		g.add(guess{before: s.text[:start], options: words, after: "_" + s.text[start:]})
	}
	g.add(guess{before: s.text[:s.leafDot] + "_", options: words, after: s.text[s.leafDot:]})
}
