// Package phrase finds typed words in a text, in any letter case.
package phrase

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Phrase finds some words in any letter case. It folds the case of a text only where a match could begin, so there is
// no need to keep a lower-case copy of a game's text.
type Phrase struct {
	folded []rune
	// ends marks the last UTF-8 byte of each way to write the first character. The last byte is a better filter than
	// the first, which in Cyrillic or Greek is shared by half the alphabet.
	ends [256]bool
	// anchor is the longest run of characters that can only be written in ASCII.
	anchor []byte
}

// lookalikes are the characters that fold maps to a character which [unicode.SimpleFold] does not lead to.
const lookalikes = "İı\u00a0’"

func fold(r rune) rune {
	switch r {
	case '\u00a0':
		return ' '
	case '’':
		return '\''
	}
	return unicode.ToLower(unicode.ToUpper(r))
}

// Unquoted is what was typed without the spaces round it, and without the quotes that people put round a phrase.
// Quotes with nothing between them are sought as they are.
func Unquoted(typed string) string {
	const quotes = `"“”„`
	typed = strings.TrimSpace(typed)
	first, firstSize := utf8.DecodeRuneInString(typed)
	last, lastSize := utf8.DecodeLastRuneInString(typed[firstSize:])
	if !strings.ContainsRune(quotes, first) || !strings.ContainsRune(quotes, last) {
		return typed
	}
	return cmp.Or(strings.TrimSpace(typed[firstSize:len(typed)-lastSize]), typed)
}

// New looks for what is left when a text is [Unquoted]. It is nil if nothing was typed.
func New(typed string) *Phrase {
	p := &Phrase{folded: []rune(strings.Map(fold, Unquoted(strings.ReplaceAll(typed, "\x00", " "))))}
	if len(p.folded) == 0 {
		return nil
	}
	p.anchor = longestASCII(p.folded)
	first := p.folded[0]
	spellings := append([]rune(lookalikes), first)
	for r := unicode.SimpleFold(first); r != first; r = unicode.SimpleFold(r) {
		spellings = append(spellings, r)
	}
	for _, r := range spellings {
		if written := string(r); fold(r) == first {
			p.ends[written[len(written)-1]] = true
		}
	}
	return p
}

// In reports whether a text has the phrase.
func (p *Phrase) In(text string) bool { return p.Index(text) >= 0 }

// Index is where the phrase first begins, or -1.
func (p *Phrase) Index(text string) int {
	for i := range len(text) {
		if !p.ends[text[i]] {
			continue
		}
		start := i
		for start > 0 && !utf8.RuneStart(text[start]) {
			start--
		}
		if p.begins(text[start:]) {
			return start
		}
	}
	return -1
}

func (p *Phrase) begins(text string) bool {
	matched := 0
	for _, r := range text {
		if r != p.folded[matched] && fold(r) != p.folded[matched] {
			return false
		}
		matched++
		if matched == len(p.folded) {
			return true
		}
	}
	return false
}

// Cut is like [strings.Cut], and gives the phrase as the text spells it. That is "" if it has none.
func (p *Phrase) Cut(text string) (before, match, after string) {
	start := p.Index(text)
	if start < 0 {
		return "", "", text
	}
	end := start
	for range p.folded {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	return text[:start], text[start:end], text[end:]
}
