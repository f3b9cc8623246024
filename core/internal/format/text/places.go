package text

// This file lets a table be compared with other mods' work, string by string.

import (
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
)

// placeholders is the slot that no player reads. Tools fill it from the English one.
const placeholders = "xx"

var placeRules = &codec.PlaceRules{Writes: writesOf, Open: openTree}

func writesOf(e codec.Edit) []codec.Write {
	language, key, valid := SplitPlace(e.Place)
	if !valid || language == placeholders {
		return nil
	}
	w := codec.Write{Place: []string{KeyText("LOCR", key), language}, Value: jsontree.NewString(e.Value)}
	describe(&w)
	return []codec.Write{w}
}

func describe(w *codec.Write) {
	w.Label, w.Key = "the string "+w.Place[0], w.Place[0]
	if len(w.Place) > 1 {
		w.Label, w.Key = "the "+w.Place[1]+" text of "+w.Label, w.Place[1]+"/"+w.Key
	}
}

// openTree has each key's texts by their languages. An empty text is as good as none.
func openTree(r codec.Resource) (codec.Tree, error) {
	t, err := Of(r)
	if err != nil {
		return nil, err
	}
	root, tags := jsontree.NewObject(), map[string]uint32{}
	for _, line := range t.Lines {
		if language := t.Languages[line.Slot]; line.Text != "" && language != placeholders {
			key := KeyText("LOCR", line.Key)
			root.Within(key, jsontree.Object).Set(language, jsontree.NewString(line.Text))
			tags[key] = line.Tag
		}
	}
	name := func(place []string) string {
		if len(place) == 0 || root.Get(place[0]) == nil {
			return ""
		}
		return r.Label(tags[place[0]])
	}
	return codec.JSONTree{Root: root, Describe: describe, CaptionOf: name}, nil
}
