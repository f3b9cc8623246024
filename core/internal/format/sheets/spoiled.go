package sheets

// This file recognises translations that a spreadsheet has replaced with something else.

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/packice/packice/core/fault"
)

const howToKeepText = "Format the column as Text, and type the translation again."

var (
	errConverted = fault.New(fault.ErrDamaged, howToKeepText,
		"the spreadsheet took its translation for a number, a date or a formula")
	errLostLetters = fault.New(fault.ErrDamaged,
		"Take the translation from an earlier copy, or type it again. Save the sheet as .xlsx or as CSV UTF-8.",
		"its letters have become question marks, probably because the sheet was not saved as UTF-8")
)

// Spreadsheets translate their errors, but the shape is the same in every language.
var (
	// hashError matches #NAME?, #ИМЯ?, #¡DIV/0!, #N/A and #HIÁNYZIK.
	hashError = regexp.MustCompile(`^#[¡¿]?[\p{Lu}\p{Lo}][\p{Lu}\p{Lo}_./0]+[!?;]?$`)
	// numberedError matches LibreOffice's Err:502 and Fehler:502.
	numberedError = regexp.MustCompile(`^\pL+[ \x{A0}]?:(5[0-4]\d)$`)
)

// isFormulaError lets a translation pass if its source has the same shape, as a hashtag or a score does.
func isFormulaError(row *Row) bool {
	text := strings.TrimSpace(row.Translation)
	if hashError.MatchString(text) {
		return !strings.HasPrefix(row.Source, "#")
	}
	match := numberedError.FindStringSubmatch(text)
	return match != nil && !strings.Contains(row.Source, match[1])
}

var (
	markup = regexp.MustCompile(`//.*?\\\\|<[^<>]*>|\{[^{}]*\}`)
	// lostLetters matches question marks where no writer puts them: before a small letter, as the first word, as two
	// words in a row, or as a long word. A true "??" follows a word, as in "Quoi ?? Non".
	lostLetters = regexp.MustCompile(`\?[a-z]|^[^A-Za-z]*\?\?|\?[\s,.!:;-]+\?\?|\s\?{5}`)
)

// hasLostLetters recognises what Excel's plain CSV leaves of the letters that its code page lacks.
// Such a file is valid UTF-8 only if nothing but ASCII is left.
func hasLostLetters(row *Row) bool {
	looksLost := func(text string) bool {
		return strings.Contains(text, "?") && lostLetters.MatchString(markup.ReplaceAllString(text, ""))
	}
	return !strings.ContainsFunc(row.Translation, isBeyondASCII) && looksLost(row.Translation) && !looksLost(row.Source)
}

func isBeyondASCII(r rune) bool { return r > unicode.MaxASCII }
