package datadir_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/c4/pak"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/property"
)

type files = map[string]string

type failer interface{ Fatal(...any) }

func folderOf(contents files) fstest.MapFS {
	folder := fstest.MapFS{}
	for path, body := range contents {
		folder[path] = &fstest.MapFile{Data: []byte(body)}
	}
	return folder
}

func packOf(t failer, contents files) string {
	var out bytes.Buffer
	if _, err := pak.Write(context.Background(), &out, folderOf(contents), pak.WriteOptions{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func open(t failer, data fs.FS) *datadir.Dir {
	d, err := datadir.Open(context.Background(), data, datadir.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func load(t failer, d fs.FS, path string) string {
	body, err := fs.ReadFile(d, path)
	if err != nil {
		t.Fatal(err)
	}
	return string(body)
}

func sourceNames(d *datadir.Dir) (names []string) {
	for _, source := range d.Sources {
		names = append(names, source.Name)
	}
	return names
}

func copyNames(d *datadir.Dir) (names []string) {
	for _, c := range d.Copies {
		name := c.Source.Name + ":" + c.Path()
		if c.Wins {
			name += " wins"
		}
		names = append(names, name)
	}
	return names
}

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func moddedGame(t failer) fstest.MapFS {
	return folderOf(files{
		"Demo/Sky.tex": "loose", "Demo/Inner.pak": packOf(t, files{"Unseen.tex": ""}),
		"Zoo/Forest/Wood.tex": "oak", "Zoo/forest/moss.tex": "moss",
		"MyPatch10.pak": packOf(t, files{"Sky.tex": "ten"}),
		"MyPatch2.PAK":  packOf(t, files{"SKY.tex": "two", "Sky.mdl": "dome"}),
		"Loose.tex":     "",
	})
}

func TestSourcesMergeInLoadOrder(t *testing.T) {
	d := open(t, moddedGame(t))
	equal(t, []string{"Demo", "Zoo", "MyPatch10.pak", "MyPatch2.PAK"}, sourceNames(d))
	equal(t, []string{
		"Zoo:forest/moss.tex wins", "Zoo:Forest/Wood.tex wins", "Demo:Inner.pak wins", "MyPatch2.PAK:Sky.mdl wins",
		"MyPatch2.PAK:SKY.tex wins", "MyPatch10.pak:Sky.tex", "Demo:Sky.tex",
	}, copyNames(d))
	equal(t, []string{"Loose.tex"}, d.Ignored)
	if last := d.Sources[3]; !last.Pack || last.Count != 2 || last.Size != 7 {
		t.Errorf("got %+v", last)
	}
}

func TestFSLoadsWinnersInAnyCase(t *testing.T) {
	d := open(t, moddedGame(t))
	if err := fstest.TestFS(d, "SKY.tex", "forest/moss.tex", "forest/Wood.tex"); err != nil {
		t.Error(err)
	}
	equal(t, "two", load(t, d, "sky.TEX"))
	equal(t, "oak", load(t, d, "FOREST/wood.tex"))
	for _, absent := range []string{"Sky", "Loose.tex", "Unseen.tex", "Demo/Sky.tex", "/Sky.tex"} {
		if _, err := d.Open(absent); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: %v", absent, err)
		}
	}
}

func TestNamesThatAreNoPathStayOutOfTheFS(t *testing.T) {
	pack := packOf(t, files{"UP/a.tex": "", "Caf?.tex": "", "b.tex": ""})
	d := open(t, folderOf(files{"Odd.pak": strings.NewReplacer("UP", "..", "Caf?", "Caf\xe9").Replace(pack)}))
	equal(t, []string{"Odd.pak:../a.tex wins", "Odd.pak:b.tex wins", "Odd.pak:Caf\xe9.tex wins"}, copyNames(d))
	listed, _ := fs.Glob(d, "*")
	equal(t, []string{"b.tex"}, listed)
}

func TestStrayAndBrokenFilesStopNothingElse(t *testing.T) {
	d := open(t, folderOf(files{
		".git/a.idx": "", "._Demo.pak": "", "desktop.ini": "", "Empty.pak": "", "Quake.pak": "PACK",
		"Demo/.git/a.idx": "", "Demo/desktop.ini": "", "Demo/README": "", "Demo/Wood.tex": "", "Folder.pak/Sky.tex": "",
	}))
	equal(t, []string{"Folder.pak:Sky.tex wins", "Demo:Wood.tex wins"}, copyNames(d))
	equal(t, []string{"._Demo.pak", "desktop.ini"}, d.Ignored)
	if len(d.Problems) != 2 || d.Problems[0].File != "Empty.pak" || !errors.Is(d.Problems[1], fault.ErrUnsupported) {
		t.Errorf("got %v", d.Problems)
	}
}

func TestLinksAreFollowedAtTheTop(t *testing.T) {
	data := folderOf(files{".store/Mod/Wood.tex": "oak", ".store/pack": packOf(t, files{"Sky.tex": "blue"})})
	for path, target := range (files{"Mod": ".store/Mod", "Mod.pak": ".store/pack", "Gone": "nowhere",
		".store/Mod/Loop": ".."}) {
		data[path] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
	}
	d := open(t, data)
	equal(t, "oak blue", load(t, d, "Wood.tex")+" "+load(t, d, "Sky.tex"))
	if len(d.Problems) != 2 || d.Problems[0].File != "Gone" || d.Problems[1].File != "Mod/Loop" {
		t.Errorf("got %v", d.Problems)
	}
}

// watchedFS counts open files, and refuses one name.
type watchedFS struct {
	data   fs.FS
	locked string
	open   int
}

type watchedFile struct {
	randomAccessFile
	owner *watchedFS
}

type randomAccessFile interface {
	fs.File
	ReadAt([]byte, int64) (int, error)
}

func (w *watchedFS) Open(name string) (fs.File, error) {
	if name == w.locked {
		return nil, fs.ErrPermission
	}
	file, err := w.data.Open(name)
	if regular, ok := file.(randomAccessFile); ok {
		w.open++
		return watchedFile{regular, w}, nil
	}
	return file, err
}

func (f watchedFile) Close() error {
	f.owner.open--
	return nil
}

func TestALockedSourceIsAProblem(t *testing.T) {
	for _, locked := range []string{"Zoo", "MyPatch10.pak"} {
		d := open(t, &watchedFS{data: moddedGame(t), locked: locked})
		if len(d.Sources) != 3 || len(d.Problems) != 1 || d.Problems[0].File != locked {
			t.Errorf("%s: sources %v, problems %v", locked, sourceNames(d), d.Problems)
		}
	}
	if _, err := datadir.Open(t.Context(), &watchedFS{locked: "."}, datadir.Options{}); !errors.Is(err,
		fs.ErrPermission) {
		t.Errorf("a locked Data folder gave %v", err)
	}
}

func TestNoFileIsLeftOpen(t *testing.T) {
	game := moddedGame(t)
	game["Empty.pak"] = &fstest.MapFile{}
	data := &watchedFS{data: game}
	d := open(t, data)
	load(t, d, "Sky.tex")
	load(t, d, "Forest/Wood.tex")
	if err := d.With(nil).Close(); err != nil || data.open != 2 {
		t.Errorf("%d files open, want the two packs; error %v", data.open, err)
	}
	if err := errors.Join(d.Close(), d.Close()); err != nil || data.open != 0 {
		t.Errorf("%d files open after Close; error %v", data.open, err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := datadir.Open(ctx, data, datadir.Options{Progress: func(done, total int64) {
		if done == total-1 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || data.open != 0 {
		t.Errorf("%d files open after cancelling; error %v", data.open, err)
	}
}

func TestFind(t *testing.T) {
	d := open(t, folderOf(files{
		"A/Wood.tex": "", "B/Wood.tex": "", "A/Wood.mdl": "", "A/Wood.tex.bak": "", "A/Wood 2.tex": "",
		"A/Forest/v1.0.wld": "", "A/é.tex": "",
	}))
	for typed, want := range map[string][]string{
		"wood": {"Wood.mdl", "Wood.tex"}, "WOOD.TEX": {"Wood.tex"}, `forest\v1.0`: {"Forest/v1.0.wld"}, "é": {"é.tex"},
		"É": nil, "Woo": nil, "Forest": nil, "Forest/v1": nil, "A/Wood": nil, "": nil,
	} {
		t.Run(typed, func(t *testing.T) { equal(t, want, d.Find(typed)) })
	}
}

func TestChainNamesTheRuleAndOwnsUpToAssumptions(t *testing.T) {
	for _, c := range []struct {
		winner, loser string
		rule          datadir.Rule
		assumed       bool
	}{
		{"Demo.pak", "demo", datadir.PackBeatsItsFolder, false},
		{"Demo.pak", "Zoo", datadir.PackBeatsFolder, true},
		{"Two", "One", datadir.LaterFolder, true},
		{"MyPatch2.pak", "MyPatch1.pak", datadir.LaterPack, false},
		{"MyPatch10.pak", "MyPatch09.pak", datadir.LaterPack, false},
		{"MyPatch2.pak", "MyPatch10.pak", datadir.LaterPack, true},
		{"apple.pak", "Zoo.pak", datadir.LaterPack, true},
		{"_last.pak", "Zoo.pak", datadir.LaterPack, true},
	} {
		data := files{}
		for _, source := range []string{c.winner, c.loser} {
			if strings.HasSuffix(source, ".pak") {
				data[source] = packOf(t, files{"Sky.tex": ""})
			} else {
				data[source+"/Sky.tex"] = ""
			}
		}
		chain := open(t, folderOf(data)).Chain("sky.tex")
		if len(chain) != 2 || chain[0].Copy.Source.Name != c.winner {
			t.Fatalf("%v: got %v", c, chain)
		}
		for _, link := range chain {
			namesBoth := strings.Contains(link.Reason, c.winner) && strings.Contains(link.Reason, c.loser)
			if link.Rule != c.rule || !namesBoth || strings.Contains(link.Reason, "assumes") != c.assumed {
				t.Errorf("%v: got %s, %q", c, link.Rule, link.Reason)
			}
		}
	}
}

func TestChainWithinOneSource(t *testing.T) {
	d := open(t, folderOf(files{"Demo/Sky.tex": "", "Demo/Wood.tex": "upper", "Demo/wood.tex": "lower"}))
	equal(t, datadir.Only, d.Chain("Sky.tex")[0].Rule)
	equal(t, datadir.SameSource, d.Chain("Wood.tex")[1].Rule)
	equal(t, "lower", load(t, d, "Wood.tex"))
	equal(t, 0, len(d.Chain("Sky")))
}

func TestWith(t *testing.T) {
	d := open(t, moddedGame(t))
	before := copyNames(d)
	renamed := d.With(files{"MyPatch2.PAK": "MyPatch02.pak", "Zoo": "Aviary"})
	equal(t, []string{"Aviary", "Demo", "MyPatch02.pak", "MyPatch10.pak"}, sourceNames(renamed))
	equal(t, "Zoo", renamed.Sources[0].OnDisk)
	equal(t, "ten oak", load(t, renamed, "Sky.tex")+" "+load(t, renamed, "Forest/Wood.tex"))

	unpatched := renamed.With(files{"MyPatch02.pak": "", "MyPatch10.pak": "MyPatch10.off"})
	equal(t, "loose", load(t, unpatched, "Sky.tex"))
	equal(t, []string{"Loose.tex", "MyPatch10.off"}, unpatched.Ignored)
	equal(t, before, copyNames(d))
}

func TestAWhatIfAgreesWithTheSameChangeOnDisk(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		newNames := rapid.Permutation([]string{"Mod1", "Mod2", "Mod10", "mod", "", ""}).Draw(t, "newNames")
		resources := rapid.MapOf(rapid.StringMatching(`(D/)?[ab]\.(tex|mdl)`), rapid.String())
		before, after, changes := files{}, files{}, files{}
		for i, old := range []string{"A", "B", "C", "D"} {
			contents, name := resources.Draw(t, old), newNames[i]
			suffix := rapid.SampledFrom([]string{"", ".pak"}).Draw(t, "suffix")
			onDisk := files{suffix: packOf(t, contents)}
			if suffix == "" {
				onDisk = files{}
				for path, body := range contents {
					onDisk["/"+path] = body
				}
			}
			changes[old+suffix] = ""
			for rest, body := range onDisk {
				before[old+rest] = body
				if name != "" {
					after[name+rest], changes[old+suffix] = body, name+suffix
				}
			}
		}
		whatIf, want := open(t, folderOf(before)).With(changes), open(t, folderOf(after))
		if diff := cmp.Diff(copyNames(want), copyNames(whatIf)); diff != "" {
			t.Fatal(diff)
		}
		for _, c := range want.Copies {
			if load(t, whatIf, c.Path()) != load(t, want, c.Path()) {
				t.Fatal(c.Path(), "differs")
			}
		}
	})
}

func TestComparingContents(t *testing.T) {
	long := strings.Repeat("x", 1<<20)
	for name, bodies := range map[string][2]string{
		"empty": {"", ""}, "sizes differ": {"a", "ab"}, "long": {long + "a", long + "a"},
		"last byte differs": {long + "a", long + "b"},
	} {
		d := open(t, folderOf(files{"A.pak": packOf(t, files{"Sky.tex": bodies[0]})}))
		other := open(t, folderOf(files{"A/Sky.tex": bodies[1]}))
		copies := []datadir.Copy{d.Copies[0], other.Copies[0]}
		if same, err := d.Same(copies[0], copies[1]); err != nil || same != (bodies[0] == bodies[1]) {
			t.Errorf("%s: Same gave %v, %v", name, same, err)
		}
		for i, c := range copies {
			if digest, err := d.Digest(c); err != nil || digest != sha256.Sum256([]byte(bodies[i])) {
				t.Errorf("%s: Digest gave %x, %v", name, digest, err)
			}
		}
	}
}

func TestAFileChangedSinceOpeningIsNamed(t *testing.T) {
	for name, body := range (files{"Demo/Sky.tex": "blue", "Demo.pak": packOf(t, files{"Sky.tex": "blue"})}) {
		data := folderOf(files{name: body})
		d := open(t, data)
		data[name].Data = data[name].Data[:max(len(body)-14, 1)]
		_, digestErr := d.Digest(d.Copies[0])
		_, sameErr := d.Same(d.Copies[0], d.Copies[0])
		_, readErr := fs.ReadFile(d, "Sky.tex")
		for _, err := range []error{digestErr, sameErr, readErr} {
			if err == nil || !strings.Contains(err.Error(), name+": it has changed on disk") {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
}
