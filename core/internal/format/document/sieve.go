package document

import (
	"cmp"
	"encoding/json"
	"iter"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/packice/packice/core/glacier/bulk"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
)

type sieve struct {
	codec.Sought
	room []byte
}

// NewSieve finds the names and values of JSON, and the lines of any other text.
func NewSieve(sought codec.Sought) codec.Sieve { return &sieve{Sought: sought} }

func (s *sieve) Passes(_ codec.Resource, data []byte) bool { return s.has(data) }

func (s *sieve) has(data []byte) bool {
	if s.InBytes(data) {
		return true
	}
	if bulk.Index(data, backslash) < 0 {
		return false
	}
	s.room = appendUnescaped(s.room[:0], data)
	return s.InBytes(s.room)
}

var backslash = []byte{'\\'}

// appendUnescaped undoes JSON's escapes. It needs no parsing, since a backslash can only be inside a string.
func appendUnescaped(out, data []byte) []byte {
	const unitSize = len(`\u0000`)
	for {
		at := bulk.Index(data, backslash)
		if at < 0 || at+1 == len(data) {
			return append(out, data...)
		}
		out, data = append(out, data[:at]...), data[at:]
		r, isUnit := unitAt(data)
		if !isUnit {
			letter := data[1]
			if i := strings.IndexByte("bfnrt", letter); i >= 0 {
				letter = "\b\f\n\r\t"[i]
			}
			out, data = append(out, letter), data[2:]
			continue
		}
		data = data[unitSize:]
		if second, _ := unitAt(data); utf16.DecodeRune(r, second) != utf8.RuneError {
			r, data = utf16.DecodeRune(r, second), data[unitSize:]
		}
		out = utf8.AppendRune(out, r)
	}
}

// unitAt reads an escape such as \u00e9.
func unitAt(data []byte) (rune, bool) {
	if len(data) < len(`\u0000`) || data[0] != '\\' || data[1] != 'u' {
		return 0, false
	}
	unit, err := strconv.ParseUint(string(data[2:6]), 16, 16)
	return rune(unit), err == nil
}

func (s *sieve) Hits(c codec.Contents) iter.Seq[codec.Hit] {
	text := strings.TrimSpace(c.Text)
	body := strings.TrimPrefix(text, "\ufeff")
	return func(yield func(codec.Hit) bool) {
		inUnits := func(hit codec.Hit) bool {
			hit.Start, hit.End = codec.Units(text[:hit.Start]), codec.Units(text[:hit.End])
			return yield(hit)
		}
		switch {
		case c.Outline != nil:
			s.inOutline(c.Outline, c.Kind == codec.List, yield)
		case json.Valid([]byte(body)):
			s.inJSON(text, len(text)-len(body), inUnits)
		default:
			s.inLines(text, inUnits)
		}
	}
}

func (s *sieve) inOutline(o *codec.Outline, isList bool, yield func(codec.Hit) bool) {
	for node, n := range o.Nodes {
		// An item's label is one of its values, and a line's is its number. Any other is a name.
		isNamed := (isList || n.Key == "" && o.Searched != nil) && s.inName(n.Label, "")
		if isNamed && !yield(codec.Hit{Where: n.Label, Text: n.Note, Node: node + 1}) {
			return
		}
		if isNamed && n.Note != "" || o.Searched != nil && !s.has([]byte(o.Searched(node))) {
			continue
		}
		last := ""
		for i, f := range o.Fields(node) {
			if (s.In(f.Text) || s.inName(f.Name, last)) && !yield(o.HitAt(node, i, f)) {
				return
			}
			last = f.Name
		}
	}
}

// inName reports whether the phrase is in a name along a field's path. It skips the part that the path shares with the
// previous one, last, so that a name gives one hit however many values are below it. It also skips list indexes.
func (s *sieve) inName(path, last string) bool {
	isMark := func(r rune) bool { return r == '.' || r == '[' }
	shared := 0
	for shared < min(len(path), len(last)) && path[shared] == last[shared] {
		shared++
	}
	path = path[max(0, strings.LastIndexFunc(path[:min(shared+1, len(path))], isMark)):]
	for i, part := range strings.Split(path, "[") {
		if i > 0 {
			_, part, _ = strings.Cut(part, "]")
		}
		if s.In(strings.TrimPrefix(part, ".")) {
			return true
		}
	}
	return false
}

// inJSON looks through the valid JSON that begins at an offset of a short text.
func (s *sieve) inJSON(text string, offset int, yield func(codec.Hit) bool) {
	tokens := json.NewDecoder(strings.NewReader(text[offset:]))
	tokens.UseNumber()
	next := func() (start, end int) {
		start = offset + int(tokens.InputOffset())
		_, _ = tokens.Token() // It is valid.
		end = offset + int(tokens.InputOffset())
		return end - len(strings.TrimLeft(text[start:end], " \t\r\n,:")), end
	}
	going := true
	// visit takes one value. name is the place of its name, if that has the phrase.
	var visit func(path string, name *codec.Hit)
	visit = func(path string, name *codec.Hit) {
		start, end := next()
		value := jsontree.Plain([]byte(text[start:end]))
		isContainer := text[start] == '{' || text[start] == '['
		switch {
		case !isContainer && s.In(value):
			going = yield(codec.Hit{Where: cmp.Or(path, "Value"), Text: value, Start: start, End: end})
		case name != nil && isContainer:
			going = yield(*name)
		case name != nil:
			name.Text, name.End = value, end
			going = yield(*name)
		}
		if !isContainer {
			return
		}
		for i := 0; going && tokens.More(); i++ {
			member, name := "["+strconv.Itoa(i)+"]", (*codec.Hit)(nil)
			if text[start] == '{' {
				from, to := next()
				member = jsontree.Plain([]byte(text[from:to]))
				if s.In(member) {
					name = &codec.Hit{Where: joinPath(path, member), Text: member, Start: from, End: to}
				}
			}
			visit(joinPath(path, member), name)
		}
		if going {
			next()
		}
	}
	visit("", nil)
}

func (s *sieve) inLines(text string, yield func(codec.Hit) bool) {
	number, at := 0, 0
	for line := range strings.Lines(text) {
		number++
		if before, match, _ := s.Cut(line); match != "" {
			start := at + len(before)
			where := "Line " + strconv.Itoa(number)
			if !yield(codec.Hit{Where: where, Text: strings.TrimSpace(line), Start: start, End: start + len(match)}) {
				return
			}
		}
		at += len(line)
	}
}
