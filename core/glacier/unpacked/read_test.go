package unpacked_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
)

const (
	crate    = "00123456789ABCDE.PRIM"
	sideJSON = `{"hash_value": "[assembly:/stale.prim].pc_prim", "hash_size": 2147483700, "hash_resource_type": "TEMP",
"hash_size_final": 2, "hash_size_in_memory": 10,
"hash_reference_data": [{"hash": "[assembly:/Plank.prim].orbis_prim", "flag": "9f"}]}`
)

func sideMeta() string {
	r := resource(5, "TBLU", "ab")
	r.References = rpkg.NewReferences(rpkg.IDsFirst, rpkg.Reference{ID: 9, Flag: 4})
	folder, _ := extract(reader(must(rpkg.Build(classic, r))), "p.rpkg", unpacked.ExtractOptions{})
	return string(folder["p/TBLU/0000000000000005.TBLU.meta"].Data)
}

func TestStaleSideFileAsEditorsSaveIt(t *testing.T) {
	utf16 := "\xFF\xFE" + strings.Join(strings.Split(sideJSON, ""), "\x00") + "\x00"
	for suffix, text := range map[string]string{
		".meta.json": sideJSON, ".meta.JSON": "\xEF\xBB\xBF" + sideJSON, ".META.Json": utf16,
	} {
		p := read(folderOf("a/b/"+crate, "abcdef", "a/b/"+strings.ToLower(crate)+suffix, text))
		r := p.Resources[0]
		equal(t, suffix, []any{
			r.ID.String(), r.Type.String(), r.Size, r.SystemMemory, r.VideoMemory, r.Compress, r.Scrambled,
			len(p.Warnings),
		},
			[]any{crate[:16], "TEMP", uint32(6), uint32(30), uint32(rpkg.NoMemory), true, true, 0})
		equal(t, "references", references(r.Entry),
			[]rpkg.Reference{{ID: rrid.Hash("[assembly:/plank.prim].orbis_prim", 0), Flag: 0x9F}})
	}
}

func TestFirstLightPaths(t *testing.T) {
	p := read(folderOf("crate.prim", "", "crate.prim.meta.json", strings.Replace(sideJSON, "pc_prim", "prim", 1)))
	equal(t, "ID", p.Resources[0].ID, rrid.Hash("[assembly:/stale.prim].prim", 1))
	equal(t, "layout", reader(build(p, "chunk0.rpkg")).Layout, rpkg.FirstLight)
	p = read(folderOf("02"+crate[2:], "", "02"+crate[2:]+".meta.json", sideJSON))
	equal(t, "reference", references(p.Resources[0].Entry)[0].ID, rrid.Hash("[assembly:/plank.prim].prim", 2))
}

func TestMetaBeatsJSON(t *testing.T) {
	p := read(folderOf(crate, "ab", crate+".meta", sideMeta(), crate+".meta.json", sideJSON))
	equal(t, "resource", p.Resources[0].ID.String()+p.Resources[0].Type.String(), crate[:16]+"TBLU")
	mentions(t, p.Warnings, crate+".meta.json differs")
}

func TestFilesWithoutPartners(t *testing.T) {
	p := read(folderOf("0000000000000001.prim", "a", "0000000000000002.TEXD", "b", "0000000000000003.WWEM", "c",
		"readme.txt", "", "gone.meta", "", ".git/"+crate, "", "Thumbs.db", ""))
	var storage []bool
	for _, r := range p.Resources {
		storage = append(storage, r.Compress, r.Scrambled)
	}
	equal(t, "storage", storage, []bool{true, true, false, false, false, true})
	equal(t, "type", p.Resources[0].Type.String(), "PRIM")
	equal(t, "warnings", len(p.Warnings), 5)
	mentions(t, p.Warnings, "0000000000000001.prim has no side file", "readme.txt is left out", "gone.meta is left out")
}

func TestPackageMetaGivesKindAndOrder(t *testing.T) {
	header := rpkg.Header{Version: 1, Layout: rpkg.Classic, Patch: true, Deletions: []rrid.ID{8}}
	source := must(rpkg.Build(header, resource(4, "A", ""), resource(3, "A", ""), resource(2, "A", "")))
	folder, _ := extract(reader(source), "p.rpkg", unpacked.ExtractOptions{})
	folder["p/0000000000000001.A"] = folder["p/A/0000000000000003.A"]
	delete(folder, "p/A/0000000000000003.A")
	p := read(folder)
	built := reader(build(p, "chunk0.rpkg"))
	equal(t, "header", built.Header, header)
	equal(t, "order", []rrid.ID{built.ID(0), built.ID(1), built.ID(2)}, []rrid.ID{4, 2, 1})
	mentions(t, p.Warnings,
		"p/p.meta lists 1 resource with no file in the folder. The package is built without 0000000000000003")
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		files []string
		kind  error
		text  string
	}{
		{[]string{"a/" + crate, "", "b/" + crate, ""}, fault.ErrUsage, "a/" + crate + " and b/" + crate},
		{[]string{"a.meta", "GKPR", "b.meta", "2KPR"}, fault.ErrUsage, "a.meta and b.meta"},
		{[]string{"a.meta", "GKPR"}, fault.ErrDamaged, "a.meta: its length"},
		{[]string{crate, "", crate + ".meta", sideMeta()[:50]}, fault.ErrDamaged, crate + ".meta: it is cut short"},
		{[]string{crate, "", crate + ".meta.json", "{\n\n,}"}, fault.ErrDamaged, "line 3"},
		{[]string{crate, "", crate + ".meta.json", "{\n\"hash_value\": \"00\n}"}, fault.ErrDamaged, "line 2"},
		{[]string{crate, "", crate + ".meta.json", `{"hash_size": -1}`}, fault.ErrDamaged, "hash_size"},
		{[]string{crate, "", crate + ".meta.json", `{"hash_reference_data": [{"hash": "0012", "flag": "1F"}]}`},
			fault.ErrDamaged, "reference 1"},
		{[]string{crate, "", crate + ".meta.json", strings.Replace(sideJSON, "9f", "weak", 1)},
			fault.ErrDamaged, "flag"},
	} {
		_, err := unpacked.Read(t.Context(), folderOf(c.files...))
		fails(t, err, c.kind, c.text)
	}
}

func fuzzFolder(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
		f.Add([]byte(seed[:len(seed)/2]))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := unpacked.Read(t.Context(), folderOf("crate.prim", "data", name, string(data)))
		if err != nil {
			fails(t, err, fault.ErrDamaged, name)
			return
		}
		p.NameAs("chunk0.rpkg")
		var out memory
		if err := p.Write(t.Context(), &out, nil); err != nil || !rpkg.Sniff(out) {
			t.Fatal("what was read cannot be written:", err)
		}
	})
}

func FuzzMeta(f *testing.F) {
	fuzzFolder(f, "crate.prim.meta", sideMeta(), string(bytes.Repeat([]byte{0xFF}, 60)))
}

func FuzzMetaJSON(f *testing.F) {
	fuzzFolder(f, "crate.prim.meta.json", sideJSON, "\xFF\xFE{\x00}\x00", "null", "[]")
}

func FuzzPackageMeta(f *testing.F) {
	patch := rpkg.Header{Version: 2, Layout: rpkg.Classic, Patch: true, Deletions: []rrid.ID{1}}
	fuzzFolder(f, "p.meta", string(must(rpkg.Build(patch))),
		string(must(rpkg.Build(rpkg.Header{Version: 1, Layout: rpkg.Alpha}))))
}
