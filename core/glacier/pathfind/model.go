package pathfind

import "github.com/packice/packice/core/glacier/rpkg"

// model is what the known paths teach. Finds do not change it, so shards agree whatever order they meet them in.
type model struct {
	// leads go by a file's format.
	leads map[string]*leads
	// Endings go by the format of the file, or by the outer extension that they stand in for.
	fileEndings, leafEndings, outerEndings table
	// typeEndings and typePlaces go by a type's name. A place is a folder and a format.
	typeEndings, typePlaces table
	// Tails are the rest of a path or of a file's name. They go by the word before, or by the folder.
	tailsByWord, tailsByFolder, nameTailsByWord table
	// usualTail is the commonest end of a file's name, such as "_a".
	usualTail string
	// These go by the word or the folder's name that they stand in for. A sibling also has a format.
	swaps, siblings, folderSwaps table
	// holds has each folder, without its last slash, with each format at any depth in it.
	holds map[option]bool
	// followers are words, from hints too. They go by the word before.
	followers table
	// Places go by a folder that has the same names, and by a word that their names have.
	relatedPlaces, wordPlaces table
	// frames go by the frameKey of one that has the same fillings.
	frames map[uint64]*options
	// These go by a type's name: what surrounds its names, the folders above its folders, and what follows its sources.
	typeFrames, typeParents, typeWrappings table
	// relatedMembers go by a member that the same files have.
	relatedMembers table
	// Heads are the start of a name. They go by the word after.
	headsByWord table
	// folderWords are the words of the names in a folder.
	folderWords table
	// parameters go by a file's format. New ones are sought in one file of every sampleEvery.
	parameters  map[string]*parameters
	sampleEvery uint64
	vocabulary  *options

	hints hintIndex
	// longWords and fullNames go by a word of the hints: the word, and the folders, that it may be short for.
	longWords map[string]string
	fullNames table
}

// anyContext is the context under which a table has the options of all its others.
const anyContext = "*"

func typeKey(kind rpkg.Type) string {
	if kind == 0 {
		return anyContext
	}
	return kind.String()
}
