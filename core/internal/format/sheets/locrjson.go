package sheets

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/text"
)

// readLOCRJSON reads one string table in all its languages, as HMLanguages or an older RPKG Tool writes it.
func readLOCRJSON(name string, data []byte) ([]Row, error) {
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) {
		return readRPKGTool(name, data)
	}
	var file struct {
		Hash      string
		Languages map[string]map[string]string
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, notJSON(data, err)
	}
	if file.Hash == "" || file.Languages == nil {
		return nil,
			fault.New(fault.ErrFormat, "Convert the LOCR again with HMLanguages.", `it has no "hash" and "languages"`)
	}
	id, isID := rrid.Parse(file.Hash)
	if !isID {
		id = rrid.Hash(file.Hash, 0)
	}
	var rows []Row
	for _, language := range slices.Sorted(maps.Keys(file.Languages)) {
		for _, member := range slices.Sorted(maps.Keys(file.Languages[language])) {
			rows = append(rows, locrRow(id, text.MemberKey(member), language, file.Languages[language][member]))
		}
	}
	return rows, nil
}

func readRPKGTool(name string, data []byte) (rows []Row, err error) {
	var slots [][]struct {
		Language, String string
		// StringHash is often negative.
		StringHash *int64
	}
	if err := json.Unmarshal(data, &slots); err != nil {
		return nil, notJSON(data, err)
	}
	stem, _, _ := strings.Cut(path.Base(name), ".")
	id, named := rrid.Parse(stem)
	if !named {
		return nil, fault.New(fault.ErrFormat, "Name it by its RRID, as in 00962CB9FEA57C86.LOCR.JSON.",
			"its name does not say which resource it is")
	}
	for _, slot := range slots {
		for _, item := range slot {
			if item.StringHash != nil {
				rows = append(rows,
					locrRow(id, uint32(*item.StringHash), strings.ToLower(slot[0].Language), item.String))
			}
		}
	}
	return rows, nil
}

func locrRow(id rrid.ID, key uint32, language, translation string) Row {
	within := labels.KeyText(key)
	return Row{
		Key: id.String() + ":" + within, Translation: translation, NoSource: true, Language: language,
		Place: "key " + within,
	}
}

func notJSON(data []byte, err error) error {
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		return fault.New(fault.ErrDamaged, "Look there for a missing comma or quotation mark.",
			"line %d is not JSON", jsontree.LineOf(data, syntax))
	}
	return fault.New(fault.ErrFormat, "Convert the LOCR again with HMLanguages or RPKG Tool.",
		"it is JSON, but it is not a string table")
}
