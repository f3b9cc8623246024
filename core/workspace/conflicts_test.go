package workspace_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/workspace"
)

const family = `@partition name=boot parent=none type=standard patchlevel=99
@partition name=left parent=boot type=standard patchlevel=99
@partition name=right parent=boot type=standard patchlevel=99
`

// Tests write a game on one line, with "0p10" for chunk0patch10.rpkg and one letter for an RRID.
var (
	longhand = strings.NewReplacer(
		"; ", "\n", "0p10", "chunk0patch10.rpkg", "0p20", "chunk0patch20.rpkg", "0p30", "chunk0patch30.rpkg",
		"0p2", "chunk0patch2.rpkg", "1p10", "chunk1patch10.rpkg", "2p10", "chunk2patch10.rpkg", "0p500",
		"chunk0patch500.rpkg",
		"+A", "adds 00000000000000AA", "+B", "adds 00000000000000BB", "+C", "adds 00000000000000CC",
		"-A", "deletes 00000000000000AA", ">B", "needs 00000000000000BB", "?B", "wants 00000000000000BB", "=", "text ")
	abridged = strings.NewReplacer("chunk", "", "patch", "p", ".rpkg", "", "00000000000000AA", "A", "00000000000000BB",
		"B", "00000000000000CC", "C")
)

func familyOf(t *testing.T, contents string) *workspace.Workspace {
	t.Helper()
	return open(t, folder("Runtime", glacier(family, longhand.Replace(contents))))
}

func dataOf(t *testing.T, contents string) *workspace.Workspace {
	t.Helper()
	return open(t, folder("Data", c4(contents)))
}

func describeConflicts(c workspace.Conflicts) (standings, contests string) {
	var mods, chains []string
	for _, m := range c.Mods {
		text := fmt.Sprintf("%s %d/%d/%d", m.Source, m.Wins, m.Loses, m.Alone)
		if m.WhollyOverridden {
			text += " overridden"
		}
		mods = append(mods, text)
	}
	for _, contest := range c.Contests {
		text := contest.Name
		for _, contender := range contest.Chain {
			text += strings.TrimRight(fmt.Sprintf(", %s %s %s", contender.Source, contender.State,
				contender.Likeness), " ")
		}
		chains = append(chains, text)
	}
	return abridged.Replace(strings.Join(mods, "; ")), abridged.Replace(strings.Join(chains, "; "))
}

func TestConflictsBetweenMods(t *testing.T) {
	for _, c := range []struct{ name, contents, standings, contests string }{
		{"the later wins", "0p10; +A; +B; 0p20; +A", "0p10 0/1/1; 0p20 1/0/0",
			"A, 0p20 wins, 0p10 overridden different"},
		{"identical", "0p10; +A; =x; 0p20; +A; =x", "0p10 0/1/0 overridden; 0p20 1/0/0",
			"A, 0p20 wins, 0p10 overridden identical"},
		{"references count", "0p10; +A; =x; >B; 0p20; +A; =x", "0p10 0/1/0 overridden; 0p20 1/0/0",
			"A, 0p20 wins, 0p10 overridden different"},
		{"official patches are no rivals", "chunk0.rpkg; +A; 0p2; +A; 0p10; +A", "0p10 0/0/1", ""},
		{"siblings", "1p10; +A; 2p10; +A", "1p10 0/0/1; 2p10 0/0/1", ""},
		{"a child hides its parent", "0p20; +A; 1p10; +A", "0p20 0/1/0; 1p10 1/0/0",
			"A, 1p10 wins, 0p20 overridden different"},
		{"each partition has its own winner", "0p10; +A; =x; 0p20; +A; 1p10; +A; =x",
			"0p10 0/1/0 overridden; 0p20 0/1/0; 1p10 1/0/0",
			"A, 0p20 wins, 0p10 overridden different; " +
				"A, 1p10 wins, 0p20 overridden different, 0p10 overridden identical"},
		{"a mod that does not load", "0p10; +A; 0p500; +A", "0p10 0/0/1; 0p500 0/0/0", ""},
		{"a repeated ID", "0p10; +A; +A", "0p10 0/0/1", ""},
		{"deleted by a mod", "0p10; +A; 0p20; -A", "0p10 0/1/0 overridden; 0p20 0/0/0",
			"A, 0p20 deletes, 0p10 deleted"},
		{"a deletion is still in use", "chunk0.rpkg; +A; 0p10; -A; +B; 0p20; +B", "0p10 0/1/0; 0p20 1/0/0",
			"B, 0p20 wins, 0p10 overridden different"},
	} {
		standings, contests := describeConflicts(must(familyOf(t, c.contents).Conflicts(t.Context(), nil)))
		equal(t, c.name, []string{standings, contests}, []string{c.standings, c.contests})
	}
}

func TestConflictsBetweenC4Sources(t *testing.T) {
	w := dataOf(t, "Demo/\n Sky.tex = dawn\nDemo.pak\n sky.tex = dusk\n Wood.tex\nPatch.pak\n Sky.tex = dusk")
	standings, contests := describeConflicts(must(w.Conflicts(t.Context(), nil)))
	equal(t, "standings", standings, "Demo 0/1/0 overridden; Demo.pak 0/1/1; Patch.pak 1/0/0")
	equal(t, "contests", contests, "Sky.tex, Patch.pak wins, Demo.pak overridden identical, Demo overridden different")
}

func TestWhatIfSaysWhatChangesWinner(t *testing.T) {
	type step = workspace.Supposition
	game := familyOf(t, "chunk0.rpkg; +A; +C; 0p10; +A; +B; 0p20; +A; 0p30; deletes 00000000000000CC")
	data := dataOf(t, "A.pak\n Sky.tex\nB.pak\n Sky.tex\n Owl.wav")
	for _, c := range []struct {
		w    *workspace.Workspace
		step step
		want string
	}{
		{game, step{Source: "chunk0patch20.rpkg", Off: true}, "A 0p20>0p10;"},
		{game, step{Source: "chunk0patch10.rpkg", To: "25"}, "A 0p20>0p25;"},
		{game, step{Source: "chunk0patch10.rpkg", To: "11"}, ""},
		{game, step{Source: "chunk0patch10.rpkg", To: "100"}, "B 0p10>;"},
		{game, step{Source: "chunk0patch30.rpkg", Off: true}, "C >0;"},
		{data, step{Source: "A.pak", To: "C.pak"}, "Sky.tex B.pak>C.pak;"},
		{data, step{Source: "B.pak", Off: true}, "Owl.wav B.pak>;Sky.tex B.pak>A.pak;"},
	} {
		got, before := "", sources(c.w)
		for _, shift := range must(must(c.w.Suppose([]step{c.step})).Shifts(t.Context())) {
			got += shift.Name + " " + shift.Before + ">" + shift.After + ";"
		}
		equal(t, fmt.Sprint(c.step), abridged.Replace(got), c.want)
		equal(t, "the real sources", sources(c.w), before)
	}
}

func TestWhatIfRefuses(t *testing.T) {
	type steps = []workspace.Supposition
	game, data := familyOf(t, "chunk0.rpkg; +A; 0p10; +A; 0p20; +A; 0p30; +A; damaged cut"),
		dataOf(t, "A.pak\n Sky.tex\nB.pak\n Sky.tex")
	for _, c := range []struct {
		w     *workspace.Workspace
		steps steps
		want  string
	}{
		{game, steps{{Source: "chunk0patch10.rpkg", To: "20"}}, "chunk0patch20.rpkg is taken"},
		{game, steps{{Source: "chunk0patch10.rpkg", To: "30"}}, "chunk0patch30.rpkg is taken"},
		{game, steps{{Source: "chunk0patch10.rpkg", To: "40"}, {Source: "chunk0patch20.rpkg", To: "40"}},
			"chunk0patch20.rpkg: the name"},
		{game, steps{{Source: "chunk0patch10.rpkg", To: "0"}}, "not a patch number"},
		{game, steps{{Source: "chunk0.rpkg", To: "5"}}, "only a patch"},
		{game, steps{{Source: "chunk9.rpkg", Off: true}}, "has this name"},
		{data, steps{{Source: "A.pak", To: "b.PAK"}}, "is taken"},
		{data, steps{{Source: "A.pak", To: "C"}}, "would ignore"},
		{data, steps{{Source: "A.pak", To: "x/C.pak"}}, "cannot be its name"},
	} {
		_, err := c.w.Suppose(c.steps)
		fails(t, err, fault.ErrUsage, c.want)
	}
	swapped := must(data.Suppose(steps{{Source: "A.pak", To: "B.pak"}, {Source: "B.pak", To: "A.pak"}}))
	equal(t, "a swap", len(swapped.Steps), 2)
}

func compare(t *testing.T, older, newer *workspace.Workspace) workspace.Diff {
	t.Helper()
	return must(workspace.Compare(t.Context(), workspace.Side{Workspace: older}, workspace.Side{Workspace: newer}, nil))
}

func describeDiff(d workspace.Diff) string {
	var lines []string
	list := func(prefix string, differences []workspace.Difference) {
		for _, r := range differences {
			partition, _, _ := strings.Cut(r.Partition, " ")
			lines = append(lines, strings.Join(strings.Fields(fmt.Sprintln(prefix, r.Name, r.Change,
				strings.Join(r.In, " "), partition)), " "))
		}
	}
	list("", d.Details)
	for _, mod := range d.Affected {
		list("under "+mod.Source, mod.Resources)
	}
	return abridged.Replace(strings.Join(lines, "; "))
}

func TestDiffOfPackages(t *testing.T) {
	for _, c := range [][3]string{
		{"0p10; +A; =x", "1p10; +A; =x", ""},
		{"0p10; +A; +B; =x", "chunk3 (1).rpkg; +B; =y; +C", "A removed; B changed content; C added"},
		{"0p10; +A; =x; >B", "0p10; +A; =x; ?B", "A changed references"},
		{"0p10; +A; =x; type TEMP", "0p10; +A; =x; type TBLU", "A changed type"},
		{"0p10; +B; =x", "0p10; -A; +B; =x", "A deletion-added"},
		{"0p10; +A; =x", "0p20; +A; =x; 1p10; +B", "B added 1"},
	} {
		d := compare(t, open(t, loose(glacier("", longhand.Replace(c[0]))...)),
			open(t, loose(glacier("", longhand.Replace(c[1]))...)))
		equal(t, c[0]+" to "+c[1], describeDiff(d), c[2])
		equal(t, "same", d.Same(), c[2] == "")
	}
}

func TestDiffOfInstalls(t *testing.T) {
	const base = "chunk0.rpkg; +A; =old; +B; =b; "
	for _, c := range []struct{ name, older, newer, want string }{
		{"repacked", base, "chunk0.rpkg; +A; 0p2; +A; =old; +B; =b", ""},
		{"a parent's change is told once", base + "chunk1.rpkg; +C", base + "0p2; +A; =new; chunk1.rpkg; +C",
			"A changed content boot"},
		{"a child gets its own copy", base, base + "chunk1.rpkg; +A; =new; +B; =b", "A changed content left"},
		{"moved", base + "chunk1.rpkg; +C", base + "chunk2.rpkg; +C", "C removed left; C added right"},
		{"a mod hides the update", base + "0p10; +A; +B", base + "0p2; +A; =new; 0p10; +A; +B",
			"under 0p10 A changed content boot"},
		{"the update removed the mod", base + "1p10; +A", base + "0p2; -A",
			"A removed boot; A removed left; under 1p10 A removed left"},
		{"a mod above its level", base, base + "0p2; +A; =new; 0p500; +A",
			"A changed content boot; under 0p500 A changed content boot"},
		{"only the mod changed", base + "0p10; +A; =v1", base + "0p10; +A; =v2", "A changed content boot"},
	} {
		equal(t, c.name, describeDiff(compare(t, familyOf(t, c.older), familyOf(t, c.newer))), c.want)
	}
}

func TestDiffOfAPackageAndAnInstall(t *testing.T) {
	game := familyOf(t, "chunk0.rpkg; +B; 0p10; +A; =v1")
	equal(t, "its namesake", describeDiff(compare(t, game,
		open(t, loose(glacier("", longhand.Replace("0p10; +A; =v2"))...)))), "A changed content")
	for want, other := range map[string][]filetree.File{
		"no package of this name": tree("chunk5.rpkg"), "the other is C4's": tree("A.pak"),
	} {
		_, err := workspace.Compare(t.Context(), workspace.Side{Workspace: game},
			workspace.Side{Workspace: open(t, loose(other...))}, nil)
		fails(t, err, fault.ErrUsage, want)
	}
}

func TestDiffOfPacks(t *testing.T) {
	d := compare(t, dataOf(t, "A.pak\n Sky.tex = dawn\n Wood.tex = oak\n Old.wav"),
		dataOf(t, "B.pak\n Sky.tex = dusk\n wood.TEX = oak\n New.wav"))
	equal(t, "details", describeDiff(d), "New.wav added; Old.wav removed; Sky.tex changed content")
}

func TestAnUnreadableResourceStopsNothing(t *testing.T) {
	files := glacier("", longhand.Replace("0p10; +A; =x; size 5000; +B; =x; 0p20; +A; =x; size 5000; +B; =y"))
	entry := open(t, loose(files[1])).Glacier.Packages[0].Entry(0)
	broken := contentOf(files[1])
	clear(broken[entry.Offset:][:entry.StoredSize()])
	files[1] = filetree.Bytes(files[1].Path, broken)

	d := compare(t, open(t, loose(files[0])), open(t, loose(files[1])))
	equal(t, "summary", d.Summary, "0 added, 0 removed, 1 changed. 1 resource could not be read.")
	fails(t, d.Unreadable[0], fault.ErrDamaged, "chunk0patch20.rpkg: damaged")
	_, contests := describeConflicts(must(open(t, loose(files...)).Conflicts(t.Context(), nil)))
	equal(t, "contests", contests, "A, 0p20 wins, 0p10 overridden unreadable; B, 0p20 wins, 0p10 overridden different")
}

func TestConflictsAndDiffsCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, w := range []*workspace.Workspace{familyOf(t, "0p10; +A; 0p20; +A"), dataOf(t, "A.pak\n Sky.tex")} {
		_, first := w.Conflicts(ctx, nil)
		_, second := workspace.Compare(ctx, workspace.Side{Workspace: w}, workspace.Side{Workspace: w}, nil)
		equal(t, "cancelled", errors.Is(first, context.Canceled) && errors.Is(second, context.Canceled), true)
	}
}
