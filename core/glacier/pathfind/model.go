package pathfind

import "github.com/packice/packice/core/glacier/rpkg"

// model is what has been learned from the known paths. Most of its fields are tables, which map a context, such as the
// word before a gap, to the texts that were seen there.
//
// Finds never change the model, so all shards have the same one whatever order their finds arrive in.
type model struct {
	// leads is keyed by a source file's format.
	leads map[string]*leads
	// fileEndings and leafEndings map a file's format to what follows the name of the file, or of its member.
	// outerEndings maps a path's last extension to the others that the same source is built to.
	fileEndings, leafEndings, outerEndings table
	// typeEndings and typePlaces map a resource type to its usual endings and places. A place is a folder and a format.
	typeEndings, typePlaces table
	// A tail is the rest of a path, or in nameTailsByWord the rest of a file's name. They are keyed by the word before
	// the tail, or by the folder.
	tailsByWord, tailsByFolder, nameTailsByWord table
	// usualTail is the commonest end of a file's name, such as "_a".
	usualTail string
	// swaps maps a word to the words that replace it, and folderSwaps does the same for a folder's name. siblings is
	// like folderSwaps, but each of its folders comes with the format of the files in it.
	swaps, siblings, folderSwaps table
	// folderFormats has each folder, without its last slash, paired with every format that occurs anywhere below it.
	folderFormats map[option]bool
	// followers maps a word to the words that come next, in both paths and hints.
	followers table
	// relatedPlaces maps a folder to the places that have files of the same names. wordPlaces maps a word to the places
	// whose files use it.
	relatedPlaces, wordPlaces table
	// frames maps a frameKey to the other frames that take the same fillings.
	frames map[uint64]*options
	// These are keyed by resource type. They give the text around a name, the parents of the type's folders, and the
	// text that follows a source path.
	typeFrames, typeParents, typeWrappings table
	// relatedMembers maps a member to the others that occur in the same files.
	relatedMembers table
	// headsByWord maps a word to the beginnings of the names that it occurs in.
	headsByWord table
	// folderWords are the words of the names in a folder.
	folderWords table
	// parameters is keyed by a file's format. New parameters are looked for in one file out of every sampleEvery.
	parameters  map[string]*parameters
	sampleEvery uint64
	vocabulary  *options

	hints hintIndex
	// longWords and fullNames map an abbreviation in the hints to the word, and the folders, that it may stand for.
	longWords map[string]string
	fullNames table
}

// anyContext is the key under which a table lists the options of all contexts together.
const anyContext = "*"

func typeKey(kind rpkg.Type) string {
	if kind == 0 {
		return anyContext
	}
	return kind.String()
}
