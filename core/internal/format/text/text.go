// Package text reads the resources that hold a game's words, and changes strings in them:
// LOCR string tables, DLGE dialogue and RTLV video subtitles.
package text

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/packice/packice/core/internal/base/xtea"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/labels"
)

// Types are those that [Read] takes.
var Types = []string{"LOCR", "DLGE", "RTLV"}

// Table is the strings of one resource.
type Table struct {
	Type   string
	Cipher Cipher
	// Languages names each slot.
	Languages []string
	// Lines are in the file's order.
	Lines []Line

	data []byte
	// blocks has where each slot of a LOCR starts, or absent. lead is the length of its lead byte.
	blocks []int
	lead   int
	// plaintext holds all the deciphered strings, end to end.
	plaintext []byte
}

// Line is one key in one language.
type Line struct {
	// Key is the CRC-32 of a name in a LOCR, and otherwise a place, from 0.
	Key uint32
	// Tag is the CRC-32 that names it.
	Tag  uint32
	Slot int
	Text string

	// field is where its length is stored, and sealed its cipher text.
	field  int
	sealed []byte
	// recordings has a u32 for each of a voice line's recordings in this language. It is nil if there are none.
	recordings []byte
}

// Read tells the layout, the cipher and the languages from the bytes. firstLight only says what to try first.
func Read(kind string, data []byte, firstLight bool) (*Table, error) {
	t := new(Table)
	if err := t.Read(kind, data, firstLight); err != nil {
		return nil, err
	}
	return t, nil
}

// Read is the function of that name, except that it uses the memory of the last table again.
func (t *Table) Read(kind string, data []byte, firstLight bool) error {
	*t = Table{Type: kind, data: data, Lines: t.Lines[:0], plaintext: t.plaintext}
	switch kind {
	case "LOCR":
		return t.readLOCR(firstLight)
	case "DLGE":
		return t.readDLGE(firstLight)
	}
	return t.readRTLV(firstLight)
}

// KeyText is a key as sheets and the command spell it.
func KeyText(kind string, key uint32) string {
	if kind == "LOCR" {
		return labels.KeyText(key)
	}
	return strconv.Itoa(int(key))
}

// decipher sets the text of each line. Nothing in the file names the cipher, so it takes the first one that turns every
// string into valid UTF-8.
func (t *Table) decipher(lines []Line, firstLight bool) error {
	ciphers := []Cipher{Hitman, FirstLight}
	if firstLight {
		slices.Reverse(ciphers)
	}
	size := 0
	for i := range lines {
		size += len(lines[i].sealed)
		if len(lines[i].sealed)%xtea.BlockSize != 0 {
			ciphers = nil
		}
	}
	if t.Type == "LOCR" {
		ciphers = append(ciphers, Early)
	}
	t.plaintext = slices.Grow(t.plaintext[:0], size)[:size]
	for _, t.Cipher = range ciphers {
		if t.Cipher.openAll(lines, t.plaintext) {
			return nil
		}
	}
	return codec.Unreadable("its strings cannot be decrypted with any known key")
}

func (c Cipher) openAll(lines []Line, plaintext []byte) bool {
	at := 0
	for i := range lines {
		at += copy(plaintext[at:], lines[i].sealed)
	}
	c.open(plaintext)
	rest := string(plaintext)
	for i := range lines {
		padded := rest[:len(lines[i].sealed)]
		rest = rest[len(padded):]
		lines[i].Text, _, _ = strings.Cut(padded, "\x00")
		if !utf8.ValidString(lines[i].Text) {
			return false
		}
	}
	return true
}

// With is the resource with some keys' text changed in one slot. Every other string stays as it is stored.
// A LOCR gains a key that the slot lacks.
func (t *Table) With(slot int, texts map[uint32]string) []byte {
	var changed []Line
	for _, line := range t.Lines {
		if text, given := texts[line.Key]; given && line.Slot == slot && text != line.Text {
			line.Text = text
			changed = append(changed, line)
		}
	}
	switch t.Type {
	case "LOCR":
		return t.writeLOCR(slot, texts)
	case "DLGE":
		return t.writeDLGE(changed)
	}
	return t.writeRTLV(changed)
}

// appendSized appends the length of some cipher text, and then the text itself.
func appendSized(out, sealed []byte) []byte { return codec.Put(out, uint32(len(sealed)), sealed) }

var (
	hitman3Languages = strings.Fields("xx en fr it de es ru cn tc jp")
	// Hitman 2016 has twelve of these at most, and Hitman 2 thirteen.
	otherLanguages = strings.Fields("xx en fr it de es ru mx br pl cn jp tc ko tr uk")
)

// maxSlots is twice what any game has.
const maxSlots = 32

// languagesOf goes by the number of slots, since files hold no names. Only Hitman 3 has its own order.
func languagesOf(slots int, mayBeHitman3 bool) []string {
	known := otherLanguages
	if mayBeHitman3 && slots <= len(hitman3Languages) {
		known = hitman3Languages
	}
	languages := known[:min(slots, len(known)):min(slots, len(known))]
	for len(languages) < slots {
		languages = append(languages, "slot"+strconv.Itoa(len(languages)))
	}
	return languages
}
