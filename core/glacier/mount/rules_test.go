package mount_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/sample"
)

const (
	crate = "[assembly:/crate.prim].prim"
	// adds and deletes follow a package's name, without its extension.
	adds    = ".rpkg\nadds " + crate + "\n"
	deletes = ".rpkg\ndeletes " + crate + "\n"

	family = `@partition name=super parent=none type=standard patchlevel=10
@partition name=base parent=super type=standard patchlevel=10
@partition name=harbour parent=base type=standard patchlevel=2
@partition name=villa parent=base type=standard patchlevel=10
[assembly:/Villa/Party.entity].entitytemplate
`
	hitman2 = "@chunk patchlevel=3\n@dlc patchlevel=3\n@dlc patchlevel=3\n"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func files(definition, contents string) []filetree.File {
	built := sample.Game{System: sample.Glacier, Definition: definition, Contents: contents}.Build()
	if len(built.Mistakes) > 0 {
		panic(fmt.Sprint(built.Mistakes))
	}
	return built.Files
}

func open(files ...filetree.File) *mount.Game {
	return must(mount.Open(context.Background(), filetree.New(files...), mount.Options{}))
}

// story gives the crate's chain in short, and its reasons.
func story(g *mount.Game, from string) (chain, reasons string) {
	var links []string
	for _, link := range g.Resolve(g.ParseID(crate), g.Partition(from)) {
		links = append(links, strings.TrimSuffix(link.Package.File, ".rpkg")+" "+link.State.String())
		reasons += link.Reason + "\n"
	}
	return strings.Join(links, ", "), reasons
}

func TestLoadingRules(t *testing.T) {
	for _, test := range []struct{ rule, definition, contents, from, chain, reason string }{
		{"a patch beats the base", family, "chunk0" + adds + "chunk0patch1" + adds, "",
			"chunk0patch1 wins, chunk0 overridden", "after the base"},
		{"patches load by number, with gaps", family, "chunk0patch10" + adds + "chunk0patch9" + adds + "chunk0patch2" +
			adds, "", "chunk0patch10 wins, chunk0patch9 overridden, chunk0patch2 overridden",
			"patch 10 loads after patch 9"},
		{"the level is the last patch to load", family, "chunk2patch2" + adds + "chunk2patch3" + adds, "",
			"chunk2patch3 not-loaded, chunk2patch2 wins", "level of harbour (chunk2) is 2"},
		{"names are in any case", family, "CHUNK0" + adds + "Chunk0Patch1" + adds, "SUPER",
			"Chunk0Patch1 wins, CHUNK0 overridden", ""},
		{"a patch deletes", family, "chunk0" + adds + "chunk0patch1" + deletes, "",
			"chunk0patch1 deletes, chunk0 deleted", "chunk0patch1.rpkg deletes it"},
		{"a patch deletes before it adds", family, "chunk0" + adds + "chunk0patch1" + adds + "deletes " + crate, "",
			"chunk0patch1 wins, chunk0 deleted", "adds the resource again"},
		{"a later patch restores", family, "chunk0" + adds + "chunk0patch1" + deletes + "chunk0patch2" + adds, "",
			"chunk0patch2 wins, chunk0patch1 deletes, chunk0 deleted", "adds the resource again"},
		{"a second deletion does nothing", family, "chunk0" + adds + "chunk0patch1" + deletes + "chunk0patch2" +
			deletes, "", "chunk0patch2 deletes, chunk0patch1 deletes, chunk0 deleted", "has already done so"},
		{"a patch above the level deletes nothing", family, "chunk2" + adds + "chunk2patch3" + deletes, "",
			"chunk2patch3 not-loaded, chunk2 wins", ""},
		{"a deletion spares an ancestor's copy", family, "chunk0" + adds + "chunk3patch1" + deletes, "villa",
			"chunk3patch1 deletes, chunk0 wins", "cannot delete a parent partition's"},
		{"a deletion uncovers an ancestor's copy", family, "chunk0" + adds + "chunk3" + adds + "chunk3patch1" + deletes,
			"villa", "chunk3patch1 deletes, chunk3 deleted, chunk0 wins", "inherits"},
		{"the nearest copy wins", family, "chunk0patch9" + adds + "chunk1" + adds, "villa",
			"chunk1 wins, chunk0patch9 overridden", "nearer"},
		{"a sibling is unseen", family, "chunk2" + adds, "villa", "chunk2 unreachable", "cannot see"},
		{"a child is unseen", family, "chunk1" + adds + "chunk3" + adds, "base", "chunk1 wins, chunk3 unreachable", ""},
		{"with no viewpoint each partition answers", family, "chunk0" + adds + "chunk3" + adds, "",
			"chunk0 wins, chunk3 wins", ""},
		{"an undeclared partition does not load", family, "chunk9" + adds, "", "chunk9 not-loaded",
			"no partition chunk9"},
		{"an unknown name does not load", family, "chunk0" + adds + "chunk0patch2 (1)" + adds, "",
			"chunk0 wins, chunk0patch2 (1) not-loaded", "never asks"},
		{"parts are the base", family, "chunk0part1" + adds + "chunk0part2" + adds + "chunk0patch1" + adds, "",
			"chunk0patch1 wins, chunk0part2 overridden, chunk0part1 overridden", "packages of a base"},
		{"an overflow with a signature is more base", family, "chunk0" + adds + "chunk0overflow0" + adds, "",
			"chunk0overflow0 wins, chunk0 overridden", ""},
		{"an older dlc resolves through chunk0", hitman2, "chunk0" + adds + "dlc0" + adds, "dlc1",
			"chunk0 wins, dlc0 unreachable", ""},
		{"a language is a child at its owner's level", hitman2 + "#langdlc jp\n",
			"dlc0" + adds + "dlc0langjppatch3" + adds + "dlc0langjppatch4" + adds, "dlc0langjp",
			"dlc0langjppatch4 not-loaded, dlc0langjppatch3 wins, dlc0 overridden", ""},
		{"with no definition all patches load below chunk0", "", "chunk0" + adds + "chunk1" + adds + "chunk2patch9999" +
			adds, "chunk2", "chunk2patch9999 wins, chunk0 overridden, chunk1 unreachable", ""},
		{"a damaged package is left out", family, "chunk0" + adds + "chunk0patch1" + adds + "damaged cut", "",
			"chunk0 wins", ""},
		{"a cycle of parents ends",
			"@partition name=a parent=b type=standard patchlevel=1\n@partition name=b parent=a type=standard " +
				"patchlevel=1\n", "chunk0" + adds + "chunk2" + adds, "a", "chunk0 wins, chunk2 not-loaded", ""},
	} {
		chain, reasons := story(open(files(test.definition, test.contents)...), test.from)
		if chain != test.chain || !strings.Contains(reasons, test.reason) {
			t.Errorf("%s:\n got %s\nwant %s\nand %q among:\n%s", test.rule, chain, test.chain, test.reason, reasons)
		}
	}
}

func TestLastEntryOfAPackageWins(t *testing.T) {
	g := open(files("", "chunk0"+adds+"adds "+crate)...)
	if winner, _ := g.Winner(g.ParseID(crate), nil); winner != g.Packages[0].Copy(1) ||
		g.State(g.Packages[0].Copy(0), nil) != mount.Overridden {
		t.Errorf("copy %d wins", winner)
	}
}

func TestOnlyABaseInstallsAPartition(t *testing.T) {
	g := open(files(family, "chunk0.rpkg\nchunk1part1.rpkg\nchunk2patch1.rpkg")...)
	for i, want := range []bool{true, true, false, false} {
		if g.Partitions[i].Installed() != want {
			t.Errorf("%s: want installed %v", g.Partitions[i], want)
		}
	}
}

func TestWhatIfLeavesTheGameAlone(t *testing.T) {
	g := open(files(family, "chunk2"+adds+"chunk2patch3"+adds)...)
	raised := must(packagedef.Parse([]byte(strings.Replace(family, "patchlevel=2", "patchlevel=3", 1))))
	changed, _ := story(g.With(mount.Changes{Definition: raised}), "")
	original, _ := story(g, "")
	if changed != "chunk2patch3 wins, chunk2 overridden" || original != "chunk2patch3 not-loaded, chunk2 wins" {
		t.Errorf("changed: %s; original: %s", changed, original)
	}
}

func TestLevelsAreFoundOnEveryPlatform(t *testing.T) {
	const root = "[assembly:/villa/party.entity].entitytemplate"
	for _, game := range []string{"hitman", "hitman ps5", "hitman ounce", "first-light", "first-light ps5"} {
		g := open(files(family, "game "+game+"\nchunk3.rpkg\nadds "+root)...)
		if g.ParseID(root) != g.ID(0) {
			t.Errorf("%s was taken for %v", game, g.Scheme)
		}
		for _, typed := range []string{root, `"assembly:\villa\party.entity"`, g.ID(0).String()} {
			if p, _ := g.Level(typed); p != g.Partition("villa") {
				t.Errorf("%s: %s is in %v", game, typed, p)
			}
		}
		if p, _ := g.Level("assembly:/villa/party"); p != nil {
			t.Errorf("%s: half a path is in %s", game, p)
		}
	}
}

func TestParseName(t *testing.T) {
	for _, stem := range []string{
		"chunk0", "dlc12patch3", "chunk0langjp", "chunk0langjppatch1", "chunk1part2", "chunk0overflow0",
	} {
		if name, ok := mount.ParseName(strings.ToUpper(stem + ".rpkg")); !ok || name.String() != stem+".rpkg" {
			t.Errorf("%s was read as %s, %v", stem, name, ok)
		}
	}
	for _, stem := range []string{
		"", "chunk", "chunk00", "mod1", "chunk0patch", "chunk0patch0", "chunk0patch02", "chunk0patch+2",
		"chunk0patch99999999999", "chunk0patch1patch2", "chunk0lang", "chunk0patch2 (1)", "chunk0.rpkg",
	} {
		if name, ok := mount.ParseName(stem + ".rpkg"); ok || name != (mount.Name{}) {
			t.Errorf("%s was read as %s", stem, name)
		}
	}
}
