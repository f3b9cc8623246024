package gamejson_test

import (
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/gamejson"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// quoted lets these tests write JSON with single quotes.
func quoted(text string) string { return strings.ReplaceAll(text, "'", `"`) }

func resource(kind, text string) codec.Resource {
	if kind == "ORES" {
		return codec.Of(1, kind, gamejson.NewUnlockables([]byte(quoted(text))))
	}
	return codec.Of(1, kind, []byte(quoted(text)))
}

func edit(operation, value string) codec.Edit {
	return codec.Edit{Operation: operation, Value: quoted(value)}
}

func apply(r codec.Resource, edits ...codec.Edit) codec.Applied {
	return must(gamejson.Codec.Apply(r, edits))
}

const (
	first  = `{'ID_':'a','Z':1.50,'Big':18446744073709551615,'In':{'y':[1,2],'x':1}}`
	second = `{'ID_':'b','Name':'\u00e9'}`
	items  = `[` + first + `,` + second + `]`
)

func TestMergingItems(t *testing.T) {
	withFirst := func(old, changed string) string { return strings.Replace(items, old, changed, 1) }
	for merged, want := range map[string]string{
		`{}`:                             items,
		`{'a':{'Z':9007199254740993}}`:   withFirst(`1.50`, `9007199254740993`),
		`{'a':{'In':{'w':0,'x':2}}}`:     withFirst(`'x':1`, `'x':2,'w':0`),
		`{'a':{'In':{'y':[3]}}}`:         withFirst(`[1,2]`, `[3]`),
		`{'a':{'In':null}}`:              withFirst(`{'y':[1,2],'x':1}`, `null`),
		`{'a':{'Z':{'k':1}}}`:            withFirst(`1.50`, `{'k':1}`),
		`{'c':{'N':1},'d':{'ID_':'e'}}`:  withFirst(second, second+`,{'N':1,'ID_':'c'},{'ID_':'e'}`),
		"{'a': {'Z': [\r\n\t1, ' ']\n}}": withFirst(`1.50`, `[1,' ']`),
	} {
		for kind, idKey := range map[string]string{"REPO": "ID_", "ORES": "Id"} {
			spell := strings.NewReplacer("ID_", idKey).Replace
			got := apply(resource(kind, spell(items)), edit(gamejson.MergeItems, spell(merged)))
			if got.Failed != nil || !slices.Equal(got.Data, must(resource(kind, spell(want)).Bytes())) {
				t.Errorf("%s into a %s gives %q: %v", merged, kind, got.Data, got.Failed)
			}
		}
	}
}

func TestARepositoryItemAddsItsEntityExactlyAndItsPictureOnce(t *testing.T) {
	r := codec.Of(1, "REPO", []byte(quoted(`[{'ID_':'a','Image':'a.jpg'},{'ID_':'b','Runtime':'7'}]`)),
		codec.Of(5, "", nil))
	got := apply(r, edit(gamejson.MergeItems,
		`{'a':{'Runtime':'72057594037927935'},'c':{'Runtime':72057594037927935,'Image':'a.jpg'},'d':{'Runtime':'5'}}`))
	picture := rrid.Hash("[assembly:/_pro/online/default/cloudstorage/resources/a.jpg].pc_gfx", 0)
	want := []rpkg.Reference{{ID: 5}, {ID: 0x00FFFFFFFFFFFFFF, Flag: 0x9F}, {ID: picture, Flag: 0x9F}}
	if references := slices.Collect(got.References.All()); !slices.Equal(references, want) {
		t.Error(references)
	}
	if apply(resource("ORES", `[]`), edit(gamejson.MergeItems, `{'a':{'Image':'a.jpg'}}`)).References != nil {
		t.Error("an unlockable adds a reference")
	}
}

func TestAJSONPatchThatFailsIsSkippedAndTheRestApply(t *testing.T) {
	for _, failing := range []string{
		`{'op':'add','path':'/z/y','value':1}`, `{'op':'replace','path':'/a/No','value':1}`,
		`{'op':'remove','path':'/0'}`, `{'op':'test','path':'/a/Z','value':2}`,
		`{'op':'move','from':'/a','path':'/z/y'}`, `{'op':'add','path':'','value':[]}`, `{'op':'fly','path':'/a'}`, `5`,
	} {
		got := apply(resource("REPO", items), edit(gamejson.PatchJSON, failing),
			edit(gamejson.PatchJSON, `{'op':'add','path':'/a/In/y/-','value':3}`))
		if len(got.Failed) != 1 || !errors.Is(got.Failed[0], codec.ErrSkipped) ||
			string(got.Data) != quoted(strings.Replace(items, "[1,2]", "[1,2,3]", 1)) {
			t.Errorf("%s gives %s: %v", failing, got.Data, got.Failed)
		}
	}
}

func TestCopyingWithoutEndIsStopped(t *testing.T) {
	got := apply(resource("JSON", `['`+strings.Repeat("x", 1<<19)+`']`),
		slices.Repeat([]codec.Edit{edit(gamejson.PatchJSON, `{'op':'copy','from':'/0','path':'/-'}`)}, 10_000)...)
	if len(got.Data) > 20<<20 || !strings.Contains(fmt.Sprint(got.Failed[9_999]), "copy more than 16 MiB") {
		t.Error(len(got.Data), got.Failed[9_999])
	}
}

func listing(id, name string) codec.Edit {
	return codec.Edit{Operation: gamejson.ListResource, Place: id, Value: `"` + name + `"`}
}

func TestORESBytes(t *testing.T) {
	index := apply(codec.Of(1, "ORES", gamejson.NewIndex()), listing("0011223344556677", "ab"),
		listing("0011223344556677", "again"))
	for want, got := range map[string][]byte{
		// The header; a string at 0 with its text at 20; the pointer segment.
		"42494e31 00080100 00000017 00000000  02000040 00000000 14000000 00000000 03000000 5b5d00" +
			"  eda5eb12 08000000 01000000 08000000": gamejson.NewUnlockables([]byte("[]")),
		// The header; an array at 0 with its count at 28; a record with the high word of its ID first; its name.
		"42494e31 00080100 0000003f 00000000  20000000 00000000 38000000 00000000 38000000 00000000 00000000 01000000" +
			"  02000040 00000000 3c000000 00000000 33221100 77665544  03000000 616200" +
			"  eda5eb12 14000000 04000000 00000000 08000000 10000000 28000000": index.Data,
	} {
		if hex.EncodeToString(got) != strings.ReplaceAll(want, " ", "") {
			t.Errorf("\n got %x\nwant %s", got, want)
		}
	}
	const id = 0x0011223344556677
	contracts := must(gamejson.Contracts(codec.Of(1, "ORES", index.Data)))
	if len(contracts) != 1 || contracts["ab"] != id ||
		!slices.Equal(slices.Collect(index.References.All()), []rpkg.Reference{{ID: id, Flag: 0x9F}}) {
		t.Error(contracts, index.References)
	}
}

const menu = `{'Root':{'Children':[{'Id':'a'},{'Id':'b'}]}}`

func TestDestinations(t *testing.T) {
	for _, c := range []struct {
		wish, context string
		at            int
	}{
		{``, "Mission", 2}, {`,'narrativeContext':'Campaign'`, "Campaign", 2}, {`,'placeBefore':'a'`, "Mission", 0},
		{`,'placeAfter':'a'`, "Mission", 1}, {`,'placeBefore':'b','placeAfter':'b'`, "Mission", 1},
		{`,'placeAfter':'gone'`, "Mission", 2},
	} {
		children := slices.Insert([]string{`{'Id':'a'}`, `{'Id':'b'}`}, c.at,
			`{'Id':'new','NarrativeContext':'`+c.context+`','Meta':{'Ui':{'Row':3,'Col':5}}}`)
		got := apply(resource("JSON", menu), edit(gamejson.AddDestination, `{'Id':'new'`+c.wish+`}`))
		if string(got.Data) != quoted(`{'Root':{'Children':[`+strings.Join(children, ",")+`]}}`) {
			t.Errorf("%s gives %s", c.wish, got.Data)
		}
	}
}

func TestAResourceOfTheWrongKindIsRefused(t *testing.T) {
	for _, r := range []codec.Resource{
		resource("REPO", `{}`), resource("JSON", `{`), resource("ORES", `5`), codec.Of(1, "ORES", []byte("[]")),
	} {
		if _, err := gamejson.Codec.Apply(r, nil); err == nil {
			t.Errorf("%q is read as a %s", must(r.Bytes()), r.Type)
		}
	}
	got := apply(resource("JSON", `{}`), edit(gamejson.MergeItems, `{}`), listing("0011223344556677", "a"),
		edit(gamejson.AddDestination, `{}`))
	if _, err := gamejson.Contracts(resource("ORES", `[{'Id':'a'}]`)); len(got.Failed) != 3 || err == nil {
		t.Error(got.Failed, err)
	}
}

var sampleEdits = []struct {
	kind, text string
	edit       codec.Edit
}{
	{"REPO", items, edit(gamejson.MergeItems, `{'a':{'In':{'y':[3],'w':null}},'c':{'N':1}}`)},
	{"REPO", items, edit(gamejson.PatchJSON, `{'op':'add','path':'/a/In/y/-','value':{'k':1}}`)},
	{"REPO", items, edit(gamejson.PatchJSON, `{'op':'replace','path':'/a/Z','value':2}`)},
	{"ORES", `[{'Id':'a','N':1}]`, edit(gamejson.PatchJSON, `{'op':'remove','path':'/a/N'}`)},
	{"JSON", menu, edit(gamejson.PatchJSON, `{'op':'add','path':'/No/a','value':2}`)},
	{"JSON", menu, edit(gamejson.AddDestination, `{'Id':'new','placeBefore':'b'}`)},
}

func TestWritesAgreeWithApplying(t *testing.T) {
	rules := gamejson.Codec.Places
	for _, c := range sampleEdits {
		r := resource(c.kind, c.text)
		applied, writes := apply(r, c.edit), rules.Writes(c.edit)
		before, after := must(rules.Open(r)), must(rules.Open(codec.Of(1, c.kind, applied.Data)))
		if writes == nil {
			t.Errorf("%s has no writes", c.edit.Value)
		}
		for _, w := range writes {
			canBeMade := before.At(w.Place[:w.Needs]) != nil
			if w.Stops || canBeMade != (applied.Failed == nil) ||
				canBeMade && !rules.SameValue(after.At(w.Place), w.Value) {
				t.Errorf("%s has the write %+v, and gives %s: %v", c.edit.Value, w, applied.Data, applied.Failed)
			}
		}
	}
}

func TestWhatADeployChangesByItselfStillResembles(t *testing.T) {
	open := func(text string) codec.Tree { return must(gamejson.Codec.Places.Open(resource("JSON", text))) }
	ours := open(`[{'Id':'a','N':9007199254740993}]`)
	if !ours.Resembles(open(`[{'Id':'a','_comment':'Added','N':9007199254740992}]`)) ||
		ours.Resembles(open(`[{'Id':'b','_comment':'Added','N':9007199254740993}]`)) {
		t.Error("only comments and the rounding of numbers may differ")
	}
}

func FuzzApply(f *testing.F) {
	for _, c := range sampleEdits {
		f.Add(c.kind, must(resource(c.kind, c.text).Bytes()), c.edit.Operation, c.edit.Value)
	}
	f.Add("ORES", apply(codec.Of(1, "ORES", gamejson.NewIndex()), listing("a", "b")).Data, gamejson.ListResource, `"c"`)
	f.Add("JSON", []byte(quoted(menu)), gamejson.PatchJSON, `{"op":"move","from":"/Root/Children/0","path":"/a"}`)
	f.Fuzz(func(t *testing.T, kind string, data []byte, operation, value string) {
		r, e := codec.Of(1, kind, data), codec.Edit{Operation: operation, Place: "0011223344556677", Value: value}
		applied, err := gamejson.Codec.Apply(r, []codec.Edit{e, e})
		if err != nil {
			return
		}
		rules := gamejson.Codec.Places
		after, err := rules.Open(codec.Of(1, kind, applied.Data))
		if err != nil {
			t.Fatal("the result cannot be read:", err)
		}
		before := must(rules.Open(r))
		after.Resembles(before)
		for _, w := range slices.Concat(rules.Writes(e), after.WritesFrom(before)) {
			after.At(w.Place)
			after.Caption(w.Place)
		}
	})
}
