// Package typetable knows the types of the values inside entities. The plain ones, such as numbers and vectors, are the
// same in every version of the game. Enums and other structs are not, so they come from a table that the user supplies:
// ZHMTypes.json, which ZHMTools dumps from the running game. Nothing is guessed without it.
package typetable

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"sync"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/savedtext"
)

// MaxSize is some thirty times the size of the real table.
const MaxSize = 32 << 20

// WhereToGet tells the user where to get the table.
const WhereToGet = "Get ZHMTypes.json for your game from the glacier-bin1 repository, or dump it with ZHMTools. " +
	"Drop it on the page, or give it after --names."

// ErrNeeded is the kind of every error that the table would cure.
var ErrNeeded = errors.New("the type table is needed")

// Table is one version of a game's enums and structs. The nil table knows only the plain types.
// It is safe for concurrent use.
type Table struct {
	// Name is the name of the file that it was read from.
	Name string

	enums   map[string]*enum
	structs map[string]structure
	// shapes caches the results of [Table.Shape] by the type's name, including nil results.
	shapes sync.Map
}

type enum struct {
	Name   string
	Size   int
	Values []struct {
		Name  string
		Value int64
	}
}

type structure struct {
	Name            string
	Size, Alignment int
	Fields          []struct {
		Name, Type string
		Offset     int
	}
}

// Sniff reports whether a file that begins with head is a type table. It does without package regexp, which would be
// linked into the hasher's module with it.
func Sniff(head []byte) bool {
	rest, isObject := bytes.CutPrefix(bytes.TrimSpace(savedtext.Unicode(head)), []byte("{"))
	key, rest, _ := bytes.Cut(rest, []byte(":"))
	name := string(bytes.TrimSpace(key))
	return isObject && (name == `"enums"` || name == `"structs"`) && bytes.HasPrefix(bytes.TrimSpace(rest), []byte("["))
}

// ReadFile reads a table.
func ReadFile(folder fs.FS, name string) (*Table, error) {
	data, err := filetree.ReadAll(folder, name, MaxSize)
	if err != nil {
		return nil, err
	}
	data, err = savedtext.Read(data)
	if err != nil {
		return nil, err
	}
	return Parse(path.Base(name), data)
}

// Parse reads the text of a table. name is the name of its file, which errors about missing types mention.
func Parse(name string, data []byte) (*Table, error) {
	var file struct {
		Enums   []*enum
		Structs []structure
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, jsontree.Explain(data, err)
	}
	t := &Table{Name: name, enums: map[string]*enum{}, structs: map[string]structure{}}
	for _, e := range file.Enums {
		if e != nil && (e.Size == 1 || e.Size == 2 || e.Size == 4) {
			t.enums[e.Name] = e
		}
	}
	for _, s := range file.Structs {
		t.structs[s.Name] = s
	}
	if t.Len() == 0 {
		return nil, fault.New(fault.ErrDamaged, WhereToGet, "it is a type table that lists no types")
	}
	return t, nil
}

// Len counts the table's own types.
func (t *Table) Len() int {
	if t == nil {
		return 0
	}
	return len(t.enums) + len(t.structs)
}

// Label is the name of one of an enum's numbers, or "".
func (t *Table) Label(enumName string, number int64) string {
	if t == nil || t.enums[enumName] == nil {
		return ""
	}
	return t.enums[enumName].label(number)
}

// Labels lists an enum's labels in the table's order.
func (t *Table) Labels(enumName string) (labels []string) {
	if t == nil || t.enums[enumName] == nil {
		return nil
	}
	for _, value := range t.enums[enumName].Values {
		labels = append(labels, value.Name)
	}
	return labels
}

// Number is the inverse of [Table.Label].
func (t *Table) Number(enumName, label string) (int64, bool) {
	if t == nil || t.enums[enumName] == nil {
		return 0, false
	}
	return t.enums[enumName].number(label)
}

func (e *enum) label(number int64) string {
	// The table may give a number with the top bit set as positive or as negative.
	mask := int64(1)<<(8*e.Size) - 1
	for _, v := range e.Values {
		if v.Value&mask == number&mask {
			return v.Name
		}
	}
	return ""
}

func (e *enum) number(label string) (int64, bool) {
	for _, v := range e.Values {
		if v.Name == label {
			return v.Value, true
		}
	}
	return 0, false
}

// Lacks says why a type has no shape: there is no table, or the table does not have it.
func (t *Table) Lacks(typeName string) error {
	if t == nil {
		return fault.New(ErrNeeded, WhereToGet, "the type table is needed for values of the type %.80s", typeName)
	}
	return fault.New(ErrNotInTable, OtherVersion, "%s does not describe the type %.80s", t.Name, typeName)
}

// ErrNotInTable is the kind of an error about a type or a label that the table lacks.
var ErrNotInTable = fmt.Errorf("not in the type table: %w", fault.ErrUnsupported)

// OtherVersion is the fix for [ErrNotInTable].
const OtherVersion = "Updates change the game's types. Use the type table of your game's version, or tell the " +
	"mod's author."
