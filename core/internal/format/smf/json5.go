package smf

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/packice/packice/core/fault"
)

// json5Rewriter turns JSON5, which manifests and config.json are written in, into plain JSON. It changes only the
// spelling of each token, and leaves the grammar to encoding/json. Every line break is kept, so that an error names
// the right line. The JSON5 libraries for Go refuse some valid files, such as those with a tab or "\P" in a string.
type json5Rewriter struct {
	rest string
	out  []byte
	// last is the first byte of the token before, and comma is where out has a comma that may turn out to be trailing.
	last  byte
	comma int
	depth int
}

// maxNesting keeps the JSON decoder within a browser's stack.
const maxNesting = 1000

// json5ToJSON copies whatever it does not understand, so that decoding the result reports it.
func json5ToJSON(text string) ([]byte, error) {
	r := json5Rewriter{rest: text, out: make([]byte, 0, len(text)+len(text)/8)}
	for r.skipSpace(); r.rest != ""; r.skipSpace() {
		first := r.rest[0]
		comma := 0
		switch first {
		case '"', '\'':
			r.rewriteString()
		case ',':
			if strings.IndexByte("[{,:", r.last) < 0 {
				comma = len(r.out)
			}
			r.copyBytes(1)
		case ']', '}':
			if r.comma > 0 {
				r.out[r.comma] = ' '
			}
			r.depth--
			r.copyBytes(1)
		case '[', '{':
			r.depth++
			r.copyBytes(1)
		case ':', '/':
			r.copyBytes(1)
		default:
			r.rewriteWord()
		}
		r.last, r.comma = first, comma
		if r.depth > maxNesting {
			return nil, fault.New(fault.ErrUnsupported, askAuthor, "it is nested more than %d levels deep", maxNesting)
		}
	}
	return r.out, nil
}

func (r *json5Rewriter) copyBytes(count int) {
	r.out = append(r.out, r.rest[:count]...)
	r.rest = r.rest[count:]
}

func isJSON5Space(c rune) bool { return unicode.IsSpace(c) && c != '\u0085' || c == '\uFEFF' }

// afterSpace returns text without the white space and comments that it begins with.
func afterSpace(text string) string {
	for {
		text = strings.TrimLeftFunc(text, isJSON5Space)
		switch {
		case strings.HasPrefix(text, "//"):
			text = strings.TrimLeftFunc(text, func(c rune) bool { return !strings.ContainsRune("\n\r\u2028\u2029", c) })
		case strings.HasPrefix(text, "/*"):
			_, after, closed := strings.Cut(text[2:], "*/")
			if !closed {
				return text
			}
			text = after
		default:
			return text
		}
	}
}

func (r *json5Rewriter) skipSpace() {
	r.out = append(r.out, ' ')
	r.skipTo(afterSpace(r.rest))
}

// skipTo drops the input up to rest, except for its line breaks.
func (r *json5Rewriter) skipTo(rest string) {
	breaks := strings.Count(r.rest[:len(r.rest)-len(rest)], "\n")
	r.out = append(r.out, bytes.Repeat([]byte("\n"), breaks)...)
	r.rest = rest
}

var (
	// A string may hold any character except its quote and a line break, unless a backslash comes before that.
	json5String = regexp.MustCompile(`(?s)^(?:"(?:[^"\\\r\n]|\\\r\n|\\.)*"|'(?:[^'\\\r\n]|\\\r\n|\\.)*')`)
	// json5Special matches what JSON spells in another way inside a string.
	json5Special = regexp.MustCompile(`(?s)\\x[[:xdigit:]]{2}|\\\r\n|\\.|["\x00-\x1f]`)
	json5Name    = regexp.MustCompile(`^(?:[\pL\p{Nl}$_]|\\u[[:xdigit:]]{4})` +
		`(?:[\pL\pM\pN\p{Pc}$\x{200C}\x{200D}]|\\u[[:xdigit:]]{4})*$`)
	json5Number = regexp.MustCompile(`^(?:\+|(-))?(?:(0[xX][[:xdigit:]]{1,` +
		`200})|(Infinity|NaN)|(\d+)\.?(\d*)|\.(\d+))([eE][-+]?\d+)?$`)
)

func (r *json5Rewriter) rewriteString() {
	token := json5String.FindString(r.rest)
	if token == "" {
		r.copyBytes(len(r.rest)) // It is never closed.
		return
	}
	r.out = append(r.out, '"')
	r.out = append(r.out, json5Special.ReplaceAllStringFunc(token[1:len(token)-1], respell)...)
	r.out = append(r.out, '"')
	r.skipTo(r.rest[len(token):])
}

// respell returns one match of json5Special as JSON spells it.
func respell(special string) string {
	escaped, isEscape := strings.CutPrefix(special, `\`)
	c, _ := utf8.DecodeRuneInString(escaped)
	switch {
	case !isEscape:
	case c == 'x' && len(escaped) > 1:
		return `\u00` + escaped[1:]
	case strings.ContainsRune("\n\r\u2028\u2029", c):
		return ""
	case c == 'v':
		c = '\v'
	case c == '0':
		c = 0
	case strings.ContainsRune(`bfnrtux123456789`, c):
		return special // The first six mean the same in JSON, and the others are mistakes in both.
	}
	quoted, _ := json.Marshal(string(c)) // A string cannot fail.
	return string(quoted[1 : len(quoted)-1])
}

func isInWord(c rune) bool { return !isJSON5Space(c) && !strings.ContainsRune(`,:[]{}"'/`, c) }

// rewriteWord handles a key without quotes, a number, true, false or null.
func (r *json5Rewriter) rewriteWord() {
	rest := strings.TrimLeftFunc(r.rest, isInWord)
	word := r.rest[:len(r.rest)-len(rest)]
	r.rest = rest
	if json5Name.MatchString(word) && strings.HasPrefix(afterSpace(rest), ":") {
		word = `"` + word + `"`
	} else if parts := json5Number.FindStringSubmatch(word); parts != nil {
		word = respellNumber(parts)
	}
	r.out = append(r.out, word...)
}

// respellNumber takes the groups of json5Number.
func respellNumber(parts []string) string {
	sign, hexadecimal, notFinite, whole, exponent := parts[1], parts[2], parts[3], parts[4], parts[7]
	fraction := parts[5] + parts[6]
	switch {
	case notFinite != "":
		return "null" // JavaScript writes these as null in JSON too.
	case hexadecimal != "":
		value, _ := strconv.ParseFloat(hexadecimal+"p0", 64) // The pattern keeps it within range.
		return sign + strconv.FormatFloat(value, 'f', -1, 64)
	case whole == "":
		whole = "0"
	}
	if fraction != "" {
		fraction = "." + fraction
	}
	return sign + whole + fraction + exponent
}
