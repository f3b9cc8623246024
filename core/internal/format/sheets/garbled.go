package sheets

// This file recognises doubly encoded text: UTF-8 that some program read in a code page and saved as UTF-8 again, so
// that "Başla" became "BaÅŸla". Such a row is only reported. It is never repaired, which would be a guess.

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/packice/packice/core/fault"
)

// codePages are those in which Excel opens a CSV file that has no byte order mark.
var codePages = []*charmap.Charmap{
	charmap.Windows1252, charmap.Windows1250, charmap.Windows1251, charmap.Windows1253, charmap.Windows1254,
	charmap.Windows1257, charmap.Macintosh,
}

const howToUngarble = "Go back to a copy from before it was garbled, and open that as UTF-8. Or type the text again."

var errReplaced = fault.New(fault.ErrDamaged, howToUngarble,
	"some of its letters have become \uFFFD, probably because the sheet was opened in the wrong encoding")

// markGarbled marks the rows whose translation has been through the wrong encoding.
//
// True text can look doubly encoded by chance: in Windows-1252, the end of "HYVÄ…" is the UTF-8 of "ą". So a code page
// is blamed only if some row leaves no doubt. The doubtful rows of that sheet are then marked too.
func markGarbled(rows []Row) {
	var blamed []*charmap.Charmap
	for _, page := range codePages {
		for i := range rows {
			if _, certain := findGarbled(&rows[i], page); certain {
				blamed = append(blamed, page)
				break
			}
		}
	}
	for i := range rows {
		if rows[i].Damage == nil {
			rows[i].Damage = garblingOf(&rows[i], blamed)
		}
	}
}

func garblingOf(row *Row, blamed []*charmap.Charmap) *fault.Error {
	if strings.ContainsRune(row.Translation, utf8.RuneError) && !strings.ContainsRune(row.Source, utf8.RuneError) {
		return errReplaced
	}
	for _, page := range blamed {
		if garbled, _ := findGarbled(row, page); garbled != "" {
			return fault.New(fault.ErrDamaged, howToUngarble,
				"its translation has %q in it, probably because the sheet was opened in the wrong encoding and "+
					"saved again", garbled)
		}
	}
	return nil
}

// findGarbled returns a run of characters beyond ASCII whose bytes in the code page are UTF-8, or "".
// A run that the source has too is the game's own mistake, and does not count.
func findGarbled(row *Row, page *charmap.Charmap) (garbled string, certain bool) {
	text := row.Translation
	for end := 0; ; {
		start := end + strings.IndexFunc(text[end:], isBeyondASCII)
		if start < end {
			return garbled, false
		}
		for end = start; end < len(text) && text[end] > unicode.MaxASCII; {
			end++
		}
		original, valid := undoCodePage(text[start:end], page)
		if !valid || strings.Contains(row.Source, text[start:end]) {
			continue
		}
		garbled = text[start:end]
		inWord := start > 0 && isSmallLetter(text[start-1]) || end < len(text) && isSmallLetter(text[end])
		if hasWord(original) || inWord && suitsLatinWord(original[0]) {
			return garbled, true
		}
	}
}

// undoCodePage encodes the text in the code page, and reads the bytes as UTF-8. It stops as soon as it cannot.
func undoCodePage(text string, page *charmap.Charmap) (original []rune, valid bool) {
	pending := make([]byte, 0, utf8.UTFMax)
	for _, r := range text {
		b, encodable := page.EncodeRune(r)
		if unicode.IsControl(r) {
			// Windows turns a byte that its code page lacks into the control character of that number.
			b, encodable = byte(r), true
		}
		if !encodable {
			return nil, false
		}
		pending = append(pending, b)
		if !utf8.FullRune(pending) {
			continue
		}
		decoded, size := utf8.DecodeRune(pending)
		if size == 1 {
			return nil, false
		}
		original = append(original, decoded)
		pending = pending[:0]
	}
	return original, len(pending) == 0
}

// hasWord reports whether the text has two everyday letters of another script in a row. Not just any two characters
// will do: the Ukrainian "ЦІЛІ" is valid UTF-8 in Windows-1251, but spells a Hebrew vowel point and a phonetic sign.
func hasWord(text []rune) bool {
	for i := 1; i < len(text); i++ {
		if isEverydayLetter(text[i-1]) && isEverydayLetter(text[i]) {
			return true
		}
	}
	return false
}

// isEverydayLetter is true of the basic Greek, Cyrillic, Hebrew and Arabic alphabets, and of the letters of Asia.
func isEverydayLetter(r rune) bool {
	return 0x386 <= r && r <= 0x3CE || 0x410 <= r && r <= 0x44F || 0x5D0 <= r && r <= 0x5EA ||
		0x621 <= r && r <= 0x64A || r >= 0x900 && unicode.IsLetter(r)
}

func isSmallLetter(b byte) bool { return 'a' <= b && b <= 'z' }

// suitsLatinWord is true of the common accented letters and the punctuation that stand next to the letters a to z.
func suitsLatinWord(r rune) bool {
	return '\u00A0' <= r && r <= 'ſ' || '‐' <= r && r <= '™'
}
