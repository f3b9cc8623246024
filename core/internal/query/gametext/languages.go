package gametext

import (
	"cmp"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
)

// English is the language that most translations start from, and replace.
const English = "en"

var (
	codes = strings.Fields("en fr it de es mx br pl ru uk tr cn tc jp ko kr xx")
	names = strings.Split("English,French,Italian,German,Spanish,Mexican Spanish,Brazilian "+
		"Portuguese,Polish,Russian,Ukrainian,Turkish,Simplified Chinese,Traditional "+
		"Chinese,Japanese,Korean,Korean,placeholder", ",")
)

// LanguageName is a slot's code in words, or else the code.
func LanguageName(code string) string {
	if at := slices.Index(codes, code); at >= 0 {
		return names[at]
	}
	return code
}

func byUsualOrder(a, b string) int {
	// As a uint, an unknown code's -1 comes last.
	return cmp.Or(cmp.Compare(uint(slices.Index(codes, a)), uint(slices.Index(codes, b))), cmp.Compare(a, b))
}

// Language takes a code or a name in any letter case, and refuses one that no resource has a slot for.
func (t *Text) Language(typed string) (string, error) {
	for _, r := range t.Resources {
		for _, code := range r.Languages {
			if strings.EqualFold(typed, code) || strings.EqualFold(typed, LanguageName(code)) {
				return code, nil
			}
		}
	}
	if len(t.Languages) == 0 {
		return strings.ToLower(typed), nil
	}
	return "", fault.New(fault.ErrUsage, "Choose the one to replace: "+strings.Join(t.Languages, ", ")+".",
		"the game has no language called %q", typed)
}
