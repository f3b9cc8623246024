package explorer

import (
	"cmp"
	"strings"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/words"
)

// mostListed bounds each list of resources outside the table.
const mostListed = 200

// more is the note under a list that was cut short.
func more(total int, advice string) string {
	if total <= mostListed {
		return ""
	}
	return strings.TrimSpace("The first " + words.Number(mostListed) + " of " + words.Number(total) + " are listed. " + advice)
}

// label is the path or hint to show beside an RRID. A C4 name needs none.
func (s *Session) label(name, knownPath string) string {
	id, isID := rrid.Parse(name)
	if !isID || s.open.Glacier == nil {
		return ""
	}
	text, verified := s.open.Name(id)
	if text != "" && !verified {
		text = "hint: " + text
	}
	return cmp.Or(knownPath, text)
}

// matcher tests whether each word typed is part of a resource's name or label.
func (s *Session) matcher(typed string) func(name, knownPath string) bool {
	wanted := strings.Fields(resid.Lower(typed))
	return func(name, knownPath string) bool {
		if len(wanted) == 0 {
			return true
		}
		text := resid.Lower(name + " " + s.label(name, knownPath))
		for _, word := range wanted {
			if !strings.Contains(text, word) {
				return false
			}
		}
		return true
	}
}
