package edit_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/game/edit"
)

func TestAnEditComesBackFromItsJSON(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		var list []rpkg.Reference
		for _, id := range rapid.SliceOfN(rapid.Uint64(), 0, 5).Draw(t, "IDs") {
			list = append(list, rpkg.Reference{ID: rrid.ID(id), Flag: rapid.Byte().Draw(t, "flag")})
		}
		form := rapid.SampledFrom([]rpkg.Form{rpkg.FlagsFirst, rpkg.IDsFirst}).Draw(t, "form")
		references := rpkg.NewReferences(form, list...)
		e := edit.Replacing(edit.Target{ID: rrid.ID(rapid.Uint64().Draw(t, "ID")), Partition: "chunk2"}, edit.Source{
			Kind: edit.File, Batch: "b", Path: "a/b",
			Type: rpkg.TypeOf(rapid.StringMatching(`[A-Z]{1,4}`).Draw(t, "type")),
			Side: &edit.Side{
				Compress: true, VideoMemory: rpkg.NoMemory, References: edit.References{References: references},
			},
		})
		var back edit.Edit
		data, err := json.Marshal(e)
		if err = errors.Join(err, json.Unmarshal(data, &back)); err != nil {
			t.Fatal(err)
		}
		if got := back.Source.Side.References; !got.Equal(references) || got.Form() != references.Form() {
			t.Fatalf("%s gives the references %s", data, got)
		}
		back.Source.Side.References = e.Source.Side.References
		if !reflect.DeepEqual(back, e) {
			t.Fatalf("%s gives %v", data, back)
		}
	})
}

func TestTheTextOfReferences(t *testing.T) {
	for text, valid := range map[string]bool{
		"": true, "1F:0056778EFC29F027 9F:0000000000000001": true, "ids-first 01:0000000000000001": true,
		"1F": false, "1F:": false, "100:01": false, "1F:10056778EFC29F027": false, "1F:path": false,
	} {
		var references edit.References
		err := references.UnmarshalText([]byte(text))
		if valid && (err != nil || references.String() != text) || !valid && !errors.Is(err, fault.ErrDamaged) {
			t.Errorf("%q gives %q, %v", text, references, err)
		}
	}
}

func TestAFileIsOutdatedWithItsSideFileOrItsArchive(t *testing.T) {
	var store edit.Store
	store.Put("b", edit.Batch{Outdated: []string{"a.PRIM", "b.PRIM.meta", "mod.zip"}})
	for path, want := range map[string]string{
		"a.PRIM": "a.PRIM", "b.PRIM": "b.PRIM.meta", "mod.zip/c.PRIM": "mod.zip", "c.PRIM": "", "mod.zip2/c.PRIM": "",
	} {
		if got := store.Outdated(&edit.Source{Batch: "b", Path: path}); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}
