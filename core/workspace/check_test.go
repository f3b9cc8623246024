package workspace_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/sample"
	"github.com/packice/packice/core/workspace"
)

func TestCheckOfTheSamples(t *testing.T) {
	for id, want := range map[string][2]string{
		"contents": {"No problems found", ""},
		"modded":   {"1 warning", "mod-loses"},
		"broken": {"2 errors and 2 warnings",
			"patch-above-level reference-unreachable package-name-unknown wrong-partition"},
		"c4": {"1 warning", "folder-shadowed"},
	} {
		named, _ := sample.Named(id)
		for _, all := range []bool{false, true} {
			report := must(openGame(t, named.Game).Check(t.Context(), workspace.CheckOptions{All: all}))
			equal(t, id, [2]string{report.Headline, codesOf(report.Findings)}, want)
			equal(t, "findings are nil", report.Findings == nil, false)
		}
	}
}

func TestOfficialReferencesAreJudgedOnRequest(t *testing.T) {
	w := openGame(t, withMods("chunk1patch1.rpkg; adds $H; needs $N"))
	equal(t, "by default", codesOf(checked(t, w).Findings), "")
	equal(t, "all", codesOf(must(w.Check(t.Context(), workspace.CheckOptions{All: true})).Findings),
		"reference-missing")
	w.ModsFrom = 1
	equal(t, "as a mod", codesOf(checked(t, w).Findings), "reference-missing")
}

func TestCheckSaysWhatItSkipped(t *testing.T) {
	for want, game := range map[string]sample.Game{
		"definition alone":               shortGlacier(siblings, ""),
		"they need the definition":       shortGlacier("", "chunk0patch10.rpkg"),
		"skipped for chunk1patch10.rpkg": shortGlacier(siblings, "chunk1.rpkg; chunk1patch10.rpkg"),
	} {
		if report := checked(t, openGame(t, game)); !strings.Contains(report.Checked, want) ||
			report.Errors+report.Warnings > 0 {
			t.Errorf("got %+v, want no problem and %q", report, want)
		}
	}
}

func TestUnreadablePacksAndDefinitionsAreErrors(t *testing.T) {
	for _, input := range []workspace.Input{
		folder("Data", append(tree("A.pak"), filetree.Bytes("B.pak", []byte("no pack")))),
		folder("Runtime", append(tree("chunk0.rpkg"), filetree.Bytes(packagedef.FileName, nil))),
	} {
		equal(t, input.Name, codesOf(checked(t, open(t, input)).Findings), "package-damaged")
	}
}

func TestASwitchedOffPackageRaisesNothing(t *testing.T) {
	w := openGame(t, withMods("odd.rpkg; chunk9.rpkg; chunk2patch99.rpkg; chunk1patch10.rpkg; adds $N; adds $N; "+
		"needs $V; damaged table-size"))
	w.Glacier = w.Glacier.With(mount.Changes{Rename: map[string]string{
		"odd.rpkg": "", "chunk9.rpkg": "", "chunk2patch99.rpkg": "", "chunk1patch10.rpkg": "",
	}})
	equal(t, "codes", codesOf(checked(t, w).Findings), "")
	equal(t, "needed level", w.NeededPatchLevel(), 0)
}

func TestCheckDefinitionJudgesTheEditedText(t *testing.T) {
	w := openGame(t, withMods("chunk2patch30.rpkg; adds $N; chunk2patch40.rpkg; deletes $N; chunk7patch99.rpkg"))
	equal(t, "needed level", w.NeededPatchLevel(), 40)
	for level, want := range map[int]string{
		20: "3 patch-above-level, 3 patch-above-level, 4 root-missing, 5 line-unknown",
		30: "3 patch-above-level, 5 line-unknown",
		40: "4 root-missing, 5 line-unknown",
	} {
		text := packagedef.SetPatchLevels(siblings, level) + shorthand.Replace("$N; what")
		var got []string
		for _, f := range w.CheckDefinition(must(packagedef.Parse([]byte(text)))) {
			got = append(got, fmt.Sprint(f.Line, " ", f.Code))
		}
		equal(t, fmt.Sprint("level ", level), strings.Join(got, ", "), want)
	}
}

func TestListsAndReadsAreBounded(t *testing.T) {
	var needs, originals, changed strings.Builder
	for id := 1; id <= 1200; id++ {
		fmt.Fprintf(&needs, "needs %016X; ", id<<16)
		fmt.Fprintf(&originals, "adds %016X; text old; ", id)
		fmt.Fprintf(&changed, "adds %016X; text new; ", id)
	}
	report := checked(t,
		openGame(t, withMods(originals.String()+"chunk1patch10.rpkg; "+changed.String()+needs.String())))
	equal(t, "codes", codesOf(report.Findings), "reference-missing wrong-partition")
	equal(t, "IDs", len(report.Findings[0].IDs), 1000)
	equal(t, "true count", strings.Contains(report.Findings[0].Message, "1,200 resources"), true)
	equal(t, "left uncompared", strings.Contains(report.Checked, "700 resources"), true)
}

func TestCheckStops(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	_, err := openGame(t, withMods("")).Check(ctx, workspace.CheckOptions{Progress: func(_, _ int64) { stop() }})
	equal(t, "stopped", errors.Is(err, context.Canceled), true)
}

func TestMarkdownKeepsNamesAsTextAndStaysShort(t *testing.T) {
	f := finding.New(finding.PackageNameUnknown, "[a](http://b)\n<i>*@all* never loads.", "Rename it.")
	report := workspace.Report{Headline: "1 warning", Checked: "Checked 1 package.", Findings: []finding.Finding{f}}
	equal(t, "text", report.Markdown(), "**Packice: 1 warning**\n\nChecked 1 package.\n\n"+
		"- **warning** `package-name-unknown`: \\[a\\](http:\u200b//b) \\<i\\>\\*@\u200ball\\* never loads.\n"+
		"  Fix: Rename it.\n")
	f.Message = strings.Repeat("*", 100_000)
	for range 100 {
		report.Findings = append(report.Findings, f)
	}
	if text := report.Markdown(); len(text) > 8100 || !strings.HasSuffix(text, "more findings not shown.\n") {
		t.Errorf("got %d bytes, ending %q", len(text), text[len(text)-40:])
	}
}
