package workspace_test

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/workspace"
)

func TestFolderDiscovery(t *testing.T) {
	for _, c := range []struct {
		name, folder, paths, want string
		passedOver                bool
	}{
		{"Runtime itself", "Runtime", "packagedefinition.txt chunk0.rpkg notes.txt", "chunk0.rpkg", false},
		{"a library of games", "Games", "a/b/Runtime/packagedefinition.txt a/b/Runtime/chunk0.rpkg",
			"chunk0.rpkg", false},
		{"any letter case", "Game", "RUNTIME/PackageDefinition.TXT RUNTIME/Chunk0.RPKG", "Chunk0.RPKG", false},
		{"an install beats a mod's own base", "Game", "chunk1.rpkg x/packagedefinition.txt x/chunk0.rpkg",
			"chunk0.rpkg", false},
		{"an install beats a mod's definition", "Game",
			"packagedefinition.txt chunk0patch5.rpkg Retail/Runtime/chunk0.rpkg", "chunk0.rpkg", false},
		{"macOS's shadows", "Runtime", "chunk0.rpkg ._chunk0.rpkg Data/._A.pak", "chunk0.rpkg", false},
		{"the shallowest definition", "Game",
			"a/b/packagedefinition.txt a/b/chunk1.rpkg z/packagedefinition.txt z/chunk0.rpkg", "chunk0.rpkg", false},
		{"Runtime before its siblings", "Game", "Backup/packagedefinition.txt Backup/chunk1.rpkg " +
			"Runtime/packagedefinition.txt Runtime/chunk0.rpkg", "chunk0.rpkg", false},
		{"Runtime before its cousins", "Games", "a/Backup/packagedefinition.txt a/Backup/chunk1.rpkg " +
			"b/Runtime/packagedefinition.txt b/Runtime/chunk0.rpkg", "chunk0.rpkg", false},
		{"Runtime first with no definition", "Game", "Mods/chunk1.rpkg Runtime/chunk0.rpkg", "chunk0.rpkg", true},
		{"a mod manager's store", "Runtime", "packagedefinition.txt chunk0.rpkg Mods/A/chunk0patch5.rpkg",
			"chunk0.rpkg", false},
		{"a mod with options", "Mod", "Blue/chunk0patch5.rpkg Red/chunk0patch6.rpkg", "chunk0patch5.rpkg", true},
		{"a folder named like a package", "Runtime", "chunk0.rpkg chunk1.rpkg/notes.txt", "chunk0.rpkg", false},
		{"packages beat a Data folder", "Game", "Data/A.pak Runtime/chunk0.rpkg", "chunk0.rpkg", false},
		{"Data itself", "data", "Demo/Sky.tex A.pak", "Demo A.pak", false},
		{"the parent of Data", "Game", "Data/Demo/Sky.tex Data/A.pak Import/Sky.tex", "Demo A.pak", false},
		{"packs in a folder of any name", "Game", "Stuff/A.pak Stuff/B.pak", "A.pak B.pak", false},
		{"a renamed Data folder", "Copy", "Demo/Sky.tex Engine/Console.fnt", "Demo Engine", false},
		{"one top-level C4 folder", "Demo", "Sky.tex Forest/Wood.tex", "Demo", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := open(t, folder(c.folder, tree(c.paths)))
			equal(t, "sources", sources(w), c.want)
			equal(t, "problems", len(w.Problems), 0)
			if c.passedOver && !strings.Contains(strings.Join(w.Notes, " "), "Only the packages in") {
				t.Errorf("no note of the packages passed over: %q", w.Notes)
			}
		})
	}
}

func TestNothingToOpen(t *testing.T) {
	_, err := workspace.Open(t.Context(), workspace.Options{})
	fails(t, err, fault.ErrUsage, "nothing to open")
	for _, paths := range []string{"", "holiday.jpg"} {
		_, err = workspace.Open(t.Context(), workspace.Options{}, folder("Photos", tree(paths)))
		fails(t, err, fault.ErrFormat, "Photos: it holds no .rpkg")
	}
	_, err = workspace.Open(t.Context(), workspace.Options{},
		folder("Drive", tree(strings.Repeat("deep/", 20)+"chunk0.rpkg")))
	fails(t, err, fault.ErrUnsupported, "the part of it that was searched")
}

func TestOverlays(t *testing.T) {
	game, data := folder("Game", tree("Runtime/packagedefinition.txt Runtime/chunk0.rpkg")),
		folder("Data", tree("Demo/Sky.tex"))
	for name, c := range map[string]struct {
		base, over workspace.Input
		want       string
	}{
		"a loose patch": {game, loose(tree("chunk0patch5.rpkg")...), "chunk0.rpkg chunk0patch5.rpkg"},
		"a mod's folder": {game, folder("Mod", tree("readme.txt Runtime/chunk0patch5.rpkg")),
			"chunk0.rpkg chunk0patch5.rpkg"},
		"a mod's ZIP": {game, loose(zipped("Mod.ZIP", tree("readme.txt Mod/chunk0patch5.rpkg"))),
			"chunk0.rpkg chunk0patch5.rpkg"},
		"a loose pack":       {data, loose(tree("A.pak")...), "Demo A.pak"},
		"a pack in a ZIP":    {data, loose(zipped("mod.zip", tree("A.pak"))), "Demo A.pak"},
		"a zipped C4 folder": {data, loose(zipped("download.zip", tree("Mod/Sky.tex readme"))), "Demo Mod"},
		"zipped C4 files":    {data, loose(zipped("Mod.zip", tree("Sky.tex Forest/Wood.tex"))), "Demo Mod"},
		"a C4 mod's files":   {data, folder("Mod", tree("Sky.tex Forest/Wood.tex")), "Demo Mod"},
	} {
		t.Run(name, func(t *testing.T) {
			w := open(t, c.base, c.over)
			equal(t, "sources", sources(w), c.want)
			equal(t, "problems and notes", len(w.Problems)+len(w.Notes), 0)
		})
	}
}

func TestALaterFileReplacesOneOfTheSameName(t *testing.T) {
	later := glacier("", "chunk0.rpkg\nadds "+crane)[0]
	later.Path = "CHUNK0.rpkg"
	w := open(t, folder("Runtime", tree("chunk0.rpkg")), loose(later))
	equal(t, "sources", sources(w), "CHUNK0.rpkg")
	equal(t, "the earlier file's resource", must(w.Resolve(crate, "")).Found, false)
	equal(t, "notes", w.Notes, []string{"CHUNK0.rpkg was given twice; the later one is used."})
}

func TestALaterDefinitionIsUsedWhateverItsName(t *testing.T) {
	for _, name := range []string{"PackageDefinition.txt", "packagedefinition (1).txt"} {
		w := open(t, folder("Runtime", tree("packagedefinition.txt chunk0.rpkg")),
			loose(filetree.Bytes(name, []byte("@partition name=only parent=none type=standard patchlevel=1"))))
		equal(t, name, must(w.Partitions()).Partitions[0].Name, "only")
		equal(t, "notes", len(w.Notes), 1)
	}
}

func TestTheFirstInputDecidesTheEngine(t *testing.T) {
	game, data := folder("Runtime", tree("chunk0.rpkg chunk1.rpkg")), folder("Data", tree("A.pak B.pak"))
	for want, w := range map[string]*workspace.Workspace{
		"chunk0.rpkg chunk1.rpkg": open(t, game, data), "A.pak B.pak": open(t, data, game),
	} {
		equal(t, "sources", sources(w), want)
		if len(w.Problems) != 1 {
			t.Fatalf("problems: %v", w.Problems)
		}
		fails(t, w.Problems[0], fault.ErrUsage, "Close what is open")
	}
}

func TestOneBadFileAmongGoodOnes(t *testing.T) {
	text := func(name, content string) filetree.File { return filetree.Bytes(name, []byte(content)) }
	rpkg, pak := string(contentOf(tree("chunk1.rpkg")[0])), string(contentOf(tree("A.pak")[0]))
	locked := filetree.File{
		Path: "chunk1.rpkg", Size: 99, Open: func() (io.ReaderAt, error) { return nil, fs.ErrPermission },
	}
	for _, c := range []struct {
		file filetree.File
		kind error
		says string
	}{
		{text("chunk1.rpkg", rpkg[:30]), fault.ErrDamaged, ""},
		{text("chunk2.rpkg", "<html>Not found</html>"), fault.ErrFormat, ""},
		{locked, fs.ErrPermission, "denied"},
		{text("chunk1.rpkg.bak", rpkg), fault.ErrUsage, "ends in .rpkg"},
		{text("A.old", pak), fault.ErrUsage, "ends in .pak"},
		{text("A.pak", "another engine's archive, of some length"), fault.ErrFormat, ""},
		{text("a.rar", "Rar!\x1a\x07\x00"), fault.ErrUnsupported, "RAR"},
		{text("a.7z", "7z\xbc\xaf\x27\x1c"), fault.ErrUnsupported, "7z"},
		{text("quake.pak", "PACK"+strings.Repeat("\x00", 40)), fault.ErrUnsupported, "Quake"},
		{text("unreal.pak", strings.Repeat("\x00", 300)+"\xE1\x12\x6F\x5A"), fault.ErrUnsupported, "Unreal"},
		{zipped("cry.pak", tree("readme.txt")), fault.ErrUnsupported, "CryEngine"},
		{zipped("mod.rar", tree("chunk1.rpkg")), fault.ErrUsage, "ZIP archive under another name"},
		{zipped("outer.zip", tree("Mod/inner.rar")), fault.ErrFormat, "the archive Mod/inner.rar. Unpack"},
		{zipped("twice.zip", tree("inner.zip")), fault.ErrFormat, "the archive inner.zip. Unpack twice.zip"},
		{text("a.hmla", "HMLA\x01"), fault.ErrUnsupported, "localisation"},
		{text("b.hmla", "ALMH\x01"), fault.ErrUnsupported, "localisation"},
		{text("hash_list.txt", "# Names\n00AAAAAAAAAAAAAA.PRIM,a\n"), fault.ErrUsage, "it is a hash list"},
		{text("a.zip", "PK\x03\x04"), fault.ErrDamaged, "ZIP"},
		{zipped("b.zip", tree("readme.txt")), fault.ErrFormat, "holds no .rpkg"},
		{text("a.jpg", "\xff\xd8\xff\x00"), fault.ErrFormat, "not a kind of file"},
		{text("README.txt", "Copy the patch to Runtime."), fault.ErrFormat, ""},
		{text("packagedefinition.txt", "Copy the patch to Runtime."), fault.ErrFormat, ""},
		{text("empty", ""), fault.ErrFormat, ""},
	} {
		t.Run(c.file.Path, func(t *testing.T) {
			w := open(t, loose(tree("chunk0.rpkg")[0], c.file))
			equal(t, "the good resource", must(w.Resolve(crate, "chunk0")).Found, true)
			if len(w.Problems) != 1 || w.Problems[0].File != c.file.Path || w.Problems[0].Fix == "" {
				t.Fatalf("problems: %v", w.Problems)
			}
			fails(t, w.Problems[0], c.kind, c.says)
		})
	}
}

func TestEmptyWhenNoFileCanBeRead(t *testing.T) {
	for bad, good := range map[string]string{"chunk1.rpkg": "chunk0.rpkg", "B.pak": "A.pak"} {
		files := append(tree(good), filetree.Bytes(bad, nil))
		equal(t, bad+" alone", open(t, folder("Game", files[1:])).Empty(), true)
		w := open(t, folder("Game", files))
		equal(t, bad+" and "+good, []any{w.Empty(), sources(w), len(w.Problems)}, []any{false, good, 1})
	}
}

func TestReplaceSeesAChangeOfTheSameSize(t *testing.T) {
	old := open(t, loose(glacier("", "chunk0.rpkg\nadds "+crate)...))
	w := must(workspace.Open(t.Context(), workspace.Options{Replace: old},
		loose(glacier("", "chunk0.rpkg\nadds "+crane)...)))
	defer w.Close()
	equal(t, "found", must(w.Resolve(crane, "")).Found, true)
}

func TestOpenIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, input := range []workspace.Input{
		folder("Runtime", tree("chunk0.rpkg")), folder("Data", tree("A.pak")), loose(tree("chunk0.rpkg")...),
	} {
		if _, err := workspace.Open(ctx, workspace.Options{}, input); !errors.Is(err, context.Canceled) {
			t.Errorf("%q: got %v", input.Name, err)
		}
	}
}
