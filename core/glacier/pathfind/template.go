package pathfind

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/internal/base/savedtext"
)

const (
	// maxLength bounds, in bytes, a template, its candidates and the paths that rules start from.
	maxLength = 4096
	// maxCandidates is more than a year's work, and exact as a float64.
	maxCandidates = 1_000_000_000_000_000
	maxDigits     = 15

	templateFix = "Write {word}, a list of choices such as {a,b}, or a range such as {00..20}."
)

// Template is a pattern of candidates. It never changes.
type Template struct {
	fields []field
	count  uint64
}

// A field is one of some texts or, if it has none, a number in a range.
type field struct {
	texts        []string
	first, count uint64
	width        int
}

func oneOf(texts ...string) field {
	f := field{}
	seen := make(map[string]bool, len(texts))
	for _, text := range texts {
		text = resid.Lower(text)
		if !seen[text] {
			seen[text] = true
			f.texts = append(f.texts, text)
			f.width = max(f.width, len(text))
		}
	}
	f.count = uint64(len(f.texts))
	return f
}

func (f field) at(i uint64) string {
	if f.texts != nil {
		return f.texts[i]
	}
	return padded(f.first+i, f.width)
}

func (f field) longest() int { return max(f.width, len(f.at(f.count-1))) }

func padded(number uint64, width int) string {
	digits := strconv.FormatUint(number, 10)
	return strings.Repeat("0", max(width-len(digits), 0)) + digits
}

// ParseTemplate reads a template. In it {word} stands for each of the words, {a,b} for each choice,
// and {00..20} for each number, with as many digits as the first has. Each pair of braces varies on its own.
func ParseTemplate(text string, words []string) (*Template, error) {
	text = resid.Clean(text)
	if text == "" {
		return nil,
			fault.New(fault.ErrUsage, "Write a path, with braces around the parts that vary.", "the template is empty")
	}
	if len(text) > maxLength {
		return nil, fault.New(fault.ErrUsage, "Shorten it.", "the template is longer than %d bytes", maxLength)
	}
	t := &Template{count: 1}
	wordField := oneOf(words...)
	longest := 0
	for at := 0; at < len(text); {
		f, length, problem := parseField(text[at:], wordField)
		if problem == nil {
			longest += f.longest()
			problem = t.add(f, longest)
		}
		if problem != nil {
			problem.Cause = fmt.Sprintf("at character %d of the template, %s", utf8.RuneCountInString(text[:at])+1,
				problem.Cause)
			return nil, problem
		}
		at += length
	}
	return t, nil
}

func (t *Template) add(f field, longest int) *fault.Error {
	if f.count > maxCandidates/t.count {
		return fault.New(fault.ErrUsage, "Use fewer words or narrower ranges.",
			"there would be more than 1,000,000,000,000,000 paths to try")
	}
	if longest > maxLength {
		return fault.New(fault.ErrUsage, "Use shorter words, one on each line.", "a path would be longer than %d bytes",
			maxLength)
	}
	t.fields = append(t.fields, f)
	t.count *= f.count
	return nil
}

// parseField reads the field that text starts with, and says how long it is.
func parseField(text string, words field) (field, int, *fault.Error) {
	switch brace := strings.IndexAny(text, "{}"); {
	case brace < 0:
		return oneOf(text), len(text), nil
	case brace > 0:
		return oneOf(text[:brace]), brace, nil
	case text[0] == '}':
		return field{}, 0, fault.New(fault.ErrUsage, "Remove it, or add a { before it.", "a } has no matching {")
	}
	inside, _, closed := strings.Cut(text[1:], "}")
	if !closed || strings.Contains(inside, "{") {
		return field{}, 0, fault.New(fault.ErrUsage, "Add a }. Braces do not nest.", "a { is not closed")
	}
	f, problem := parseBraces(inside, words)
	return f, len(inside) + 2, problem
}

func parseBraces(inside string, words field) (field, *fault.Error) {
	if strings.Contains(inside, ",") {
		return oneOf(strings.Split(inside, ",")...), nil
	}
	if resid.Lower(inside) == "word" {
		if words.count == 0 {
			return field{}, fault.New(fault.ErrUsage, "Give a list of words, one on each line.", "{word} has no words")
		}
		return words, nil
	}
	from, to, isRange := strings.Cut(inside, "..")
	if !isRange {
		return field{}, fault.New(fault.ErrUsage, templateFix, "%q is not a known pattern", "{"+inside+"}")
	}
	first, firstErr := strconv.ParseUint(from, 10, 64)
	last, lastErr := strconv.ParseUint(to, 10, 64)
	if firstErr != nil || lastErr != nil || max(len(from), len(to)) > maxDigits {
		return field{},
			fault.New(fault.ErrUsage, templateFix, "a range needs two whole numbers of up to %d digits", maxDigits)
	}
	if first > last {
		return field{}, fault.New(fault.ErrUsage, "Put the smaller number first.", "the range runs backwards")
	}
	return field{first: first, count: last - first + 1, width: len(from)}, nil
}

// Count is the number of candidates. For First Light, those with a platform tag are also tried without it.
func (t *Template) Count() float64 { return float64(t.count) }

// Words reads a word list in UTF-8, or in UTF-16 with a byte order mark. It returns each line that is not blank,
// trimmed, in lower case and once. Bytes that are not valid text are kept as they are.
func Words(data []byte) []string {
	var words []string
	text, _ := savedtext.Read(data) // it returns the text even if that is not valid
	for line := range strings.Lines(string(text)) {
		if word := strings.TrimSpace(line); word != "" {
			words = append(words, word)
		}
	}
	return oneOf(words...).texts
}
