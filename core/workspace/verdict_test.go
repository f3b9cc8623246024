package workspace_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/sample"
	"github.com/packice/packice/core/workspace"
)

func TestAVerdictNamesItsScope(t *testing.T) {
	for want, game := range map[string]sample.Game{
		"No problems found":    withMods("Backup/chunk0patch10.rpkg"),
		"Only partly checked":  shortGlacier("", "chunk0patch10.rpkg; chunk1patch10.rpkg"),
		"99 warnings":          withLine(strings.Repeat("what\n", 99)),
		"100 or more warnings": withLine(strings.Repeat("what\n", 150)),
		"1 error and 2 warnings": shortGlacier(siblings+"what",
			bases+"chunk1patch10.rpkg; adds $H; needs $N; chunk1patch11.rpkg; adds $H"),
	} {
		equal(t, "headline", checked(t, openGame(t, game)).Headline, want)
	}
	options := open(t, folder("Mod", tree("Blue/packagedefinition.txt Blue/chunk0.rpkg Red/chunk0patch6.rpkg")))
	equal(t, "a folder passed over", checked(t, options).Partial, true)
	alone := checked(t, openGame(t, shortGlacier(siblings, "chunk0patch2.rpkg; chunk1patch2.rpkg; chunk2patch2.rpkg")))
	equal(t, "one note for a mod", codesOf(alone.Findings), "base-missing")
}

func TestModsBelowTenAreKnown(t *testing.T) {
	version1 := build(shortGlacier("", "chunk0patch5.rpkg"))
	version2 := build(shortGlacier("", "chunk0patch5.rpkg; header chunk0patch5"))
	install := build(withMods(""))
	for name, c := range map[string]struct {
		inputs []workspace.Input
		isMod  bool
	}{
		"official":              {[]workspace.Input{folder("Runtime", slices.Concat(install, version2))}, false},
		"official, and loose":   {[]workspace.Input{loose(slices.Concat(install, version2)...)}, false},
		"of the older version":  {[]workspace.Input{folder("Runtime", slices.Concat(install, version1))}, true},
		"laid over the game":    {[]workspace.Input{folder("Runtime", install), loose(version2...)}, true},
		"with no base anywhere": {[]workspace.Input{folder("Mod", version2)}, true},
	} {
		w := open(t, c.inputs...)
		equal(t, name, w.IsMod(w.Glacier.Package("chunk0patch5.rpkg")), c.isMod)
		w.ModsFrom = 10
		equal(t, name+", by the user's number", w.IsMod(w.Glacier.Package("chunk0patch5.rpkg")), false)
	}
}
