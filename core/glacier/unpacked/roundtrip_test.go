package unpacked_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/base/realfiles"
)

func drawPackage(t *rapid.T) (data []byte, file string) {
	h := rpkg.Header{
		Version: 1,
		Layout:  rapid.SampledFrom([]rpkg.Layout{rpkg.Classic, rpkg.FirstLight, rpkg.Alpha}).Draw(t, "layout"),
	}
	if h.Layout != rpkg.Alpha && rapid.Bool().Draw(t, "version 2") {
		h.Version, h.Chunk, h.Addon = 2, 3, rapid.Bool().Draw(t, "addon")
	}
	ids := rapid.Map(rapid.Uint64(), func(n uint64) rrid.ID {
		return rrid.Hash(fmt.Sprint(n), map[rpkg.Layout]byte{rpkg.FirstLight: 1}[h.Layout])
	})
	file = "chunk3.rpkg"
	h.Patch = rapid.Bool().Draw(t, "patch")
	if h.Patch {
		file, h.PatchNumber, h.Deletions = "chunk3patch300.rpkg", 300%256,
			rapid.SliceOfN(ids, 0, 3).Draw(t, "deletions")
	}
	reference := rapid.Custom(func(t *rapid.T) rpkg.Reference {
		return rpkg.Reference{ID: ids.Draw(t, "id"), Flag: rapid.Byte().Draw(t, "flag")}
	})
	var resources []rpkg.Resource
	for _, id := range rapid.SliceOfNDistinct(ids, 0, 6, rapid.ID).Draw(t, "ids") {
		kind := rapid.SampledFrom([]string{"TEMP", "JSON", "wem", "WEM", "META", "AUX", "../.",
			"\x00\xff\n"}).Draw(t, "type")
		repeats := rapid.SampledFrom([]int{1, 1, 1, 1, 40, 40, 40, 150_000}).Draw(t, "repeats")
		r := resource(id, kind, strings.Repeat(rapid.StringN(0, 20, 20).Draw(t, "data"), repeats))
		r.SystemMemory, r.VideoMemory = rapid.Uint32().Draw(t, "system"), rapid.Uint32().Draw(t, "video")
		form := rapid.SampledFrom([]rpkg.Form{rpkg.FlagsFirst, rpkg.IDsFirst}).Draw(t, "form")
		r.References = rpkg.NewReferences(form, rapid.SliceOfN(reference, 0, 4).Draw(t, "references")...)
		if h.Layout != rpkg.Alpha {
			r.Compress, r.Scrambled = rapid.Bool().Draw(t, "compress"), rapid.Bool().Draw(t, "scramble")
		}
		resources = append(resources, r)
	}
	return must(rpkg.Build(h, resources...)), file
}

func TestExtractThenPackGivesTheSameBytes(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"a", "A", "/", "/", "..", "\\", "con", ".meta", ".", " ", "é", "?", ":", "]", "__MACOSX", "00123456789ABCDE",
		strings.Repeat("long", 30),
	})
	property.Check(t, func(t *rapid.T) {
		original, file := drawPackage(t)
		r, paths := reader(original), map[rrid.ID]string{}
		for i := range r.Len() {
			paths[r.ID(i)] = "[" + strings.Join(rapid.SliceOfN(pieces, 0, 6).Draw(t, "path"), "")
		}
		folder, warnings := extract(r, file, unpacked.ExtractOptions{
			SideFiles: rapid.SampledFrom([]string{"", "meta", "json"}).Draw(t, "side files"),
			ByPath:    rapid.Bool().Draw(t, "by path"), Path: func(id rrid.ID) string { return paths[id] },
		})
		folded := map[string]bool{}
		for name := range folder {
			if !fs.ValidPath(name) || !strings.HasPrefix(name, strings.TrimSuffix(file, ".rpkg")+"/") ||
				strings.ContainsAny(name, `\:?`) || len(name) > 200 || folded[strings.ToLower(name)] {
				t.Fatalf("%q is not safe", name)
			}
			folded[strings.ToLower(name)] = true
		}
		p := read(folder)
		equal(t, "warnings", p.Warnings, nil)
		if !bytes.Equal(build(p, file), original) {
			t.Fatalf("the package changed; extraction warned %q", warnings)
		}
	})
}

func TestStoredResourcesAreCopiedAsTheyLie(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		original, file := drawPackage(t)
		source := reader(original)
		p := &unpacked.Package{Header: rpkg.Header{Layout: rapid.SampledFrom([]rpkg.Layout{rpkg.Classic,
			rpkg.Alpha}).Draw(t, "new layout")}}
		edited := rpkg.NewReferences(rpkg.FlagsFirst, rpkg.Reference{ID: 7, Flag: 0x1F})
		for i := range source.Len() {
			if r := (unpacked.Resource{Entry: source.Entry(i), Stored: source}); rapid.IntRange(0, 3).Draw(t,
				"keep") > 0 {
				r.References = edited
				p.Resources = append(p.Resources, r)
			}
		}
		built := reader(build(p, file))
		for i, r := range p.Resources {
			got, want := readAll(must(built.Open(built.Entry(i)))), readAll(must(source.Open(r.Entry)))
			if p.Header.Layout != rpkg.Alpha {
				got, want = readAll(built.OpenRaw(built.Entry(i))), readAll(source.OpenRaw(r.Entry))
			}
			equal(t, "same bytes", bytes.Equal(got, want), true)
			equal(t, "references", references(built.Entry(i)), references(r.Entry))
		}
	})
}

func TestRealFolders(t *testing.T) {
	for folder, count := range map[string]int{"chunk1patch2": 2, "dynamic_resources_h3": 1, "health-bar": 8} {
		files := os.DirFS(realfiles.Path(t, "unpacked/"+folder))
		p := read(files)
		built := reader(build(p, folder+".rpkg"))
		equal(t, folder+" resources", built.Len(), count)
		equal(t, folder+" patch", built.Patch, folder == "chunk1patch2")
		for i, r := range p.Resources {
			equal(t, r.File, readAll(must(built.Open(built.Entry(i)))), must(fs.ReadFile(files, r.File)))
		}
	}
}

func TestRealPackageExtractsAsRPKGToolDoes(t *testing.T) {
	source := reader(must(os.ReadFile(realfiles.Path(t, "packages/dynamic_resources_h3.rpkg"))))
	ours, _ := extract(source, "dynamic_resources_h3.rpkg", unpacked.ExtractOptions{})
	const name = "dynamic_resources_h3/LOCR/00962CB9FEA57C86.LOCR"
	equal(t, name, ours[name].Data, must(os.ReadFile(realfiles.Path(t, "unpacked/"+name))))
	// The offset and size word depend on who packed it.
	equal(t, "side file", ours[name+".meta"].Data[20:],
		must(os.ReadFile(realfiles.Path(t, "unpacked/"+name+".meta")))[20:])
}
