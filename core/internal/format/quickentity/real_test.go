package quickentity_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/typetable"
)

func realTypes(t *testing.T) *typetable.Table {
	return must(typetable.ReadFile(os.DirFS(realfiles.Path(t, "names")), "ZHMTypes.json"))
}

func eachRealFolder(t *testing.T, pattern string, test func(t *testing.T, folder string)) {
	folders := must(filepath.Glob(filepath.Join(realfiles.Path(t, "entities"), pattern)))
	if folders == nil {
		t.Errorf("nothing matches %s", pattern)
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) { test(t, folder) })
	}
}

func jsonIn(folder, pattern string) *jsontree.Value {
	return must(jsontree.Parse(must(os.ReadFile(must(filepath.Glob(filepath.Join(folder, pattern)))[0]))))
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
		expectNoDifference(t, parsed(t, got, types), parsed(t, jsonIn(folder, "expected.entity.json"), types))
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
		for i := range halves {
			halves[i][0].Other, halves[i][0].Types = &halves[i][1], types
			halves[i][1].ID, _ = codec.IDOrPath(source.Get("tbluHash").Text())
		}
		ours, theirs, open := halves[0][0], halves[1][0], quickentity.Codec.Places.Open
		if !must(open(ours)).Resembles(must(open(theirs))) {
			t.Error("it does not resemble ResourceTool's")
		}
		// QuickEntity points every use of a resource at the last of its flags. Packice keeps the flag of each use.
		if !hasTwoFlags(ours.References) && !hasTwoFlags(ours.Other.References) {
			expectNoDifference(t, must(quickentity.Read(ours)), must(quickentity.Read(theirs)))
		}
	})
}

func hasTwoFlags(references rpkg.References) bool {
	flags := map[rrid.ID]byte{}
	for r := range references.All() {
		if flag, listed := flags[r.ID]; listed && flag != r.Flag {
			return true
		}
		flags[r.ID] = r.Flag
	}
	return false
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

var resultFiles = map[string]string{"patch/*": "expected.entity.json", "history/*": "after.entity.json"}

func TestPublishedPatchesGiveThePublishedResults(t *testing.T) {
	types := realTypes(t)
	for pattern, result := range resultFiles {
		eachRealFolder(t, pattern, func(t *testing.T, folder string) {
			d := parsed(t, jsonIn(folder, "before.entity.json"), types)
			if stops := patched(d, jsonIn(folder, "*.patch.json")); stops != nil {
				t.Fatal(stops)
			}
			expectNoDifference(t, d, parsed(t, jsonIn(folder, result), types))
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

func TestPublishedPatchesApplyToTheGamesBinaries(t *testing.T) {
	types := realTypes(t)
	eachRealFolder(t, "patch/*/*.TEMP", func(t *testing.T, template string) {
		folder := filepath.Dir(template)
		d := must(quickentity.Read(pairIn(t, folder, types)))
		if stops := patched(d, jsonIn(folder, "*.patch.json")); stops != nil {
			t.Fatal(stops)
		}
		want := binaryOf(t, jsonIn(folder, "expected.entity.json"), types)
		if open := quickentity.Codec.Places.Open; !must(open(pairOf(d.Write(), types))).Resembles(must(open(want))) {
			t.Error("the result is another")
		}
	})
}

func TestAPatchMadeFromTwoRealVersionsGivesTheSecond(t *testing.T) {
	types := realTypes(t)
	for pattern, result := range resultFiles {
		eachRealFolder(t, pattern, func(t *testing.T, folder string) {
			d, after := parsed(t, jsonIn(folder, "before.entity.json"), types), parsed(t, jsonIn(folder, result), types)
			patch := must(jsontree.Parse(d.PatchFile(must(quickentity.Diff(d, after))).Indented()))
			if stops := patched(d, patch); stops != nil {
				t.Fatal(stops)
			}
			expectNoDifference(t, d, after)
		})
	}
}

func TestPublishedModsEntitiesSurviveTheBinaryFormAndTheirPatchesAreWellFormed(t *testing.T) {
	types, files := realTypes(t), os.DirFS(realfiles.Path(t, "mods"))
	entities, operations := 0, 0
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		read := func() *jsontree.Value { return must(jsontree.Parse(must(fs.ReadFile(files, name)))) }
		switch {
		case strings.HasSuffix(name, ".entity.json"):
			entities++
			for _, types := range []*typetable.Table{nil, types} {
				d := parsed(t, read(), types)
				r := pairOf(d.Write(), types)
				r.Other.ID, _ = codec.IDOrPath(read().Get("tbluHash").Text())
				for _, o := range must(quickentity.Diff(must(quickentity.Read(r)), d)) {
					if o.Get("AddComment") == nil {
						t.Errorf("%s differs by %.300s", name, o)
					}
				}
			}
		case strings.HasSuffix(name, ".entity.patch.json"):
			for _, value := range read().Get("patch").Items() {
				operations++
				must(quickentity.ParseOperation(value)).Writes()
			}
		}
		return err
	})
	t.Log(entities, "entities and", operations, "operations")
	if err != nil || entities == 0 || operations == 0 {
		t.Error("no files were found", err)
	}
}
