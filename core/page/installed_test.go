package page_test

// This file holds that an arrangement gives the same game as a folder in which the mods were really installed that way.

import (
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/core/sample"
)

// installer is a user who keeps track of what they would have copied into the game's folder, and under which names.
type installer struct {
	*browser
	system string
	// names are those that a mod's file may have, or be given.
	names []string
	game  []filetree.File
	// downloads are in the order that they were dropped.
	downloads []*download
	overview  explorer.Overview
	// made counts the files, so that each can be told from the others.
	made int
}

type download struct {
	name       string
	files      []*downloadedFile
	definition []byte
}

type downloadedFile struct {
	own, name string
	off       bool
	data      []byte
}

func TestAnArrangementEqualsInstallingTheModsThatWay(t *testing.T) {
	for _, start := range []installer{
		{
			system: sample.Glacier,
			names: []string{
				"chunk0patch1.rpkg", "chunk0patch2.rpkg", "chunk0patch3.rpkg",
				"chunk0patch10.rpkg", "chunk0patch20.rpkg",
			},
			// The game's own packages are version 2, and the mods' version 1, as real ones are.
			game: append(filesOf("chunk0.rpkg\nheader chunk0\nadds 0000000000000001\n"+
				"chunk0patch1.rpkg\nheader chunk0patch1\nadds 0000000000000002"),
				filetree.Bytes("packagedefinition.txt", []byte("@chunk patchlevel=2\n"))),
		},
		{
			system: sample.C4, names: []string{"A.pak", "B.pak", "C.pak", "D.pak", "E.pak"},
			game: sample.Game{System: sample.C4, Contents: "Main/\n r1.txt\nB.pak\n r2.txt"}.Build().Files,
		},
	} {
		t.Run(start.system, func(t *testing.T) {
			property.Check(t, func(r *rapid.T) {
				u := start
				u.browser = newBrowser(t, games.Table)
				u.overview = u.open(u.drop("Data", u.game...))
				r.Repeat(map[string]func(*rapid.T){
					"download": u.download, "remove": u.remove, "switch a mod": u.switchMod,
					"switch a file": u.switchFile, "rename": u.rename, "": u.compare,
				})
			})
		})
	}
}

// download drops a new mod, or a new version of one.
func (u *installer) download(r *rapid.T) {
	d := &download{name: rapid.SampledFrom([]string{"a.zip", "b.zip", "c.zip"}).Draw(r, "download")}
	if at := slices.IndexFunc(u.downloads, func(old *download) bool { return old.name == d.name }); at >= 0 {
		d = u.downloads[at]
		u.downloads = slices.Delete(u.downloads, at, at+1)
	} else {
		for _, name := range rapid.SliceOfNDistinct(rapid.SampledFrom(u.names[:4]), 1, 2, rapid.ID).Draw(r, "files") {
			d.files = append(d.files, &downloadedFile{own: name, name: name})
		}
	}
	var files []filetree.File
	for _, file := range d.files {
		file.off, file.data = false, u.makeFile(r, file.own)
		files = append(files, filetree.Bytes(file.own, file.data))
	}
	d.definition = nil
	if u.system == sample.Glacier && rapid.Bool().Draw(r, "definition") {
		d.definition = fmt.Appendf(nil, "@chunk patchlevel=%d\n", rapid.IntRange(1, 30).Draw(r, "level"))
		files = append(files, filetree.Bytes("packagedefinition.txt", d.definition))
	}
	u.downloads = append(u.downloads, d)
	for file := u.fileWithTakenName(); file != nil; file = u.fileWithTakenName() {
		file.name = file.own
	}
	drop := u.drop("", zipOf(d.name, files...))
	drop.Files[0].Modified = int64(u.made)
	u.overview = *u.add(drop).Overview
}

func (u *installer) makeFile(r *rapid.T, name string) []byte {
	u.made++
	resource := rapid.IntRange(1, 3).Draw(r, "resource")
	contents := fmt.Sprintf("%s\nadds %016X\nsize %d", name, resource, 100*u.made)
	if u.system == sample.C4 {
		contents = fmt.Sprintf("%s\n r%d.txt\n own%d.txt", name, resource, u.made)
	}
	built := sample.Game{System: u.system, Contents: contents}.Build()
	if len(built.Mistakes) > 0 {
		r.Fatal(built.Mistakes)
	}
	return must(fs.ReadFile(filetree.New(built.Files...), name))
}

// fileWithTakenName finds one that was renamed to a name that another file has.
func (u *installer) fileWithTakenName() *downloadedFile {
	var all []*downloadedFile
	for _, file := range u.game {
		all = append(all, &downloadedFile{own: file.Path, name: file.Path})
	}
	for _, d := range u.downloads {
		all = append(all, d.files...)
	}
	for _, file := range all {
		isRival := func(other *downloadedFile) bool { return other != file && other.name == file.name }
		if file.name != file.own && slices.ContainsFunc(all, isRival) {
			return file
		}
	}
	return nil
}

func (u *installer) anyDownload(r *rapid.T) *download {
	if len(u.downloads) == 0 {
		r.Skip()
	}
	return u.downloads[rapid.IntRange(0, len(u.downloads)-1).Draw(r, "which")]
}

// anyFile also gives the file's ID, which is its name unless a later download has a file of that name.
func (u *installer) anyFile(r *rapid.T) (file *downloadedFile, id string) {
	d := u.anyDownload(r)
	file = d.files[rapid.IntRange(0, len(d.files)-1).Draw(r, "file")]
	for _, later := range u.downloads[slices.Index(u.downloads, d)+1:] {
		if slices.ContainsFunc(later.files, func(other *downloadedFile) bool { return other.own == file.own }) {
			return file, d.name + "/" + file.own
		}
	}
	return file, file.own
}

func (u *installer) remove(r *rapid.T) {
	d := u.anyDownload(r)
	at := slices.IndexFunc(u.overview.Inputs, func(input explorer.Input) bool { return input.Name == d.name })
	u.overview = *u.add(explorer.Drop{Remove: u.overview.Inputs[at].ID}).Overview
	u.downloads = slices.DeleteFunc(u.downloads, func(other *download) bool { return other == d })
}

func (u *installer) change(r *rapid.T, change explorer.ModChange) {
	u.overview = u.changeMods(change)
	if u.bytesRead > 0 {
		r.Fatalf("%+v read %d bytes", change, u.bytesRead)
	}
}

func (u *installer) switchMod(r *rapid.T) {
	d, on := u.anyDownload(r), rapid.Bool().Draw(r, "on")
	for _, file := range d.files {
		file.off = !on
	}
	u.change(r, explorer.ModChange{Kind: "switch", ID: d.name, On: on})
}

func (u *installer) switchFile(r *rapid.T) {
	file, id := u.anyFile(r)
	file.off = !file.off
	u.change(r, explorer.ModChange{Kind: "switch", File: id, On: !file.off})
}

func (u *installer) rename(r *rapid.T) {
	file, id := u.anyFile(r)
	before := file.name
	file.name = rapid.SampledFrom(u.names).Draw(r, "name")
	change := explorer.ModChange{Kind: "place", File: id, To: file.name}
	if u.system == sample.Glacier {
		change.To = strings.TrimSuffix(strings.TrimPrefix(file.name, "chunk0patch"), ".rpkg")
	}
	if u.fileWithTakenName() != nil {
		file.name = before
		u.refuses("changeMods", change, "is taken")
		return
	}
	u.change(r, change)
}

// compare copies the files that are on into one folder, and opens that afresh.
func (u *installer) compare(r *rapid.T) {
	installed := slices.Clone(u.game)
	for _, d := range u.downloads {
		for _, file := range d.files {
			if !file.off {
				installed = append(installed, filetree.Bytes(file.name, file.data))
			}
		}
		if d.definition != nil && slices.ContainsFunc(d.files, func(f *downloadedFile) bool { return !f.off }) {
			installed = append(installed, filetree.Bytes("packagedefinition.txt", d.definition))
		}
	}
	fresh := newBrowser(u.t, games.Table)
	overview := fresh.open(fresh.drop("Data", installed...))
	if got, want := u.outcome(u.browser, u.overview), u.outcome(fresh, overview); !reflect.DeepEqual(got, want) {
		r.Fatalf("arranged:\n%s\ninstalled:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// outcome has the winners, the definition, and the sources that load, each with whether it counts as a mod.
func (u *installer) outcome(p *browser, overview explorer.Overview) []string {
	facts := map[string]bool{}
	for _, row := range p.rows(rows.Query{State: "wins"}) {
		facts[fmt.Sprint(row.Choice.Name, " of size ", *row.Size, " loads from ", row.Source)] = true
	}
	for _, source := range overview.Tree[0].Sources {
		if source.Loads {
			facts[source.Name+" loads: "+source.Tag] = true
		}
	}
	if u.system == sample.Glacier {
		call[string](p, "definition", nil)
		facts[string(p.output)] = true
	}
	return slices.Sorted(maps.Keys(facts))
}
