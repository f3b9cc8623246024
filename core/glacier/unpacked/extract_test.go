package unpacked_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
)

func TestNamesByPath(t *testing.T) {
	cases := [][2]string{
		{"[assembly:/ui/map.jpg].pc_gfx", "p/assembly/ui/map.jpg.pc_gfx.GFXI"},
		{"[assembly:/UI/Map.jpg].pc_gfx", "p/GFXI/0000000000000001.GFXI"},
		{"[[assembly:/UI/a.wl2?/b.jpg]([x:/y].z).png].pc_gfx", "p/assembly/ui/a.wl2_/b.jpg(x__y.z).png.pc_gfx.GFXI"},
		{`[assembly:/../..\c:/aux.jpg].pc_gfx`, "p/assembly/__/_._c_/_aux.jpg.pc_gfx.GFXI"},
		{"[assembly:/" + strings.Repeat("a", 200) + "].pc_gfx", "p/GFXI/0000000000000004.GFXI"},
		{"[assembly:/ui/map.jpg.pc_gfx.gfxi/b].pc_gfx", "p/GFXI/0000000000000005.GFXI"},
		{"", "p/GFXI/0000000000000006.GFXI"},
	}
	var resources []rpkg.Resource
	var want []string
	for i, c := range cases {
		resources, want = append(resources, resource(rrid.ID(i), "GFXI", "x")), append(want, c[1])
	}
	folder, warnings := extract(reader(must(rpkg.Build(classic, resources...))), "p.rpkg",
		unpacked.ExtractOptions{SideFiles: "none", ByPath: true, Path: func(id rrid.ID) string { return cases[id][0] }})
	equal(t, "names", slices.Sorted(maps.Keys(folder)), slices.Sorted(slices.Values(want)))
	mentions(t, warnings, "3 resources")
}

func TestABadResourceStopsNothingElse(t *testing.T) {
	bad := resource(2, "A", strings.Repeat("x", 100))
	bad.Compress = true
	data := must(rpkg.Build(classic, resource(1, "A", "old"), bad, resource(1, "A", "new")))
	data[reader(data).Entry(1).Offset] = 0xFF
	folder, warnings := extract(reader(data), "...rpkg", unpacked.ExtractOptions{SideFiles: "none"})
	equal(t, "files", len(folder), 1)
	equal(t, "the last entry", string(folder["__/A/0000000000000001.A"].Data), "new")
	mentions(t, warnings, "0000000000000002 is left out", "repeats an ID")
}

type countedReads struct {
	*strings.Reader
	count int
}

func (c *countedReads) ReadAt(p []byte, at int64) (int, error) {
	c.count++
	return c.Reader.ReadAt(p, at)
}

func TestNeighboursShareARead(t *testing.T) {
	var resources []rpkg.Resource
	for i := range 500 {
		resources = append(resources, resource(rrid.ID(i), "A", strings.Repeat("x", 1000)))
	}
	file := &countedReads{Reader: strings.NewReader(string(must(rpkg.Build(classic, resources...))))}
	source := must(rpkg.NewReader(file, file.Size()))
	file.count = 0
	extract(source, "p.rpkg", unpacked.ExtractOptions{})
	equal(t, "reads to extract", file.count, 1)

	p := &unpacked.Package{}
	for i := range source.Len() {
		p.Resources = append(p.Resources, unpacked.Resource{Entry: source.Entry(i), Stored: source})
	}
	build(p, "p.rpkg")
	equal(t, "reads to copy too", file.count, 2)
}
