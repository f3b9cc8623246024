package build

// This file finds the smallest edits of the repository, the unlockables and any other JSON.

import (
	"context"
	"slices"
	"strconv"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game/deploy"
)

// mergedKinds names the file that merges items into a resource.
var mergedKinds = map[rrid.ID]string{smf.Repository: "repository.json", smf.Unlockables: "unlockables.json"}

// jsonChange is one operation of RFC 6902: add, replace or remove.
type jsonChange struct {
	operation string
	place     []string
	value     *jsontree.Value
	// appends is true if it adds an item to the end of the list at its place.
	appends bool
}

func (c jsonChange) asPatch() *jsontree.Value {
	if c.appends {
		return gamejson.PatchOperation(c.operation, append(slices.Clip(c.place), "-"), c.value)
	}
	return gamejson.PatchOperation(c.operation, c.place, c.value)
}

func (c jsonChange) key() string { return c.asPatch().Key() }

// jsonDiffer lists what turns one value into another. Unlike [gamejson.EditsTo], it never inserts or removes a list's
// item by its position, which would go wrong as soon as another mod changed the list.
type jsonDiffer struct {
	// entersLists is false where the changes are to be merged, since a merge cannot name a list's item.
	entersLists bool
	changes     []jsonChange
}

// add finds the changes for one place that differs.
func (d *jsonDiffer) add(place []string, before, after *jsontree.Value) {
	areLists := before.Kind() == jsontree.List && after.Kind() == jsontree.List
	switch {
	case before == nil:
		d.changes = append(d.changes, jsonChange{operation: "add", place: place, value: after})
	case after == nil:
		d.changes = append(d.changes, jsonChange{operation: "remove", place: place})
	case areLists && before.Len() < after.Len() &&
		slices.EqualFunc(before.Items(), after.Items()[:before.Len()], jsontree.Equal):
		for _, item := range after.Items()[before.Len():] {
			d.changes = append(d.changes, jsonChange{"add", place, item, true})
		}
	case areLists && d.entersLists && before.Len() == after.Len():
		for i, item := range after.Items() {
			gamejson.EachDifference(append(slices.Clip(place), strconv.Itoa(i)), before.Item(i), item, d.add)
		}
	default:
		d.changes = append(d.changes, jsonChange{operation: "replace", place: place, value: after})
	}
}

// jsonChanges reports false if either is not JSON, or if nothing of the first is left in the second.
func jsonChanges(before, after codec.Resource, entersLists bool) ([]jsonChange, bool) {
	older, olderErr := gamejson.Codec.Places.Open(before)
	newer, newerErr := gamejson.Codec.Places.Open(after)
	if olderErr != nil || newerErr != nil {
		return nil, false
	}
	d := jsonDiffer{entersLists: entersLists}
	gamejson.EachDifference(nil, older.At(nil), newer.At(nil), d.add)
	return d.changes, !slices.ContainsFunc(d.changes, func(c jsonChange) bool { return c.place == nil && !c.appends })
}

// withoutTheirItems takes out of each list that is set whole the items that other mods have added to the game's list.
// It reports whether there were any.
func withoutTheirItems(all []jsonChange, game, theirs codec.Resource, entersLists bool) ([]jsonChange, bool) {
	gameTree, gameErr := gamejson.Codec.Places.Open(game)
	theirTree, theirErr := gamejson.Codec.Places.Open(theirs)
	if gameErr != nil || theirErr != nil {
		return all, false
	}
	less := func(a, b []*jsontree.Value) []*jsontree.Value {
		return without(slices.Clone(a), b, (*jsontree.Value).Key)
	}
	d, hadAny := jsonDiffer{entersLists: entersLists}, false
	for _, c := range all {
		gameList, theirList := gameTree.At(c.place), theirTree.At(c.place)
		added := less(theirList.Items(), gameList.Items())
		// If they have taken items out too, the list may be one value, such as a colour, and stays as it was set.
		onlyAdded := gameList.Kind() == jsontree.List && theirList.Len()-len(added) == gameList.Len()
		own := less(c.value.Items(), added)
		if c.operation == "replace" && onlyAdded && len(own) < len(c.value.Items()) {
			d.add(c.place, gameList, jsontree.NewList(own...))
			hadAny = true
		} else {
			d.changes = append(d.changes, c)
		}
	}
	return d.changes, hadAny
}

// jsonEdits is some changes as the framework takes them: items to merge, and a patch of the rest.
type jsonEdits struct{ merged, patch *jsontree.Value }

func splitJSON(changes []jsonChange, merges bool) jsonEdits {
	e := jsonEdits{jsontree.NewObject(), jsontree.NewList()}
	for _, c := range changes {
		if !merges || c.appends || c.value == nil {
			e.patch.Add(c.asPatch())
			continue
		}
		object, last := e.merged, len(c.place)-1
		for _, name := range c.place[:last] {
			object = object.Within(name, jsontree.Object)
		}
		object.Set(c.place[last], c.value)
	}
	return e
}

// reproduce reports whether the edits turn before into after, with all its references. They cannot if the user has set
// the references by hand, or has removed an item's ID.
func (e jsonEdits) reproduce(before, after codec.Resource) bool {
	var edits []codec.Edit
	if e.merged.Len() > 0 {
		edits = append(edits, codec.Edit{Operation: gamejson.MergeItems, Value: e.merged.String()})
	}
	for _, operation := range e.patch.Items() {
		edits = append(edits, codec.Edit{Operation: gamejson.PatchJSON, Value: operation.String()})
	}
	applied, err := gamejson.Codec.Apply(before, edits)
	if err != nil || len(applied.Failed) > 0 {
		return false
	}
	references := before.References
	if applied.References != nil {
		references = *applied.References
	}
	rest, ok := jsonChanges(codec.Of(after.ID, after.Type, applied.Data), after, false)
	return ok && len(rest) == 0 && hasAll(after.References, before.References) &&
		hasAll(references, after.References)
}

func hasAll(references, wanted rpkg.References) bool {
	has := map[rrid.ID]bool{}
	for r := range references.All() {
		has[r.ID] = true
	}
	for r := range wanted.All() {
		if !has[r.ID] {
			return false
		}
	}
	return true
}

func (w *modWriter) addJSON(_ context.Context, c change) error {
	start, inGame := c.startOf(c.ID)
	if !inGame {
		return nil
	}
	result, _ := c.resultOf(c.ID)
	before, after := w.resource(start), w.resource(result)
	// The framework merges items in chunk0, wherever their file lies.
	merges := mergedKinds[c.ID] != "" && c.chunk == firstChunk
	changes, ok := jsonChanges(before, after, !merges)
	if !ok || before.Type != after.Type {
		return nil
	}
	theirs, hasTheirs, err := w.otherModsCopy(c, c.ID)
	if err != nil {
		return err
	}
	count, isMixed := len(changes), false
	if hasTheirs {
		others, _ := jsonChanges(before, w.resource(theirs), !merges)
		if c.Source() == nil {
			// Edits inside the resource bring others' work only by setting a list that others have added to.
			others = slices.DeleteFunc(others, func(other jsonChange) bool { return !other.appends })
		}
		changes = without(changes, others, jsonChange.key)
	}
	if own, inGame := deploy.GameCopy(w.base, c.ID); inGame && (hasTheirs || c.needsMod) {
		changes, isMixed = withoutTheirItems(changes, w.resource(own), w.resource(theirs), !merges)
	}
	// If the edits fall short, the resource is written whole instead. That is not done if it holds other mods' work.
	edits := splitJSON(changes, merges)
	if len(changes) == count && !isMixed && !c.needsMod && !edits.reproduce(before, after) {
		return nil
	}
	w.noteLeftOut(c, count-len(changes))
	if edits.merged.Len() > 0 {
		w.addFile(c, c.ID, mergedKinds[c.ID], edits.merged)
	}
	if edits.patch.Len() > 0 {
		w.addFile(c, c.ID, "JSON.patch.json", jsontree.NewObject().Set("file", jsontree.NewString(c.ID.String())).
			Set("type", jsontree.NewString(after.Type)).Set("patch", edits.patch))
	}
	w.covered[c.target(c.ID)] = true
	return nil
}
