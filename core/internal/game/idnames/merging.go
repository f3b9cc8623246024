package idnames

// Merge says what becomes of a hash list that is given when others may be in use already.
type Merge string

// The ways to take a list.
const (
	// Add keeps its new lines beside the names that are in use.
	Add Merge = "add"
	// AsMain makes it the main list, which there was none of.
	AsMain Merge = "main"
	// Ask leaves it to the user, since it may be a newer main list or the list of another game.
	Ask Merge = "ask"
)

// maxSmallList is the size up to which a list is a mod's, or someone's finds, rather than the community's.
const maxSmallList = 8 << 20

// HowToMerge goes by the size of a list's plain text.
func HowToMerge(size int64, hasMain bool) Merge {
	switch {
	case size <= maxSmallList:
		return Add
	case hasMain:
		return Ask
	}
	return AsMain
}
