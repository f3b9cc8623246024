package text

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/codec"
)

// SetText is the operation that gives one string another text in one language.
const SetText = "set-text"

// Place spells where a string is: its language, a slash, and its key in decimal.
func Place(language string, key uint32) string {
	return language + "/" + strconv.FormatUint(uint64(key), 10)
}

// SplitPlace is the inverse of [Place].
func SplitPlace(place string) (language string, key uint32, valid bool) {
	language, digits, _ := strings.Cut(place, "/")
	number, err := strconv.ParseUint(digits, 10, 32)
	return language, uint32(number), err == nil
}

func applyEdits(r codec.Resource, edits []codec.Edit) (applied codec.Applied, err error) {
	t, err := Of(r)
	if err != nil {
		return applied, err
	}
	bySlot := map[int]map[uint32]string{}
	for i, e := range edits {
		language, key, valid := SplitPlace(e.Place)
		slot := slices.Index(t.Languages, language)
		if !valid || slot < 0 || !t.canHold(key) {
			applied.Fail(i, fault.New(fault.ErrUsage, "Remove the edit.", "it has no string %s", e.Place))
			continue
		}
		if bySlot[slot] == nil {
			bySlot[slot] = map[uint32]string{}
		}
		bySlot[slot][key] = e.Value
	}
	applied.Data = t.data
	for i, slot := range slices.Sorted(maps.Keys(bySlot)) {
		// Writing one language moves the strings of the others.
		if i > 0 {
			if err := t.Read(r.Type, applied.Data, r.FirstLight()); err != nil {
				return applied, err
			}
		}
		applied.Data = t.With(slot, bySlot[slot])
	}
	return applied, nil
}

// canHold reports whether a key can be given a text. Only a string table can gain a key.
func (t *Table) canHold(key uint32) bool {
	return t.Type == "LOCR" || slices.ContainsFunc(t.Lines, func(line Line) bool { return line.Key == key })
}
