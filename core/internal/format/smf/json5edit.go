package smf

// This file changes one member of a JSON5 object, and leaves every other character as it was.
// The text must be known to be valid.

import (
	"encoding/json"
	"strings"
)

// withMember sets the value at a path of keys in the object that text begins with. A member that is absent is added.
func withMember(text string, value any, key string, inner ...string) string {
	start, end, found := findMember(text, key)
	if found && len(inner) > 0 && text[start] == '{' {
		return text[:start] + withMember(text[start:end], value, inner[0], inner[1:]...) + text[end:]
	}
	written := compactJSON(value)
	if len(inner) > 0 {
		written = withMember("{}", value, inner[0], inner[1:]...)
	}
	if found {
		return text[:start] + written + text[end:]
	}
	// A new member goes first, where it needs no comma before it, and is indented as the one that it displaces.
	inside := afterSpace(text)[1:]
	indent := inside[:len(inside)-len(strings.TrimLeftFunc(inside, isJSON5Space))]
	member := indent + compactJSON(key) + ": " + written
	if !strings.HasPrefix(afterSpace(inside), "}") {
		member += ","
	}
	return text[:len(text)-len(inside)] + member + inside
}

func compactJSON(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // Only strings and lists of them are given.
	return strings.TrimSpace(out.String())
}

// findMember gives the place of a member's value. Of two with one key, the later counts.
func findMember(text, key string) (start, end int, found bool) {
	rest := afterSpace(afterSpace(text)[1:])
	for rest[0] != '}' {
		afterKey := afterToken(rest)
		value := afterSpace(afterSpace(afterKey)[1:])
		after := afterValue(value)
		var named map[string]int
		_ = decodeJSON5("{"+rest[:len(rest)-len(afterKey)]+":0}", &named) // The whole text has been decoded.
		if _, isIt := named[key]; isIt {
			start, end, found = len(text)-len(value), len(text)-len(after), true
		}
		rest = afterSpace(strings.TrimPrefix(afterSpace(after), ","))
	}
	return start, end, found
}

// afterValue returns text without the value that it begins with.
func afterValue(text string) string {
	for depth := 0; ; text = afterSpace(text) {
		switch text[0] {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		text = afterToken(text)
		if depth == 0 {
			return text
		}
	}
}

// afterToken returns text without the string, word or punctuation mark that it begins with.
func afterToken(text string) string {
	word := len(text) - len(strings.TrimLeftFunc(text, isInWord))
	return text[max(1, word, len(json5String.FindString(text))):]
}
