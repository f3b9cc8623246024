package pathfind

import (
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/rpkg"
)

// A rule makes guesses from a path, or from a hint. It gives the same ones, in the same order, each time.
type rule struct {
	name    string
	guesses func(*guesser, shape)
	// keepsType says that the candidates have the type of the path that they are made from.
	keepsType bool
}

var pathRules = []rule{
	{"endings", (*guesser).endings, false},
	{"members", (*guesser).members, false},
	{"any ending", (*guesser).anyEnding, false},
	{"sibling folders", (*guesser).siblingFolders, false},
	{"sibling folders, shorter names", (*guesser).siblingFoldersForShorterNames, false},
	{"letters and numbers", (*guesser).lettersAndNumbers, true},
	{"swapped words", (*guesser).swappedWords, true},
	{"swapped file words", (*guesser).swappedFileWords, false},
	{"dropped words", (*guesser).droppedWords, true},
	{"added words", (*guesser).addedWords, true},
	{"following words", (*guesser).followingWords, true},
	{"any word", (*guesser).anyWord, false},
	{"word tails", (*guesser).wordTails, true},
	{"folder tails", (*guesser).folderTails, true},
	{"name tails", (*guesser).nameTails, false},
	{"any name tail", (*guesser).anyNameTail, false},
	{"related folders", (*guesser).relatedFolders, false},
	{"folders by word", (*guesser).foldersByWord, false},
	{"any folder", (*guesser).anyFolder, false},
}

// These start from a hint, and from a path that refers to a target or that a target refers to.
var (
	hintRule      = rule{name: "hints", guesses: (*guesser).hinted}
	referenceRule = rule{name: "references", guesses: (*guesser).referred}
)

// maxGuesses is how many guesses of one rule and path a bit mask can track.
const maxGuesses = 32

// guesser gathers the guesses of one rule for one path.
type guesser struct {
	*model
	// wanted is the type of the target that a hint or a reference points to.
	wanted  rpkg.Type
	guesses []guess
}

func (g *guesser) add(guess guess) {
	if guess.options != nil && len(g.guesses) < maxGuesses {
		g.guesses = append(g.guesses, guess)
	}
}

// addFile adds a guess at a source file of the same format.
func (g *guesser) addFile(s shape, guess guess) {
	if guess.leads = g.leads[s.format()]; guess.leads != nil {
		g.add(guess)
	}
}

func (g *guesser) endings(s shape) {
	g.add(guess{before: s.text[:s.leafDot], options: g.leafEndings[s.format()]})
	if dot := strings.LastIndexByte(s.text, '.'); dot > s.end {
		g.add(guess{before: s.text[:dot], options: g.outerEndings[s.text[dot:]]})
	}
}

func (g *guesser) members(s shape) {
	if s.hasMember() {
		g.add(guess{before: s.text[:s.fileDot], options: g.fileEndings[s.format()]})
		g.add(guess{before: s.text[:s.leaf] + s.fileName(), options: g.leafEndings[s.format()]})
	}
}

func (g *guesser) anyEnding(s shape) {
	g.add(guess{before: s.text[:s.fileDot], options: g.fileEndings[anyContext]})
}

func (g *guesser) siblingFolders(s shape) {
	g.inSiblings(s, s.fileName())
	if s.hasMember() {
		g.inSiblings(s, s.leafName())
	}
}

func (g *guesser) siblingFoldersForShorterNames(s shape) {
	name := s.fileName()
	for _, end := range wordsIn(name, 0, len(name)) {
		if end < len(name) {
			g.inSiblings(s, name[:end])
		}
		// A file is often the first of a lettered series.
		g.inSiblings(s, name[:end]+"_a")
	}
}

func (g *guesser) inSiblings(s shape, name string) {
	for start, end := range foldersIn(s.folder()) {
		if siblings := g.siblings[s.text[start:end]]; siblings != nil && siblings.changesFormat(s.format()) {
			g.add(guess{before: s.text[:start], options: siblings, after: s.text[end:s.file] + name})
		}
	}
}

// changesFormat reports whether the likeliest options lead to files of another format.
func (o *options) changesFormat(format string) bool {
	for _, l := range o.leads[:min(len(o.leads), tierStarts[2])] {
		if l.format != format {
			return true
		}
	}
	return false
}

var (
	letters = &options{id: 1, texts: strings.Split("abcdefghijklmnopqrstuvwxyz", "")}
	// numbers go by their least width.
	numbers = [...]*options{1: countTo(200, 1), 2: countTo(200, 2), 3: countTo(1000, 3), 4: countTo(1000, 4)}
)

func countTo(end uint64, width int) *options {
	o := &options{id: mix(0, "numbers", strconv.Itoa(width))}
	for n := range end {
		o.texts = append(o.texts, padded(n, width))
	}
	return o
}

func (g *guesser) lettersAndNumbers(s shape) {
	for at := s.file; at < s.leafDot; {
		end, class := at+1, isLetter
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

// addEverywhere guesses at a word alone and, if the path repeats it, at all its uses together.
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

var nothing = &options{id: 2, texts: []string{""}}

func (g *guesser) droppedWords(s shape) {
	for start, end := range wordsIn(s.text, s.leaf, s.leafDot) {
		if start > s.leaf {
			g.add(guess{before: s.text[:start-1], options: nothing, after: s.text[end:]})
		} else if end < s.leafDot {
			g.add(guess{before: s.text[:start], options: nothing, after: s.text[end+1:]})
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

func (g *guesser) wordTails(s shape) {
	for start, end := range wordsIn(s.text, s.leaf, s.leafDot) {
		g.add(guess{before: s.text[:end], options: g.model.wordTails[s.text[start:end]+s.leafFormat()]})
	}
}

func (g *guesser) folderTails(s shape) {
	tails := g.model.folderTails[s.text[:s.leaf]]
	for start := range wordsIn(s.text, s.leaf, s.leafDot) {
		g.add(guess{before: s.text[:start], options: tails})
	}
	g.add(guess{before: s.text[:s.leafDot] + "_", options: tails})
}

func (g *guesser) nameTails(s shape) {
	for start, end := range wordsIn(s.text, s.file, s.fileDot) {
		g.addFile(s, guess{before: s.text[:end], options: g.model.nameTails[s.text[start:end]]})
	}
}

func (g *guesser) anyNameTail(s shape) {
	for _, end := range wordsIn(s.text, s.file, s.fileDot) {
		g.addFile(s, guess{before: s.text[:end], options: g.model.nameTails[anyContext]})
	}
}

func (g *guesser) relatedFolders(s shape) {
	g.inPlaces(s, g.relatedPlaces[s.folder()])
}

func (g *guesser) foldersByWord(s shape) {
	for start, end := range wordsIn(s.text, s.file, s.fileDot) {
		if end-start > 2 {
			g.add(guess{options: g.wordPlaces[s.text[start:end]], after: s.fileName()})
		}
	}
}

func (g *guesser) anyFolder(s shape) {
	g.add(guess{options: g.typePlaces[anyContext], after: s.fileName()})
}

// inPlaces carries a path's names, whole and cut short, to other folders.
func (g *guesser) inPlaces(s shape, places *options) {
	g.add(guess{options: places, after: s.leafName()})
	for _, end := range wordsIn(s.text, s.file, s.fileDot) {
		g.add(guess{options: places, after: s.text[s.file:end]})
	}
}

func (g *guesser) hinted(s shape) {
	places, name := g.typePlaces[typeKey(g.wanted)], s.fileName()
	// A hint may be a path with a mistake in its ending, the end of a path, or a name.
	g.add(guess{before: s.text[:s.fileDot], options: g.fileEndings[anyContext]})
	g.add(guess{options: places, after: s.text[:s.fileDot]})
	g.add(guess{options: places, after: name})
	for _, end := range wordsIn(name, 0, len(name)) {
		g.add(guess{options: places, after: name[:end] + "/" + name})
	}
}

func (g *guesser) referred(s shape) {
	g.add(guess{before: s.text[:s.fileDot], options: g.typeEndings[typeKey(g.wanted)]})
	g.inPlaces(s, g.typePlaces[typeKey(g.wanted)])
}
