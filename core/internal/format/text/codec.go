package text

import (
	"cmp"
	"context"
	"slices"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/words"
)

// Codec shows and edits tables. LineCodec shows the one string of a table that a LINE stands for.
var (
	Codec = codec.Codec{
		Matches: codec.OfTypes(Types...), Read: readTable, Operations: []string{SetText}, Apply: applyEdits,
		Places: placeRules,
	}
	LineCodec = codec.Codec{Matches: codec.OfTypes("LINE"), Read: readLine}
)

// Of reads a resource's table.
func Of(r codec.Resource) (*Table, error) {
	data, err := r.Bytes()
	if err != nil {
		return nil, err
	}
	return Read(r.Type, data, r.FirstLight())
}

func readTable(_ context.Context, r codec.Resource) (codec.Contents, error) {
	t, err := Of(r)
	if err != nil {
		return codec.Contents{}, err
	}
	contents := t.contents(r)
	if r.Type == "LOCR" {
		contents.Files = []codec.File{{Suffix: ".locr.json", Label: "JSON", Write: t.hmLanguages(r)}}
	}
	return contents, nil
}

func readLine(_ context.Context, r codec.Resource) (codec.Contents, error) {
	// A LINE is a key and a NUL. It may be padded to eight bytes.
	if r.Size < 4 || r.Size > 8 {
		return codec.Contents{}, codec.Unreadable("it has %s, but a LINE should have five", words.Count(r.Size, "byte"))
	}
	data, err := r.Head(4)
	if err != nil {
		return codec.Contents{}, err
	}
	key := uint32((&codec.Cursor{Data: data}).U32())
	t := &Table{Type: "LOCR", Languages: []string{}}
	if table, found := r.Referred(0); found && table.Type == "LOCR" {
		t, err = Of(table)
	}
	if err != nil {
		return codec.Contents{}, err
	}
	t.Lines = slices.DeleteFunc(t.Lines, func(line Line) bool { return line.Key != key })
	contents := t.contents(r)
	contents.Hint = r.Label(key)
	if len(t.Lines) == 0 {
		contents.Summary = "The key of a string"
		contents.Note = "It stands for the string " + cmp.Or(contents.Hint, KeyText("LOCR", key)) +
			", which is not in any open string table that it refers to."
	}
	return contents, nil
}

// ByKey groups the lines, in the order that the keys are first met.
func (t *Table) ByKey() (groups [][]Line) {
	place := map[uint32]int{}
	for _, line := range t.Lines {
		at, seen := place[line.Key]
		if !seen {
			at = len(groups)
			place[line.Key] = at
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], line)
	}
	return groups
}

func (t *Table) contents(r codec.Resource) codec.Contents {
	groups := t.ByKey()
	outline := &codec.Outline{Nodes: make([]codec.Node, len(groups))}
	for i, lines := range groups {
		outline.Nodes[i] = codec.Node{
			Key: KeyText(t.Type, lines[0].Key), Label: t.label(lines[0], r.Label), Note: t.preferred(lines),
		}
	}
	outline.Fields = func(node int) (fields []codec.Field) {
		for _, line := range groups[node] {
			if line.Text != "" {
				fields = append(fields, codec.TextField(t.Languages[line.Slot], line.Text))
			}
		}
		return fields
	}
	complete := func(v *codec.View) {
		v.Strings = make([]codec.String, len(groups))
		for i, lines := range groups {
			v.Strings[i] = codec.String{
				Key: outline.Nodes[i].Key, Name: r.Label(lines[0].Tag), Text: map[string]string{},
			}
			for _, line := range lines {
				v.Strings[i].Text[t.Languages[line.Slot]] = line.Text
			}
		}
	}
	summary := words.Count(len(groups), "string") + " in " + words.Count(t.languagesUsed(), "language")
	return codec.Contents{
		View: codec.View{Kind: codec.Strings, Summary: summary, Languages: t.Languages}, Outline: outline,
		Complete: complete,
	}
}

func (t *Table) label(line Line, name func(uint32) string) string {
	switch t.Type {
	case "LOCR":
		return cmp.Or(name(line.Tag), KeyText(t.Type, line.Key))
	case "DLGE":
		return "Line " + KeyText(t.Type, line.Key)
	}
	return "Subtitles"
}

// preferred is the English text, or else the first that there is.
func (t *Table) preferred(lines []Line) (text string) {
	for _, line := range lines {
		if text == "" || line.Text != "" && t.Languages[line.Slot] == "en" {
			text = line.Text
		}
	}
	return text
}

func (t *Table) languagesUsed() int {
	used := map[int]bool{}
	for _, line := range t.Lines {
		if line.Text != "" {
			used[line.Slot] = true
		}
	}
	return len(used)
}
