package quickentity_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/typetable"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func realTypes(t *testing.T) *typetable.Table {
	return must(typetable.ReadFile(os.DirFS(realfiles.Path(t, "names")), "ZHMTypes.json"))
}

func eachRealFolder(t *testing.T, pattern string, test func(t *testing.T, folder string)) {
	for _, folder := range must(filepath.Glob(filepath.Join(realfiles.Path(t, "entities"), pattern))) {
		t.Run(filepath.Base(folder), func(t *testing.T) { test(t, folder) })
	}
}

func jsonIn(folder, pattern string) *jsontree.Value {
	return must(jsontree.Parse(must(os.ReadFile(must(filepath.Glob(filepath.Join(folder, pattern)))[0]))))
}

func parsed(t *testing.T, file *jsontree.Value, types *typetable.Table) *quickentity.Document {
	t.Helper()
	d, err := quickentity.Parse(file, types)
	if err != nil {
		t.Fatal(err)
	}
	for _, problem := range d.Check() {
		t.Error(problem.Why)
	}
	return d
}

func half(kind string, data []byte, references rpkg.References) codec.Resource {
	r := codec.Of(0, kind, data)
	r.References = references
	return r
}

// pairIn reads the TEMP and the TBLU that lie in a folder with their side files.
func pairIn(t *testing.T, folder string, types *typetable.Table) codec.Resource {
	halves := map[string]codec.Resource{}
	for _, r := range must(unpacked.Read(t.Context(), os.DirFS(folder))).Resources {
		loose := half(r.Type.String(), must(os.ReadFile(filepath.Join(folder, r.File))), r.References)
		loose.ID, loose.Types = r.ID, types
		halves[loose.Type] = loose
	}
	template := halves["TEMP"]
	template.Other = new(halves["TBLU"])
	return template
}

func resembles(t *testing.T, a, b *quickentity.Document) {
	t.Helper()
	for _, operation := range must(quickentity.Diff(a, b)) {
		t.Errorf("they differ by %.300s", operation)
	}
}

func TestTheGamesPairsKeepTheirBytesAndReferences(t *testing.T) {
	eachRealFolder(t, "convert/*", func(t *testing.T, folder string) {
		r := pairIn(t, folder, nil)
		written := must(quickentity.Read(r)).Write()
		for i, got := range []*codec.Applied{&written, written.Other} {
			want := []*codec.Resource{&r, r.Other}[i]
			if !bytes.Equal(got.Data, must(want.Bytes())) || !got.References.Equal(want.References) {
				t.Errorf("the %s has changed", want.Type)
			}
		}
	})
}

func TestTheGamesPairsConvertAsQuickEntityConvertsThem(t *testing.T) {
	types := realTypes(t)
	eachRealFolder(t, "convert/*", func(t *testing.T, folder string) {
		got := must(must(quickentity.Read(pairIn(t, folder, types))).JSON())
		resembles(t, parsed(t, got, types), parsed(t, jsonIn(folder, "expected.entity.json"), types))
	})
}

func TestPublishedEntitiesGiveTheValuesAndReferencesThatQuickEntityGives(t *testing.T) {
	types := realTypes(t)
	eachRealFolder(t, "generate/*", func(t *testing.T, folder string) {
		source := jsonIn(folder, "source.entity.json")
		written := parsed(t, source, types).Write()
		var halves [2][2]codec.Resource
		for i, kind := range []string{"TEMP", "TBLU"} {
			got := []*codec.Applied{&written, written.Other}[i]
			var want []rpkg.Reference
			for _, listed := range jsonIn(folder, "expected-references.json").Get(kind).Items() {
				id, _ := codec.IDOrPath(listed.Item(0).Text())
				want = append(want, rpkg.Reference{ID: id, Flag: must(hex.DecodeString(listed.Item(1).Text()))[0]})
			}
			if !slices.Equal(slices.Collect(got.References.All()), want) {
				t.Errorf("the %s has other references", kind)
			}
			halves[0][i] = half(kind, got.Data, *got.References)
			halves[1][i] = half(kind, must(os.ReadFile(filepath.Join(folder, "expected."+kind))), *got.References)
		}
		var both [2]*quickentity.Document
		for i, pair := range halves {
			pair[0].Other, pair[0].Types = &pair[1], types
			both[i] = must(quickentity.Read(pair[0]))
		}
		resembles(t, both[0], both[1])
	})
}

func patched(d *quickentity.Document, patch *jsontree.Value) (stops []error) {
	for i, value := range patch.Get("patch").Items() {
		err := d.Apply(must(quickentity.ParseOperation(value)), i)
		if err != nil && !errors.Is(err, codec.ErrSkipped) {
			stops = append(stops, err)
		}
	}
	for _, problem := range d.Check() {
		stops = append(stops, problem.Why)
	}
	return stops
}

func TestPublishedPatchesGiveThePublishedResults(t *testing.T) {
	types := realTypes(t)
	for pattern, result := range map[string]string{"patch/*": "expected.entity.json", "history/*": "after.entity.json"} {
		eachRealFolder(t, pattern, func(t *testing.T, folder string) {
			d := parsed(t, jsonIn(folder, "before.entity.json"), types)
			if stops := patched(d, jsonIn(folder, "*.patch.json")); stops != nil {
				t.Fatal(stops)
			}
			resembles(t, d, parsed(t, jsonIn(folder, result), types))
		})
	}
}

func TestPatchesThatQuickEntityRefusesAreRefused(t *testing.T) {
	eachRealFolder(t, "refused/*", func(t *testing.T, folder string) {
		if patched(parsed(t, jsonIn(folder, "before.entity.json"), nil), jsonIn(folder, "*.patch.json")) == nil {
			t.Error("it applies")
		}
	})
}
