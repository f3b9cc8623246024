package pathfind

import "github.com/packice/packice/core/glacier/rpkg"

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
	{"sibling endings", (*guesser).siblingEndings, false},
	{"sibling endings, other names", (*guesser).siblingEndingsForOtherNames, false},
	{"sibling tails", (*guesser).siblingTails, false},
	{"any sibling tail", (*guesser).anySiblingTail, false},
	{"swapped folders", (*guesser).swappedFolders, true},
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
	guess.leads = g.leads[s.format()]
	if guess.leads != nil {
		g.add(guess)
	}
}
