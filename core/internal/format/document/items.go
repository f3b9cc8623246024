package document

import (
	"bytes"

	"github.com/packice/packice/core/glacier/bulk"
	"github.com/packice/packice/core/internal/base/jsontree"
)

func joinPath(path, name string) string {
	if path == "" || name != "" && name[0] == '[' {
		return path + name
	}
	return path + "." + name
}

// item identifies a member of a list, so that it can be recognised after it has moved.
type item struct{ id, title string }

// itemOf returns the ID and title of an item in the repository or among the unlockables. The ID is "" for anything
// else.
func itemOf(value []byte) (it item) {
	titleRank := 0
	for name, member := range jsontree.Scan(value) {
		if member[0] != '"' {
			continue
		}
		if name == "ID_" || name == "Id" && it.id == "" {
			it.id = jsontree.Plain(member)
		}
		if rank := titleRanks[name]; rank > titleRank && len(member) > len(`""`) {
			it.title = jsontree.Plain(member)
			titleRank = rank
		}
	}
	return it
}

var titleRanks = map[string]int{"Name": 1, "Title": 2, "CommonName": 3}

// ItemIDs lists the IDs of the repository's items, without parsing it.
func ItemIDs(repository []byte) (ids []string) {
	name := []byte(`"ID_"`)
	for at := bulk.Index(repository, name); at >= 0; at = bulk.Index(repository, name) {
		repository = repository[at+len(name):]
		value, isText := bytes.CutPrefix(bytes.TrimLeft(repository, " \t\r\n:"), []byte{'"'})
		if id, _, ends := bytes.Cut(value, []byte{'"'}); isText && ends {
			ids = append(ids, string(id))
		}
	}
	return ids
}
