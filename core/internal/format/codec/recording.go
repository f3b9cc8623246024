package codec

import "slices"

// Recording is how to play and save one of [View.Sounds].
type Recording struct {
	Title, Caption string
	// Samples counts those of one channel.
	Samples int
	// Stored is the suffix of the file that has its own bytes, and Playable that of a file that browsers play.
	// Each is empty if [Contents.Files] has no such file.
	Stored, Playable string
	// Problem is why it has no playable file.
	Problem error
	// Check reads all of it, and returns any damage that its header does not show. It may be nil.
	Check func() error
}

// IsPlayable reports whether a file is the playable form of a sound, which only accompanies the sound's own bytes.
func (c Contents) IsPlayable(file File) bool {
	return slices.ContainsFunc(c.Recordings, func(r Recording) bool { return r.Playable == file.Suffix })
}
