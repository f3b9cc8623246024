package text

import (
	"slices"

	"github.com/packice/packice/core/internal/format/codec"
)

// Recordings lists what is heard of a DLGE's voice line in a language, as indexes among the resource's references.
// There are several if the line has variants. Most languages have only subtitles, and they get the recordings of the
// first language that has any, which is English in the games.
func (t *Table) Recordings(key uint32, language string) []int {
	slots := len(t.Languages)
	if t.Type != "DLGE" || int(key) >= len(t.Lines)/slots {
		return nil
	}
	lines := t.Lines[int(key)*slots:][:slots]
	at := slices.Index(t.Languages, language)
	if at < 0 || lines[at].recordings == nil {
		at = slices.IndexFunc(lines, func(line Line) bool { return line.recordings != nil })
	}
	if at < 0 {
		return nil
	}
	var indexes []int
	for c := (&codec.Cursor{Data: lines[at].recordings}); c.Left() > 0; {
		indexes = append(indexes, c.U32())
	}
	return indexes
}
