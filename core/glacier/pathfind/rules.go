package pathfind

import "github.com/packice/packice/core/glacier/rpkg"

// A rule makes guesses from a path, or from a hint. It gives the same ones, in the same order, each time.
type rule struct {
	name    string
	guesses func(*guesser, shape)
	// keepsType says that the candidates have the type of the path that they are made from.
	keepsType bool
	// leadsTo is roughly how many more paths each of its finds leads to. Other rules get the credit for those, so the
	// schedule divides this rule's cost to make up for it.
	leadsTo float64
}

var pathRules = []rule{
	{name: "endings", guesses: (*guesser).endings},
	{name: "members", guesses: (*guesser).members},
	{name: "any ending", guesses: (*guesser).anyEnding},
	{name: "sibling folders", guesses: (*guesser).siblingFolders},
	{name: "sibling folders, shorter names", guesses: (*guesser).siblingFoldersForShorterNames},
	{name: "sibling endings", guesses: (*guesser).siblingEndings},
	{name: "sibling endings, other names", guesses: (*guesser).siblingEndingsForOtherNames},
	{name: "sibling tails", guesses: (*guesser).siblingTails},
	{name: "any sibling tail", guesses: (*guesser).anySiblingTail},
	{name: "swapped folders", guesses: (*guesser).swappedFolders, keepsType: true},
	{name: "letters and numbers", guesses: (*guesser).lettersAndNumbers, keepsType: true},
	{name: "swapped words", guesses: (*guesser).swappedWords, keepsType: true},
	{name: "swapped file words", guesses: (*guesser).swappedFileWords},
	{name: "dropped words", guesses: (*guesser).droppedWords, keepsType: true},
	{name: "added words", guesses: (*guesser).addedWords, keepsType: true},
	{name: "following words", guesses: (*guesser).followingWords, keepsType: true},
	{name: "any word", guesses: (*guesser).anyWord},
	{name: "word tails", guesses: (*guesser).wordTails, keepsType: true},
	{name: "folder tails", guesses: (*guesser).folderTails, keepsType: true},
	{name: "name tails", guesses: (*guesser).nameTails},
	{name: "any name tail", guesses: (*guesser).anyNameTail},
	{name: "related folders", guesses: (*guesser).relatedFolders},
	{name: "folders by word", guesses: (*guesser).foldersByWord},
	{name: "any folder", guesses: (*guesser).anyFolder},
	{name: "same path", guesses: (*guesser).samePath, keepsType: true},
	{name: "other frames", guesses: (*guesser).otherFrames},
	{name: "related members", guesses: (*guesser).membersOfLikeFiles},
	{name: "word heads", guesses: (*guesser).wordHeads, keepsType: true},
	{name: "folder words", guesses: (*guesser).wordsOfFolder, keepsType: true},
	{name: "siblings, swapped words", guesses: (*guesser).siblingsWithSwappedWords},
	{name: "siblings, dropped words", guesses: (*guesser).siblingsWithDroppedWords},
	{name: "siblings, related folders", guesses: (*guesser).siblingsInRelatedFolders},
	{name: "new parameters", guesses: (*guesser).newParameters, keepsType: true, leadsTo: 8},
	{name: "hints nearby", guesses: (*guesser).hintsNearby, keepsType: true, leadsTo: 4},
}

// hintRules start from a target's hint.
var hintRules = []rule{
	{name: "hints", guesses: (*guesser).hinted},
	{name: "hinted sources", guesses: (*guesser).hintedSource},
	{name: "hints in new folders", guesses: (*guesser).hintsInNewFolders, leadsTo: 256},
}

// referenceRule starts from a path that refers to a target, or that a target refers to.
var referenceRule = rule{name: "references", guesses: (*guesser).referred}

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
