package workspace_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/sample"
	"github.com/packice/packice/core/workspace"
)

const (
	superLine   = "@partition name=super parent=none type=standard patchlevel=310\n"
	harbourLine = "@partition name=harbour parent=super type=standard patchlevel=310\n"
	villaLine   = "@partition name=villa parent=super type=standard patchlevel=20\n"
	siblings    = superLine + harbourLine + villaLine
	twoDLCs     = "@chunk patchlevel=310\n@dlc patchlevel=310\n@dlc patchlevel=310\n"
	// Each of the siblings' bases holds one resource.
	bases = "chunk0.rpkg; adds $S; chunk1.rpkg; adds $H; text same; chunk2.rpkg; adds $V; text same; "
)

const scene = "chunk0patch1.rpkg; adds $T; needs $B; entity A; adds $B; "

// updatedStrings has a table to which an update has added the string B, and begins a mod's copy of it.
const updatedStrings = "chunk0patch1.rpkg; adds [a:/t].x; type LOCR; says A = 1; " +
	"chunk0patch2.rpkg; adds [a:/t].x; type LOCR; says A = 1; says B = 2; " +
	"chunk0patch20.rpkg; adds [a:/t].x; type LOCR; "

// twoEntities begins a mod that has the entities 0a and 0b.
const twoEntities = "chunk0patch1.rpkg; adds 00000000000000D0; needs 00000000000000B0; adds 00000000000000B0.TBLU; " +
	"mod a; creates 00000000000000D0 0a; creates 00000000000000D0 0b; "

func parentPatch(child, parent string) string {
	return "file move" + child + `.entity.patch.json = {"tempHash":"00000000000000D0","tbluHash":"00000000000000B0",` +
		`"patch":[{"SubEntityOperation":["` + child + `",{"SetParent":"` + parent + `"}]}]}; `
}

// shorthand keeps a game to one line.
var shorthand = strings.NewReplacer("; ", "\n", ", ", "\n  ",
	"$S", "[assembly:/super.prim].prim", "$H", "[assembly:/harbour.prim].prim",
	"$T", "[assembly:/a.entity].entitytemplate", "$B", "[assembly:/a.entity].entityblueprint",
	"$V", "[assembly:/villa.prim].prim", "$N", "[assembly:/new.prim].prim")

func shortGlacier(definition, contents string) sample.Game {
	return sample.Game{
		System: sample.Glacier, Definition: shorthand.Replace(definition), Contents: shorthand.Replace(contents),
	}
}

func withMods(mods string) sample.Game { return shortGlacier(siblings, bases+mods) }
func withLine(line string) sample.Game { return shortGlacier(siblings+line, bases) }
func shortC4(text string) sample.Game {
	return sample.Game{System: sample.C4, Contents: shorthand.Replace(text)}
}

func openGame(t *testing.T, game sample.Game) *workspace.Workspace {
	t.Helper()
	name := map[string]string{sample.Glacier: "Runtime", sample.C4: "Data"}[game.System]
	return open(t, folder(name, build(game)))
}

func checked(t *testing.T, w *workspace.Workspace) workspace.Report {
	t.Helper()
	return must(w.Check(t.Context(), workspace.CheckOptions{}))
}

func codesOf(findings []finding.Finding) string {
	var codes []string
	for _, f := range findings {
		codes = append(codes, string(f.Code))
	}
	return strings.Join(codes, " ")
}

var ruleCases = map[finding.Code]struct {
	raises sample.Game
	// files are space-separated, and says is part of the message or the hint.
	files, says string
	nearMisses  []sample.Game
}{
	finding.PatchAboveLevel: {withMods("chunk2patch21.rpkg; adds $V"), "chunk2patch21.rpkg packagedefinition.txt",
		"chunk2patch21.rpkg never loads: villa's patch level is 20. Raise it to 21 or more.",
		[]sample.Game{withMods("chunk2patch20.rpkg; adds $V")}},
	finding.PackageUndeclared: {withMods("CHUNK3.rpkg"), "CHUNK3.rpkg", "no partition chunk3",
		[]sample.Game{shortGlacier("", "chunk3.rpkg")}},
	finding.PackageDamaged: {withMods("chunk0patch10.rpkg; adds $S; damaged cut"), "chunk0patch10.rpkg",
		"nothing in it loads",
		[]sample.Game{withMods("chunk0patch10.rpkg")}},
	finding.PackageNameUnknown: {withMods("chunk0patch02.rpkg"), "chunk0patch02.rpkg", "Rename it chunk0patch2.rpkg.",
		[]sample.Game{withMods("Chunk0Patch2.RPKG")}},
	finding.PackageMisplaced: {withMods("My Mod/chunk0patch10.rpkg; adds $S"), "Runtime/My Mod/chunk0patch10.rpkg",
		"Move it into Runtime.",
		[]sample.Game{
			withMods("Old backup/chunk0patch10.rpkg"),
			shortGlacier(siblings, "chunk0patch10.rpkg; Extra/chunk0patch11.rpkg"),
		}},
	finding.FormatOtherGame: {shortGlacier(twoDLCs, "chunk0.rpkg; adds $S; chunk0patch10.rpkg; "+
		"header chunk0patch10; adds $S"), "chunk0patch10.rpkg", "read only version 1",
		[]sample.Game{
			withMods("chunk0patch10.rpkg; header chunk0patch10; adds $S"),
			shortGlacier(siblings, "game first-light; "+bases+"chunk0patch1.rpkg"),
		}},
	finding.BaseMissing: {shortGlacier(siblings, "chunk1patch10.rpkg; adds $H; needs $N"), "chunk1patch10.rpkg",
		"without chunk1.rpkg",
		[]sample.Game{
			shortGlacier(siblings, "chunk1part1.rpkg; chunk1patch10.rpkg"),
			shortGlacier(siblings, "chunk1.rpkg; damaged cut; chunk1patch10.rpkg"),
		}},
	finding.DefinitionMissing: {shortGlacier("", bases+"chunk1patch10.rpkg; adds $V; needs $N"), "", "skipped",
		[]sample.Game{withMods("")}},
	finding.ReferenceUnreachable: {withMods("chunk1patch10.rpkg; adds $H; needs $V"), "chunk1patch10.rpkg chunk2.rpkg",
		"from villa (chunk2) into a patch of harbour (chunk1)",
		[]sample.Game{
			withMods("chunk1patch10.rpkg; adds $H; needs $S; wants $V"),
			withMods("chunk1patch9.rpkg; adds $H; needs $V"),
			shortGlacier(superLine+strings.Replace(harbourLine, "super", "supper", 1)+villaLine,
				bases+"chunk1patch10.rpkg; adds $H; needs $S"),
		}},
	finding.ReferenceMissing: {withMods("chunk1patch10.rpkg; adds $H; needs $N"), "chunk1patch10.rpkg",
		"which no package supplies",
		[]sample.Game{
			withMods("chunk1patch10.rpkg; adds $H; wants $N; needs 00FFFFFFFFFFFFFF"),
			withMods("chunk1patch10.rpkg; adds $H; needs $N; chunk0patch11.rpkg; adds $N"),
			withMods("chunk1patch1.rpkg; adds $H; needs $N; chunk1patch11.rpkg; adds $H"),
			withMods("chunk1patch10.rpkg; adds $H; needs $S; chunk0patch10.rpkg; deletes $S"),
			withMods("chunk1patch10.rpkg; adds $H; needs $N; chunk0patch1.rpkg; adds $N; damaged cut"),
			shortGlacier(siblings, "chunk1.rpkg; chunk1patch10.rpkg; adds $H; needs $S"),
			shortGlacier(siblings,
				"chunk0.rpkg; adds $S; damaged cut; chunk1.rpkg; chunk1patch10.rpkg; adds $H; needs $S"),
		}},
	finding.ReferenceEarlierDLC: {shortGlacier(twoDLCs, "chunk0.rpkg; dlc0.rpkg; adds $H; dlc1.rpkg; adds $V; "+
		"dlc1patch10.rpkg; adds $V; needs $H"), "dlc1patch10.rpkg dlc0.rpkg", "from dlc0",
		[]sample.Game{shortGlacier(twoDLCs,
			"chunk0.rpkg; dlc0.rpkg; dlc1.rpkg; adds $V; dlc0patch10.rpkg; adds $H; needs $V")}},
	finding.DeletesNeeded: {withMods("chunk1patch1.rpkg; adds $H; needs $S; chunk0patch10.rpkg; deletes $S"),
		"chunk0patch10.rpkg chunk1patch1.rpkg", "which chunk1patch1.rpkg still needs",
		[]sample.Game{
			withMods("chunk1patch1.rpkg; adds $H; wants $S; chunk0patch10.rpkg; deletes $S"),
			withMods("chunk1patch1.rpkg; adds $H; needs $S; adds $S; chunk0patch10.rpkg; deletes $S"),
			withMods("chunk1patch1.rpkg; adds $H; needs $S; chunk0patch10.rpkg; deletes $S; adds $S"),
			withMods("chunk1patch1.rpkg; adds $H; needs $S; chunk0patch1.rpkg; deletes $S; chunk0patch10.rpkg; " +
				"deletes $S"),
		}},
	finding.DeletesInherited: {withMods("chunk1patch10.rpkg; deletes $S"), "chunk1patch10.rpkg chunk0.rpkg",
		"in a patch of super (chunk0)",
		[]sample.Game{withMods("chunk1patch1.rpkg; adds $S; chunk1patch10.rpkg; deletes $S")}},
	finding.WrongPartition: {withMods("chunk1patch10.rpkg; adds $V; text sane"), "chunk1patch10.rpkg chunk2.rpkg",
		"a patch of villa (chunk2), such as chunk2patch10.rpkg",
		[]sample.Game{
			withMods("chunk1patch10.rpkg; adds $V; text same"),
			withMods("chunk0patch1.rpkg; adds $V; chunk1patch10.rpkg; adds $V"),
			withMods("chunk1patch10.rpkg; adds $V; text new; chunk2patch10.rpkg; adds $V; text new"),
		}},
	finding.OverridesNothing: {withMods("chunk0patch10.rpkg; adds $N"), "chunk0patch10.rpkg",
		"another game or platform",
		[]sample.Game{
			withMods("chunk0patch10.rpkg; adds $N; adds $S"), withMods("chunk0patch10.rpkg; adds $N; deletes $S"),
		}},
	finding.HeaderNameMismatch: {withMods("chunk0patch3.rpkg; header chunk1patch3"), "chunk0patch3.rpkg",
		"the header of chunk1patch3.rpkg",
		[]sample.Game{withMods("chunk0patch300.rpkg; header chunk0patch44")}},
	finding.TableSizeWrong: {withMods("chunk0patch1.rpkg; adds $S; damaged table-size"), "chunk0patch1.rpkg",
		"misstates",
		[]sample.Game{withMods("chunk0patch1.rpkg; adds $S")}},
	finding.PatchGap: {shortGlacier("#chunk patchlevel=9", "chunk0.rpkg; chunk0patch1.rpkg; chunk0patch3.rpkg"),
		"chunk0patch3.rpkg", "no chunk0patch2.rpkg",
		[]sample.Game{
			shortGlacier("#chunk patchlevel=9", "chunk0.rpkg; chunk0patch1.rpkg; chunk0patch2.rpkg"),
			shortGlacier("#chunk patchlevel=9", "chunk0patch3.rpkg"),
			shortGlacier("@chunk patchlevel=9", "chunk0.rpkg; chunk0patch3.rpkg"),
		}},
	finding.DuplicateID: {withMods("chunk0patch1.rpkg; adds $S; adds $N; adds $S"), "chunk0patch1.rpkg",
		"more than once",
		[]sample.Game{withMods("chunk0patch1.rpkg; adds $S")}},
	finding.ChecksumMismatch: {withMods("damaged checksum"), "packagedefinition.txt", "checksum",
		[]sample.Game{withMods("")}},
	finding.ParentUnknown: {withLine("@partition name=x parent=y type=addon patchlevel=1"),
		"packagedefinition.txt", `"y"`,
		[]sample.Game{withLine("@partition name=x parent=villa type=addon patchlevel=1")}},
	finding.ParentCycle: {withLine("@partition name=x parent=x type=addon patchlevel=1"),
		"packagedefinition.txt", "loop",
		[]sample.Game{withLine("@partition name=x parent=none type=addon patchlevel=1")}},
	finding.PartitionDuplicate: {withLine(villaLine), "packagedefinition.txt", "chunk3",
		[]sample.Game{withLine("// " + villaLine)}},
	finding.RootMalformed: {withLine("[assembly:/villa.prim.prim"), "packagedefinition.txt", "line 4",
		[]sample.Game{withLine("$V")}},
	finding.RootPlatformTag: {withLine("[assembly:/villa.prim].pc_prim"), "packagedefinition.txt", "pc_",
		[]sample.Game{withLine("[assembly:/pc_villa.prim].prim")}},
	finding.RootMissing: {withLine("$H"), "packagedefinition.txt", "chunk1.rpkg has it",
		[]sample.Game{withLine("$S"), shortGlacier(siblings+"$V", "chunk0.rpkg"), shortGlacier(siblings+"$V", "")}},
	finding.LineUnknown: {withLine("@include more"), "packagedefinition.txt", "Line 4",
		[]sample.Game{withLine("// @include more")}},
	finding.ModRequirement: {shortGlacier("", "mod a; requires b ^2.0.0; says A = a; mod b 1.9.0; says B = b"),
		"a/manifest.json", "is at version 1.9.0",
		[]sample.Game{
			shortGlacier("", "mod a; requires b ^2.0.0; mod b 2.1.0"),
			shortGlacier("", "mod a; option x off; requires b"), shortGlacier("", "mod a; off; requires b"),
		}},
	finding.ModIncompatible: {shortGlacier("", "mod a; incompatible b; says A = a; mod b; says B = b"),
		"a/manifest.json b/manifest.json", "Switch one of them off",
		[]sample.Game{
			shortGlacier("", "mod a; incompatible b; mod b; off"), shortGlacier("",
				"mod a; option x; incompatible b; mod b"), shortGlacier("", "mod a; incompatible b <1.0.0; mod b"),
		}},
	finding.ModStopsDeploy: {shortGlacier("", "mod a 1.2; says A = a"), "a/manifest.json", `its version is "1.2"`,
		[]sample.Game{
			shortGlacier("", "mod a 1.2; off"),
			shortGlacier("", "mod a 1.2.0-beta; option x off; file x.repository.json = { cut"),
		}},
	finding.ModEditSkipped: {withMods("lacks 0057C2C3941115CA KIT; mod a; appends KIT/Unlocks = A; deployed"),
		"a/content/chunk0/change1.JSON.patch.json", "operation 1 (add /KIT/Unlocks/-)",
		[]sample.Game{
			withMods("mod a; appends KIT/Unlocks = A; deployed"),
			withMods("lacks 0057C2C3941115CA KIT; mod a; unlockable KIT/Unlocks = []; mod b; appends KIT/Unlocks = A"),
			withMods("mod a; removes $T Door; mod b; removes $T Door"),
			shortGlacier("", "mod a; appends KIT/Unlocks = A"),
		}},
	finding.ModEntityCycle: {withMods(twoEntities + parentPatch("0a", "0b") + parentPatch("0b", "0a") + "deployed"),
		"a/content/chunk0/move0b.entity.patch.json", "the parents form a loop",
		[]sample.Game{
			withMods(twoEntities + parentPatch("0a", "0b")),
			withMods(twoEntities + "off; " + parentPatch("0a", "0a")),
		}},
	finding.ModMisplaced: {shortGlacier("", "mod a in A v1/a; off"), "Runtime/Simple Mod Framework/Mods/A v1/a",
		"too deep",
		[]sample.Game{shortGlacier("", "mod a in A v1")}},
	finding.ModDuplicate: {shortGlacier("", "mod a 1.0.0 in B; says A = a; mod a 2.0.0 in a; says A = b"),
		"a/manifest.json B/manifest.json", "only the first, which is version 2.0.0",
		[]sample.Game{shortGlacier("", "mod a in x; mod b in y")}},
	finding.ModDeletedByDeploy: {withMods("chunk1patch250.rpkg; adds $H; mod a; replaces $S; deployed"),
		"chunk1patch250.rpkg", "will be deleted",
		[]sample.Game{
			withMods("chunk0patch250.rpkg; adds $S"),
			withMods("chunk0patch199.rpkg; chunk0patch301.rpkg; mod a; replaces $S; deployed"),
		}},
	finding.ModNoEffect: {shortGlacier("", "mod a; file crate.PRIM"), "a/content/chunk0/crate.PRIM",
		"skips content/chunk0/crate.PRIM",
		[]sample.Game{
			shortGlacier("", "mod a; off"), shortGlacier("", "mod a; script"), shortGlacier("", "mod a; "+
				"file notes.txt; option x off; replaces $S"), shortGlacier("", "mod a; file x.repository.json = { cut"),
		}},
	finding.ModUnreadable: {shortGlacier("", "mod a; file x.repository.json = { cut"),
		"a/content/chunk0/x.repository.json", "line 1",
		[]sample.Game{shortGlacier("", "mod a; option x off; file x.repository.json = { cut")}},
	finding.ModLoses: {shortGlacier("", "mod a; replaces 00000000000000AA; mod b; replaces 00000000000000AA"),
		"a/content/chunk0/00000000000000AA.TEMP b/content/chunk0/00000000000000AA.TEMP", "Nothing of a is left",
		[]sample.Game{
			shortGlacier("", "mod a; replaces $S = x; mod b; replaces $S = x"),
			shortGlacier("", "mod a; replaces $S; off; mod b; replaces $S"),
		}},
	finding.ModOrder: {shortGlacier("", "mod a; after b; says A = a; mod b; says B = b"),
		"a/manifest.json b/manifest.json", "a asks to load after b",
		[]sample.Game{shortGlacier("", "mod a; before b; after absent; mod b")}},
	finding.ModFileIgnored: {shortGlacier("", "mod a; says A = a; file repository.json = {}"),
		"a/content/chunk0/repository.json", "mine.repository.json",
		[]sample.Game{shortGlacier("", "mod a; file notes.txt")}},
	finding.ModNotDeployed: {withMods("mod a; replaces $S; deployed; mod b; replaces $N"), "b/manifest.json",
		"b is on, but",
		[]sample.Game{
			withMods("mod a; replaces $S; mod b; replaces $N; off; deployed"), shortGlacier("", "mod a; replaces $S"),
		}},
	finding.ModDisabled: {shortGlacier("", "mod a; option x off; replaces $S"), "a/manifest.json",
		"the options that would are off",
		[]sample.Game{shortGlacier("", "mod a; option x; replaces $S")}},
	finding.ModScript: {shortGlacier("", "mod a; script"), "a/manifest.json", "never runs it",
		[]sample.Game{shortGlacier("", "mod a; option x off; script")}},
	finding.EntityPairMismatch: {withMods(scene + "chunk0patch20.rpkg; adds $B; entity A; entity B"),
		"chunk0patch20.rpkg chunk0patch1.rpkg", "has 2 entities, and the TBLU from chunk0patch20.rpkg has 3",
		[]sample.Game{
			withMods(scene + "chunk0patch20.rpkg; adds $B; entity Other"),
			withMods(scene + "chunk0patch20.rpkg; adds $T; needs $B; entity A; entity B; adds $B"),
			withMods(scene + "chunk0patch2.rpkg; adds $B; entity A; entity B"),
			withMods(scene + "chunk0patch20.rpkg; adds $B; entity A; entity B; chunk0patch21.rpkg; adds $B; entity A"),
		}},
	finding.ModOutdated: {withMods(updatedStrings + "says A = 3"), "chunk0patch20.rpkg chunk0patch2.rpkg",
		"takes away 1 string", []sample.Game{
			withMods(updatedStrings + "says B = 3"),
			withMods(updatedStrings + "text damaged"),
			withMods(updatedStrings + "says A = 3; chunk0patch21.rpkg; adds [a:/t].x; type LOCR; says B = 4"),
		}},
	finding.ResourceFormat: {withMods(`chunk0patch10.rpkg; adds $S; text {"name": "crate"}`), "chunk0patch10.rpkg",
		"has the type PRIM, but is JSON text",
		[]sample.Game{
			withMods(`chunk0patch10.rpkg; adds $S; text {crate}`),
			withMods(`chunk0patch10.rpkg; adds [a:/b.json].json; text {"name": 1}`),
		}},
	finding.PakOrderAmbiguous: {shortC4("P2.pak, Sky.tex; P10.pak, Sky.tex"), "P2.pak P10.pak",
		"Sky.tex from either P2.pak or P10.pak",
		[]sample.Game{shortC4("P02.pak, Sky.tex; P10.pak, Sky.tex"), shortC4("P2.pak, Sky.tex; P10.pak, Sea.tex")}},
	finding.FolderOrderUnknown: {shortC4("A/, Sky.tex; B/, sky.tex"), "B A", "Packice shows the copy in B",
		[]sample.Game{shortC4("A/, Sky.tex; B/, Sky.tex; C.pak, Sky.tex")}},
	finding.FolderShadowed: {shortC4("A/, Sky.tex, Sea.tex; A.pak, Sky.tex, Sea.tex"), "A A.pak",
		"2 resources (such as Sea.tex)",
		[]sample.Game{shortC4("A/, Sky.mtl; A.pak, Sky.tex")}},
	finding.FileIgnored: {shortC4("A/, Sky.tex; Sea.tex"), "Sea.tex", "move it into a folder",
		[]sample.Game{shortC4("A/, Sky.tex, readme.txt")}},
}

func TestEachRuleFiresAndSparesItsNearMisses(t *testing.T) {
	for _, code := range finding.Codes() {
		// Only a build or a translation raises these: see packages page and translate.
		if at := slices.Index(finding.Codes(), code); code == finding.NameTaken ||
			at >= slices.Index(finding.Codes(), finding.MarkupChanged) {
			continue
		}
		t.Run(string(code), func(t *testing.T) {
			c, listed := ruleCases[code]
			if !listed || len(c.nearMisses) == 0 {
				t.Fatal("the code needs a case and a near miss")
			}
			found := checked(t, openGame(t, c.raises)).Findings
			if code == finding.ModUnreadable {
				// A damaged file stops the deploy too, and that finding comes first.
				equal(t, "the consequence", found[0].Code, finding.ModStopsDeploy)
				found = found[1:]
			}
			if codesOf(found) != string(code) {
				t.Fatalf("got %+v", found)
			}
			equal(t, "files", strings.Join(found[0].Files, " "), c.files)
			if text := found[0].Message + " " + found[0].Hint; !strings.Contains(text, c.says) {
				t.Errorf("%q does not say %q", text, c.says)
			}
			for _, game := range c.nearMisses {
				found := checked(t, openGame(t, game)).Findings
				if slices.ContainsFunc(found, func(f finding.Finding) bool { return f.Code == code }) {
					t.Errorf("raised by\n%s\n%s", game.Definition, game.Contents)
				}
			}
		})
	}
}

func TestARootInAPatchAboveTheLevelNeedsOnlyTheLevelRaised(t *testing.T) {
	game := shortGlacier("@chunk patchlevel=1; $H", "chunk0.rpkg; adds $S; chunk0patch20.rpkg; adds $H")
	found := checked(t, openGame(t, game)).Findings
	equal(t, "codes", codesOf(found), "patch-above-level root-missing")
	equal(t, "the fix", found[1].Hint, "chunk0patch20.rpkg has it. Raise the patch level, so that it loads.")
}

func TestAFrameworkModsResourceOfAnotherFormatIsAnError(t *testing.T) {
	for mod, want := range map[string]string{
		`mod a; replaces $S = {"name": "crate"}`:                                             "resource-format",
		`mod a; replaces $S = {"name": "crate"}; off`:                                        "mod-disabled",
		`mod a; file x.locr.json = {"hash":"[a:/b].c","languages":{"xx":{},"en":{"A":"a"}}}`: "",
	} {
		equal(t, mod, codesOf(checked(t, openGame(t, shortGlacier("", mod))).Findings), want)
	}
}

func TestAnUnknownNameGetsASuggestion(t *testing.T) {
	for file, want := range map[string]string{
		"chunk1patch12 (1).rpkg":                                        "Rename it chunk1patch12.rpkg.",
		"My Mod - Chunk1_Patch012.rpkg":                                 "Rename it chunk1patch12.rpkg.",
		"chunk0langjppatch3.rpkg.rpkg":                                  "Rename it chunk0langjppatch3.rpkg.",
		"mypatch.rpkg; header chunk2patch15":                            "Rename it chunk2patch15.rpkg.",
		"chunk0 - Copy.rpkg":                                            "If it is a spare copy, keep it outside",
		"chunk0patch2.rpkg; chunk0patch2 (1).rpkg; header chunk0patch2": "Rename it chunk0patch100.rpkg.",
		"chunk3 (1).rpkg":                                               "Rename it chunk3.rpkg.",
		"chunk0patch10.rpkg; chunk0patch10b.rpkg":                       "To load both, rename it chunk0patch11.rpkg.",
	} {
		if found := checked(t, openGame(t, withMods(file))).Findings; len(found) != 1 ||
			!strings.Contains(found[0].Hint, want) {
			t.Errorf("%s: got %+v, want %q", file, found, want)
		}
	}
}

// Whatever is open, no hint may lead to a file that has the name of one of the game's own.
func TestNoAdviceReplacesAPackageOfTheGame(t *testing.T) {
	const official = bases + "chunk0patch2.rpkg; "
	harmful := regexp.MustCompile(`(?i)(rename it|newer|copy of) chunk[012](patch2)?\.rpkg|^Move (it|them) into`)
	strays := []string{
		"suit.rpkg", "suit.rpkg; header chunk1", "suit.rpkg; header chunk0patch2", "chunk0 - Copy.rpkg",
		"chunk0patch02.rpkg", "chunk0patch2 (1).rpkg", "chunk0patch2 (1).rpkg; header chunk0",
	}
	var games []sample.Game
	for _, stray := range strays {
		games = append(games, shortGlacier("", stray), shortGlacier(siblings, stray),
			shortGlacier(siblings, official+stray),
			shortGlacier(siblings, official+"damaged cut; "+stray))
	}
	games = append(games, shortGlacier(siblings, official+"Suit/chunk0patch2.rpkg"),
		shortGlacier(siblings, official+"Suit/chunk1.rpkg"))
	for _, game := range games {
		found := checked(t, openGame(t, game)).Findings
		advised := func(f finding.Finding) bool {
			return f.Code == finding.PackageNameUnknown || f.Code == finding.PackageMisplaced
		}
		at := slices.IndexFunc(found, advised)
		if at < 0 || harmful.MatchString(found[at].Hint) {
			t.Errorf("%q: got %+v", game.Contents, found)
		}
	}
}

func TestNoTwoFilesAreToldToTakeOneName(t *testing.T) {
	const strays = "hat.rpkg; header chunk0patch3; suit.rpkg; header chunk0patch3; a.rpkg; b.rpkg; " +
		"chunk0patch100 (1).rpkg; A/chunk0patch100.rpkg; B/chunk0patch100.rpkg"
	suggestion := regexp.MustCompile(`(?:Rename it|pack it as|this one to) (chunk\w+)`)
	names := map[string]bool{"chunk0patch100": true}
	for _, f := range checked(t, openGame(t, withMods(strays))).Findings {
		if match := suggestion.FindStringSubmatch(f.Hint); match != nil {
			names[match[1]] = true
		}
	}
	equal(t, "names for seven files", len(names), 7)
}
