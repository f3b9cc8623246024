package textdiff

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// longestWhole is the longest text that is never shortened, and about how long an excerpt can be.
	longestWhole = 2000
	// keptOfEqual and keptOfChanged are how many bytes an excerpt keeps at each end of a long stretch of text.
	keptOfEqual, keptOfChanged = 30, 400
	// searchedLength is how far beyond the first difference others are looked for.
	searchedLength = 64 << 10

	ellipsis = "…"
)

// Excerpts shortens two versions of a long text to the places where they differ, with a little of what surrounds
// each. An ellipsis stands for what is left out. The first difference is always kept. Short texts come back whole.
func Excerpts(before, after string) (string, string) {
	if max(len(before), len(after)) <= longestWhole {
		return before, after
	}
	var older, newer string
	add := func(oldPart, newPart string, kept int) {
		older += withoutMiddle(oldPart, kept)
		newer += withoutMiddle(newPart, kept)
	}
	addEqual := func(part string) { add(part, part, keptOfEqual) }

	prefix, suffix := SharedEnds(before, after)
	addEqual(before[:prefix])
	oldWords := splitWords(before[prefix : len(before)-suffix])
	newWords := splitWords(after[prefix : len(after)-suffix])
	next := 0
	for _, h := range Lines(oldWords, newWords) {
		if max(len(older), len(newer)) > longestWhole {
			return older + ellipsis, newer + ellipsis
		}
		addEqual(strings.Join(oldWords[next:h.OldStart], ""))
		oldPart := strings.Join(oldWords[h.OldStart:h.OldEnd], "")
		add(oldPart, strings.Join(newWords[h.NewStart:h.NewEnd], ""), keptOfChanged)
		next = h.OldEnd
	}
	addEqual(strings.Join(oldWords[next:], "") + before[len(before)-suffix:])
	return older, newer
}

// splitWords cuts after each space or punctuation mark. All that lies beyond searchedLength counts as one word.
func splitWords(text string) (words []string) {
	start := 0
	for at, r := range text[:min(len(text), searchedLength)] {
		if unicode.IsSpace(r) || unicode.IsPunct(r) {
			end := at + utf8.RuneLen(r)
			words = append(words, text[start:end])
			start = end
		}
	}
	if start < len(text) {
		words = append(words, text[start:])
	}
	return words
}

// withoutMiddle keeps about so many bytes at each end of a text.
func withoutMiddle(text string, kept int) string {
	if len(text) <= 3*kept {
		return text
	}
	return strings.ToValidUTF8(text[:kept], "") + ellipsis + strings.ToValidUTF8(text[len(text)-kept:], "")
}

// SharedEnds returns how many bytes, in whole characters, two texts share at
// the start and then at the end.
func SharedEnds(a, b string) (prefix, suffix int) {
	limit := min(len(a), len(b))
	for prefix < limit && a[prefix] == b[prefix] {
		prefix++
	}
	for prefix > 0 && prefix < len(a) && !utf8.RuneStart(a[prefix]) {
		prefix--
	}
	for suffix < limit-prefix && a[len(a)-1-suffix] == b[len(b)-1-suffix] {
		suffix++
	}
	for suffix > 0 && !utf8.RuneStart(a[len(a)-suffix]) {
		suffix--
	}
	return prefix, suffix
}
