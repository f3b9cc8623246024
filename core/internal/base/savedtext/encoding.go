package savedtext

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Encoding is a way to store characters. Its value is a label for people.
type Encoding string

// The encodings that editors save.
const (
	UTF8        Encoding = "UTF-8"
	UTF16LE     Encoding = "UTF-16 LE"
	UTF16BE     Encoding = "UTF-16 BE"
	Windows1252 Encoding = "Windows-1252"
)

// Windows-1252 is Latin-1 but for these, from byte 0x80. Its five unassigned
// bytes stand for themselves, as in browsers, so that every byte survives.
var windows1252Extras = [...]rune{
	'€', 0x81, '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', 0x8D, 'Ž', 0x8F,
	0x90, '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', 0x9D, 'ž', 'Ÿ',
}

const firstExtra = 0x80

func isExtra(r rune) bool { return firstExtra <= r && r < firstExtra+rune(len(windows1252Extras)) }

func (e Encoding) unitSize() int {
	if e == UTF16LE || e == UTF16BE {
		return 2
	}
	return 1
}

// unit returns the code unit at a byte offset.
func (e Encoding) unit(raw string, at int) uint16 {
	switch e {
	case UTF16LE:
		return uint16(raw[at]) | uint16(raw[at+1])<<8
	case UTF16BE:
		return uint16(raw[at])<<8 | uint16(raw[at+1])
	default:
		return uint16(raw[at])
	}
}

// decode returns the text and the encoding that it turned out to have: what is
// not valid UTF-8 is Windows-1252. A lone surrogate becomes U+FFFD.
func (e Encoding) decode(raw string) (string, Encoding) {
	if e.unitSize() == 2 {
		units := make([]uint16, len(raw)/2)
		for i := range units {
			units[i] = e.unit(raw, 2*i)
		}
		return string(utf16.Decode(units)), e
	}
	if utf8.ValidString(raw) {
		return raw, UTF8
	}
	var text strings.Builder
	for i := range len(raw) {
		r := rune(raw[i])
		if isExtra(r) {
			r = windows1252Extras[r-firstExtra]
		}
		text.WriteRune(r)
	}
	return text.String(), Windows1252
}

func (e Encoding) holds(r rune) bool {
	return e != Windows1252 || r <= 0xFF && !isExtra(r) || slices.Contains(windows1252Extras[:], r)
}

// appendText encodes text, all of which the encoding must hold.
func (e Encoding) appendText(raw []byte, text string) []byte {
	var units [2]uint16
	for _, r := range text {
		switch e {
		case UTF8:
			raw = utf8.AppendRune(raw, r)
		case UTF16LE:
			for _, unit := range utf16.AppendRune(units[:0], r) {
				raw = append(raw, byte(unit), byte(unit>>8))
			}
		case UTF16BE:
			for _, unit := range utf16.AppendRune(units[:0], r) {
				raw = append(raw, byte(unit>>8), byte(unit))
			}
		case Windows1252:
			if r > 0xFF {
				r = firstExtra + rune(slices.Index(windows1252Extras[:], r))
			}
			raw = append(raw, byte(r))
		}
	}
	return raw
}

// size returns how many bytes text takes.
func (e Encoding) size(text string) int { return len(e.appendText(nil, text)) }

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}
