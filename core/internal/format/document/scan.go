package document

import (
	"bytes"
	"encoding/json"
	"iter"
	"strconv"
)

// members yields the names and values of a valid JSON object or array, in the file's order and
// without copying, which encoding/json cannot do. An array's names are [0], [1] and so on.
func members(value []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		if !isContainer(value) {
			return
		}
		rest := skipGap(value[1:])
		for i := 0; len(rest) > 1; i++ {
			var name string
			if value[0] == '{' {
				length := valueLength(rest)
				name = plain(rest[:length])
				rest = skipGap(rest[length:])
			} else {
				name = "[" + strconv.Itoa(i) + "]"
			}
			length := valueLength(rest)
			if !yield(name, rest[:length]) {
				return
			}
			rest = skipGap(rest[length:])
		}
	}
}

func isContainer(value []byte) bool { return value[0] == '{' || value[0] == '[' }

func isEmpty(container []byte) bool { return len(skipGap(container[1:])) == 1 }

func isGap(c byte) bool { return c <= ' ' || c == ',' || c == ':' }

func skipGap(data []byte) []byte {
	for len(data) > 0 && isGap(data[0]) {
		data = data[1:]
	}
	return data
}

func valueLength(data []byte) int {
	depth := 0
	for at := 0; at < len(data); at++ {
		switch data[at] {
		case '"':
			for at++; data[at] != '"'; at++ {
				if data[at] == '\\' {
					at++
				}
			}
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		if next := at + 1; depth == 0 &&
			(next == len(data) || isGap(data[next]) || data[next] == '}' || data[next] == ']') {
			return next
		}
	}
	return len(data)
}

// plain is a string without its quotes and escapes, or any other value as it is written.
func plain(value []byte) string {
	if value[0] != '"' {
		return string(value)
	}
	if !bytes.Contains(value, []byte(`\`)) {
		return string(value[1 : len(value)-1])
	}
	var text string
	_ = json.Unmarshal(value, &text) // the whole document was valid
	return text
}

func joinPath(path, name string) string {
	if path == "" || name != "" && name[0] == '[' {
		return path + name
	}
	return path + "." + name
}

// item is what tells a member of a list from its fellows, wherever it moves to.
type item struct{ id, title string }

// itemOf knows the repository's items, and the unlockables. The ID is "" for anything else.
func itemOf(value []byte) (it item) {
	titleRank := 0
	for name, member := range members(value) {
		if member[0] != '"' {
			continue
		}
		if name == "ID_" || name == "Id" && it.id == "" {
			it.id = plain(member)
		}
		if rank := titleRanks[name]; rank > titleRank && len(member) > len(`""`) {
			it.title = plain(member)
			titleRank = rank
		}
	}
	return it
}

var titleRanks = map[string]int{"Name": 1, "Title": 2, "CommonName": 3}
