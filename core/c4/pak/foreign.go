package pak

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/packice/packice/core/fault"
)

// How much of each end of a file it takes to tell whose it is.
const (
	foreignHeadSize = 32
	foreignTailSize = 256
)

const larian = "a Larian package (Divinity, Baldur's Gate 3)"

var foreignSignatures = []struct{ prefix, format string }{
	{"PACK", "a Quake-family pack"},
	{"PK\x03\x04", "a ZIP archive, as CryEngine and others use"},
	{"LSPK", larian},
	{"GDPC", "a Godot pack"},
	{"KPKA", "an RE Engine pack"},
	{"SBAsset6", "a Starbound pack"},
	{"\x37\xBD\x37\x4D", "a PopCap pack"},
}

// explainForeign says what a file without the C4 signature is instead. Many
// engines call their archives .pak.
func explainForeign(r io.ReaderAt, size int64, head []byte) error {
	if bytes.HasPrefix(head, []byte("SKMG")) {
		return fault.New(fault.ErrUnsupported,
			"Packice reads only classic C4 packs; open the folder it was packed from, if you have it.",
			"this is a newer C4 Engine file (SKMG), whose layout is not public")
	}
	tailSize := min(size, foreignTailSize)
	tail, err := readAt(r, size-tailSize, tailSize)
	if err != nil {
		return err
	}
	if format := foreignFormat(head, tail, size); format != "" {
		return fault.New(fault.ErrUnsupported, "Open it with a tool made for that format.",
			"this is %s, not a C4 Engine pack", format)
	}
	return fault.New(fault.ErrFormat,
		"Check that it comes from a C4 Engine game; many other engines use the extension .pak too.",
		"this is not a C4 Engine pack")
}

func foreignFormat(head, tail []byte, size int64) string {
	for _, known := range foreignSignatures {
		if bytes.HasPrefix(head, []byte(known.prefix)) {
			return known.format
		}
	}
	switch {
	case bytes.HasSuffix(tail, []byte("LSPK")):
		return larian
	case bytes.Contains(tail, []byte("\xE1\x12\x6F\x5A")):
		return "an Unreal Engine pack"
	case isChromium(head, size):
		return "a Chromium resource pack"
	}
	return ""
}

// isChromium recognises a Chromium resource pack. That format has no signature, only a version number, so it also
// checks that the first resource starts where the table ends.
func isChromium(head []byte, size int64) bool {
	const entrySize, aliasSize, idSize = 6, 4, 2
	if len(head) < 18 {
		return false
	}
	le := binary.LittleEndian
	var tableAt, entries, aliases int64
	switch le.Uint32(head) {
	case 4:
		tableAt = 9
		entries = int64(le.Uint32(head[4:]))
	case 5:
		tableAt = 12
		entries = int64(le.Uint16(head[8:]))
		aliases = int64(le.Uint16(head[10:]))
	default:
		return false
	}
	tableEnd := tableAt + (entries+1)*entrySize + aliases*aliasSize
	return tableEnd <= size && int64(le.Uint32(head[tableAt+idSize:])) == tableEnd
}
