package jsontree

// This file checks JSON. It accepts exactly what encoding/json does, up to [MaxDepth], and is several times as fast.
// It only says yes or no: encoding/json words the errors.
//
// Each function takes the offset at which something should begin, and returns the offset just after it, or invalid.

import "encoding/hex"

const invalid = -1

func isValid(data []byte) bool {
	end := afterValue(data, afterSpace(data, 0), 0)
	return end != invalid && afterSpace(data, end) == len(data)
}

// byteAt is 0 past the end and at the offset invalid. JSON allows that byte nowhere, so a failure is passed on.
func byteAt(data []byte, at int) byte {
	if uint(at) < uint(len(data)) {
		return data[at]
	}
	return 0
}

func afterSpace(data []byte, at int) int {
	for at < len(data) && data[at] <= ' ' &&
		(data[at] == '\t' || data[at] == ' ' || data[at] == '\n' || data[at] == '\r') {
		at++
	}
	return at
}

func afterValue(data []byte, at, depth int) int {
	switch byteAt(data, at) {
	case '"':
		return afterString(data, at)
	case '{':
		return afterContainer(data, at, depth+1, '}')
	case '[':
		return afterContainer(data, at, depth+1, ']')
	case 't':
		return afterWord(data, at, "true")
	case 'f':
		return afterWord(data, at, "false")
	case 'n':
		return afterWord(data, at, "null")
	}
	return afterNumber(data, at)
}

func afterContainer(data []byte, at, depth int, closing byte) int {
	if depth > MaxDepth {
		return invalid
	}
	at = afterSpace(data, at+1)
	if byteAt(data, at) == closing {
		return at + 1
	}
	for {
		if closing == '}' {
			at = afterName(data, at)
		}
		at = afterValue(data, at, depth)
		if at == invalid {
			return invalid
		}
		at = afterSpace(data, at)
		switch byteAt(data, at) {
		case closing:
			return at + 1
		case ',':
			at = afterSpace(data, at+1)
		default:
			return invalid
		}
	}
}

// afterName also passes the colon, and the space around it.
func afterName(data []byte, at int) int {
	if byteAt(data, at) != '"' {
		return invalid
	}
	at = afterString(data, at)
	if at == invalid {
		return invalid
	}
	at = afterSpace(data, at)
	if byteAt(data, at) != ':' {
		return invalid
	}
	return afterSpace(data, at+1)
}

func afterString(data []byte, at int) int {
	for at++; at < len(data) && data[at] >= ' '; at++ {
		switch data[at] {
		case '"':
			return at + 1
		case '\\':
			at++
			if !isEscape(data[at:]) {
				return invalid
			}
		}
	}
	return invalid
}

// isEscape reports whether a text may follow a backslash.
func isEscape(text []byte) bool {
	switch byteAt(text, 0) {
	case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
		return true
	case 'u':
		_, err := hex.Decode(make([]byte, 2), text[1:min(5, len(text))])
		return len(text) >= 5 && err == nil
	}
	return false
}

func afterWord(data []byte, at int, word string) int {
	if end := at + len(word); end <= len(data) && string(data[at:end]) == word {
		return end
	}
	return invalid
}

func afterNumber(data []byte, at int) int {
	if byteAt(data, at) == '-' {
		at++
	}
	if byteAt(data, at) == '0' {
		at++
	} else {
		at = afterDigits(data, at)
	}
	if byteAt(data, at) == '.' {
		at = afterDigits(data, at+1)
	}
	if c := byteAt(data, at); c == 'e' || c == 'E' {
		if sign := byteAt(data, at+1); sign == '+' || sign == '-' {
			at++
		}
		at = afterDigits(data, at+1)
	}
	return at
}

// afterDigits needs at least one.
func afterDigits(data []byte, at int) int {
	end := at
	for c := byteAt(data, end); '0' <= c && c <= '9'; c = byteAt(data, end) {
		end++
	}
	if end == at {
		return invalid
	}
	return end
}
