package jsontree

// This file walks valid JSON in the file's order and without copying, which encoding/json cannot do.

import (
	"bytes"
	"encoding/json"
	"iter"
	"strconv"
)

// scan yields the items of a valid container, each after its name in quotes. A list's items have no names.
func scan(container []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(name, item []byte) bool) {
		if !IsContainer(container) {
			return
		}
		for rest := skipGap(container[1:]); len(rest) > 1; {
			var name []byte
			if container[0] == '{' {
				name = rest[:valueLength(rest)]
				rest = skipGap(rest[len(name):])
			}
			length := valueLength(rest)
			if !yield(name, rest[:length:length]) {
				return
			}
			rest = skipGap(rest[length:])
		}
	}
}

// Scan yields the names and values of a valid object or list. A list's names are [0], [1] and so on.
func Scan(container []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		index := 0
		for quoted, item := range scan(container) {
			var name string
			if quoted != nil {
				name = Plain(quoted)
			} else {
				name = "[" + strconv.Itoa(index) + "]"
			}
			if !yield(name, item) {
				return
			}
			index++
		}
	}
}

// IsContainer reports whether valid JSON is an object or a list.
func IsContainer(value []byte) bool { return value[0] == '{' || value[0] == '[' }

// IsEmpty reports whether a valid container has nothing in it.
func IsEmpty(container []byte) bool { return len(skipGap(container[1:])) == 1 }

// Plain is a string without its quotes and escapes, or any other value as it is written.
func Plain(value []byte) string {
	if value[0] != '"' {
		return string(value)
	}
	if bytes.IndexByte(value, '\\') < 0 {
		return string(value[1 : len(value)-1])
	}
	var text string
	_ = json.Unmarshal(value, &text) // It is valid.
	return text
}

// isNamed compares without copying, unless the name in quotes has an escape.
func isNamed(quoted []byte, name string) bool {
	if bytes.IndexByte(quoted, '\\') >= 0 {
		return Plain(quoted) == name
	}
	return string(quoted[1:len(quoted)-1]) == name
}

func isGap(c byte) bool { return c <= ' ' || c == ',' || c == ':' }

func skipGap(data []byte) []byte {
	for len(data) > 0 && isGap(data[0]) {
		data = data[1:]
	}
	return data
}

// endOfString returns the offset of the quote that closes the string which opens at an offset.
func endOfString(data []byte, at int) int {
	for at++; data[at] != '"'; at++ {
		if data[at] == '\\' {
			at++
		}
	}
	return at
}

func valueLength(data []byte) int {
	switch {
	case data[0] == '"':
		return endOfString(data, 0) + 1
	case !IsContainer(data):
		length := 1
		for length < len(data) && !isGap(data[length]) && data[length] != '}' && data[length] != ']' {
			length++
		}
		return length
	}
	for at, depth := 0, 0; ; at++ {
		switch data[at] {
		case '"':
			at = endOfString(data, at)
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth == 0 {
				return at + 1
			}
		}
	}
}

// tooDeepAt returns the offset at which valid JSON is nested deeper than a limit, or -1.
func tooDeepAt(data []byte, limit int) int {
	for at, depth := 0, 0; at < len(data); at++ {
		switch data[at] {
		case '"':
			at = endOfString(data, at)
		case '{', '[':
			depth++
			if depth > limit {
				return at
			}
		case '}', ']':
			depth--
		}
	}
	return -1
}
