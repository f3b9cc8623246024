package translate

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/words"
)

// MarkupProblem says how a translation's markup differs from its source's, as a clause. It is "" if it does not.
func MarkupProblem(source, translation string) string {
	lost := markupOf(source)
	var added []string
	for _, mark := range markupOf(translation) {
		if at := slices.Index(lost, mark); at >= 0 {
			lost = slices.Delete(lost, at, at+1)
		} else if !isHarmless(mark) {
			added = append(added, mark)
		}
	}
	var clauses []string
	if len(lost) > 0 {
		clauses = append(clauses, "lacks "+words.List(lost))
	}
	if len(added) > 0 {
		clauses = append(clauses, "adds "+words.List(added))
	}
	return strings.Join(clauses, ", and ")
}

// isHarmless reports whether a translation may add a mark: an entity such as &amp;, or a line break.
func isHarmless(mark string) bool { return mark[0] == '&' || strings.Trim(mark, "</ >") == "br" }

// speakerName stands for any //{Name}\\, since that name is shown and so is translated.
const speakerName = `//{…}\\`

func markupOf(text string) (marks []string) {
	for {
		start := strings.IndexAny(text, "/{<&")
		if start < 0 {
			return marks
		}
		mark := markAt(text[start:])
		text = text[start+max(1, len(mark)):]
		switch {
		case strings.HasPrefix(mark, "//{"):
			marks = append(marks, speakerName)
		case mark != "":
			marks = append(marks, mark)
		}
	}
}

// markAt is the markup that a text begins with, or "".
func markAt(text string) string {
	const longest = 200
	text = text[:min(len(text), longest)]
	upTo := func(end, never string) string {
		at := strings.Index(text, end)
		if at < 2 || strings.ContainsAny(text[1:at], never) {
			return ""
		}
		return text[:at+len(end)]
	}
	switch {
	case len(text) < 3:
	case strings.HasPrefix(text, "//") && strings.IndexByte("[({#", text[2]) >= 0:
		return upTo(`\\`, "\n")
	case text[0] == '{':
		return upTo("}", "{\n")
	case text[0] == '<' && (text[1] == '/' || 'a' <= text[1]|0x20 && text[1]|0x20 <= 'z'):
		return upTo(">", "<\n")
	case text[0] == '&' && text[2] != ';':
		return upTo(";", "& ,.\n")
	}
	return ""
}
