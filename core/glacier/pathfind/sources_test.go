package pathfind_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/pathfind"
	"github.com/packice/packice/core/glacier/rrid"
)

// ofFirstLight gives entries the IDs that their paths have in that game.
func ofFirstLight(entries []hashlist.Entry) []hashlist.Entry {
	for i := range entries {
		entries[i].ID |= rrid.ID(1) << 56
	}
	return entries
}

// hinted makes targets that know their files' names.
func hinted(kind string, paths ...string) []hashlist.Entry {
	entries := named(kind, paths...)
	for i := range entries {
		entries[i].Text, _, _ = strings.Cut(path.Base(entries[i].Text), ".")
	}
	return entries
}

func TestEachGameLearnsFromTheOthersPaths(t *testing.T) {
	task := pathfind.Task{
		Known: slices.Concat(
			named("MATI", "[a:/old/gate_red.mi].pc_mi", "[a:/old/gate_teal.mi].pc_mi"),
			ofFirstLight(named("MATI", "[a:/new/cart_red.mi].mi"))),
		Targets: slices.Concat(
			unnamed("MATI", "[a:/new/cart_red.mi].pc_mi"),
			ofFirstLight(unnamed("MATI", "[a:/old/gate_red.mi].mi", "[a:/new/cart_teal.mi].mi"))),
	}
	samePaths(t, findAll(t, task), "[a:/new/cart_red.mi].pc_mi", "[a:/old/gate_red.mi].mi", "[a:/new/cart_teal.mi].mi")
}

func TestANewParameterIsFoundInACompoundAndTriedInEveryFile(t *testing.T) {
	task := pathfind.Task{Known: named("CBLU", "[a:/glossyconfig.class].blu", "[a:/config.class].blu")}
	task.Known = append(task.Known,
		named("TEXT", "[a:/t.texture?/bump.tex](asbumps).tex", "[a:/t.texture?/shine.tex](ascolour).tex")...)
	// With so many files only a sample has every word tried, and a few of those have the parameter.
	var want []string
	for i := range 600 {
		file := fmt.Sprintf("[a:/%x.texture?/", uint64(rrid.Hash(fmt.Sprint(i), 0)))
		task.Known = append(task.Known, named("TEXT", file+"bump.tex](asbumps).tex")...)
		want = append(want, file+"shine.tex](asglossy).tex")
	}
	task.Targets = unnamed("TEXT", want...)
	samePaths(t, findAll(t, task), want...)
}

func TestHintsAreFoundInFoldersCalledAfterThem(t *testing.T) {
	want := []string{
		"[a:/events/animals/ani_cow/ani_cow_bell_ring.event].bank",
		"[a:/events/animals/ani_horse/ani_horse_cart/ani_horse_cart_wheel/ani_horse_cart_wheel_creak.event].bank",
		"[a:/events/animals/ani_horse/ani_hor_neigh_far.event].bank",
		"[a:/events/animals/goat/ani_goat_bleat.event].bank",
	}
	for _, word := range strings.Fields("one two three four five six seven") {
		want = append(want, "[a:/events/animals/ani_cow/ani_cow_moo_"+word+".event].bank")
	}
	task := pathfind.Task{
		Known: slices.Concat(named("WWEV", "[a:/events/global/pause.event].bank"),
			named("PRIM", "[a:/toy_animal.prim].prim")),
		Targets: hinted("WWEV", want...),
	}
	samePaths(t, findAll(t, task), want...)
}

func TestAHintMayBeTheSourcesPath(t *testing.T) {
	const want = "[a:/farm/tools.template?/rake.entitytemplate].pc_entitytype"
	for _, hint := range []string{
		"A:/Farm/Tools.template?/Rake.entitytemplate", "[a:/farm/tools.template?/rake.entitytemplate].other", want[1:],
	} {
		task := pathfind.Task{Known: named("TEMP", "[b:/port.entity].pc_entitytype"), Targets: unnamed("TEMP", want)}
		task.Targets[0].Text = hint
		samePaths(t, findAll(t, task), want)
	}
}

func findAll(t *testing.T, task pathfind.Task) []hashlist.Entry {
	t.Helper()
	return exhaust(t, start(t, task))
}
