package contents

import (
	"fmt"
	"slices"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/format/codec"
)

// referenceChanges lists the references that were added, removed or given another flag, and then those that moved.
// A move is a change, because a resource's data names each reference by its index in the list.
func referenceChanges(older, newer rpkg.References) (changes []codec.Change) {
	before, after := slices.Collect(older.All()), slices.Collect(newer.All())
	sameFlag := func(at codec.Matched) bool {
		if older.Form() == newer.Form() {
			return before[at.Old].Flag == after[at.New].Flag
		}
		// The two forms of the list spell the same kind with different flags.
		return older.Form().KindOf(before[at.Old]) == newer.Form().KindOf(after[at.New])
	}
	var moved []codec.Matched
	for _, at := range codec.Match(before, after, func(r rpkg.Reference) string { return r.ID.String() }) {
		if at.Old >= 0 && at.New >= 0 && sameFlag(at) {
			if at.Old != at.New {
				moved = append(moved, at)
			}
			continue
		}
		c := codec.Change{Where: "Reference"}
		c.Old, c.OldText = describeReference(older.Form(), before, at.Old)
		c.New, c.NewText = describeReference(newer.Form(), after, at.New)
		changes = append(changes, c)
	}
	return append(changes, moves(after, moved)...)
}

// describeReference gives one side of a change, which is nil for an index of -1.
func describeReference(form rpkg.Form, list []rpkg.Reference, index int) (any, *string) {
	if index < 0 {
		return nil, nil
	}
	r := list[index]
	text := fmt.Sprintf("%s at index %d, flag %02X (%s)", r.ID, index, r.Flag, form.KindOf(r))
	return text, &text
}

// moves makes one change of neighbours that moved together, since adding one reference moves all those after it.
func moves(newer []rpkg.Reference, moved []codec.Matched) (changes []codec.Change) {
	for len(moved) > 0 {
		first, count := moved[0], 1
		for count < len(moved) && moved[count] == (codec.Matched{Old: first.Old + count, New: first.New + count}) {
			count++
		}
		place := func(index int) string {
			id := newer[first.New].ID
			if count == 1 {
				return fmt.Sprintf("%s at index %d", id, index)
			}
			return fmt.Sprintf("%d references, starting with %s, are numbers %d to %d in the list",
				count, id, index, index+count-1)
		}
		changes = append(changes, codec.Changed("Order of references", place(first.Old), place(first.New)))
		moved = moved[count:]
	}
	return changes
}
