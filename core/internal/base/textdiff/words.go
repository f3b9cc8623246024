package textdiff

import (
	"strings"
	"unicode"
)

// MarkWords cuts two short texts into parts that are alike and parts that differ, in turn. The first part of each is
// alike, and may be empty.
func MarkWords(before, after string) (older, newer []string) {
	oldWords, newWords := wordsAndSigns(before), wordsAndSigns(after)
	oldEnd, newEnd := 0, 0
	for _, h := range Lines(oldWords, newWords) {
		older = append(older, join(oldWords[oldEnd:h.OldStart]), join(oldWords[h.OldStart:h.OldEnd]))
		newer = append(newer, join(newWords[newEnd:h.NewStart]), join(newWords[h.NewStart:h.NewEnd]))
		oldEnd, newEnd = h.OldEnd, h.NewEnd
	}
	return append(older, join(oldWords[oldEnd:])), append(newer, join(newWords[newEnd:]))
}

func join(words []string) string { return strings.Join(words, "") }

// wordsAndSigns keeps a word or a number together. Any other character stands alone, and so does each one of a script
// that is written without spaces.
func wordsAndSigns(text string) (words []string) {
	start, wasInWord := 0, false
	for at, r := range text {
		isInWord := r < firstCJK && (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r))
		if at > 0 && (!isInWord || !wasInWord) {
			words, start = append(words, text[start:at]), at
		}
		wasInWord = isInWord
	}
	return append(words, text[start:])
}

// firstCJK is where the characters of Chinese, Japanese and Korean begin.
const firstCJK = 0x2E80
