package pathfind

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

var madeUpPaths = strings.Fields(`
	geometry/farm/barn_a.wl2?/barn_a.prim].prim
	geometry/farm/barn_a.wl2?/barn_a.prim].coll
	geometry/farm/silo_a.wl2?/hatch.prim].prim
	geometry/port/pier_a.wl2?/pier_a.prim].prim
	materials/farm/barn_a.mi].mi
	materials/farm/gate_red.mi].mi
	materials/farm/gate_blue.mi].mi
	materials/farm/cart_red.mi].mi
	materials/farm/well_old_wet.mi].mi
	materials/farm/pump_old.mi].mi
	materials/port/rope_07.mi].mi
	materials/port/buoy_a.mi].mi
	textures/farm/barn_a.texture?/normal.tex].tex
	textures/farm/barn_a.texture?/height.tex].tex
	textures/farm/gate_red.texture?/normal.tex].tex
	textures/farm/shed_red.texture?/normal.tex].tex
	textures/farm/trough.texture?/normal.tex].tex
	icons/small_rake.png].gfx
	icons/small_hook.png].gfx
	icons/small_plough.png].gfx
	icons/big_rake_0.jpg].gfx
	icons/big_hook_0.jpg].gfx
	icons/big_spade_0.jpg].gfx
	maps/field.map](forday).map
	maps/lane.map](fornight).map
	pictures/yard/trough.texture?/normal.tex].tex
	sounds/moo.wav].wem`)

func madeUp(path string) hashlist.Entry {
	text := "[assembly:/" + path
	return hashlist.Entry{ID: rrid.Hash(text, 1), Type: rpkg.TypeOf(strings.ToUpper(outerExtension(text))), Text: text}
}

var planted = map[string]string{
	"endings":                        "geometry/farm/silo_a.wl2?/hatch.prim].coll",
	"members":                        "textures/farm/gate_red.texture?/height.tex].tex",
	"any ending":                     "sounds/moo.mi].mi",
	"sibling folders":                "materials/farm/hatch.mi].mi",
	"sibling folders, shorter names": "geometry/farm/well_old.wl2?/well_old.prim].prim",
	"sibling endings":                "textures/farm/cart_red.texture?/height.tex].tex",
	"sibling endings, other names":   "textures/farm/well_a.texture?/height.tex].tex",
	"sibling tails":                  "textures/farm/pump_old_wet.texture?/normal.tex].tex",
	"any sibling tail":               "textures/farm/pump_blue.texture?/normal.tex].tex",
	"swapped folders":                "materials/port/cart_red.mi].mi",
	"letters and numbers":            "geometry/port/pier_k.wl2?/pier_k.prim].prim",
	"swapped words":                  "materials/farm/cart_blue.mi].mi",
	"swapped file words":             "textures/farm/shed_blue.texture?/normal.tex].tex",
	"dropped words":                  "materials/farm/well_wet.mi].mi",
	"added words":                    "materials/farm/pump_old_wet.mi].mi",
	"following words":                "materials/farm/rope_red.mi].mi",
	"any word":                       "materials/port/buoy_hatch.mi].mi",
	"word tails":                     "materials/farm/pump_old_wet.mi].mi",
	"folder tails":                   "materials/farm/cart_old_wet.mi].mi",
	"name tails":                     "materials/farm/pump_old_wet.mi].mi",
	"any name tail":                  "materials/port/buoy_old_wet.mi].mi",
	"related folders":                "textures/farm/silo_a.texture?/normal.tex].tex",
	"folders by word":                "textures/farm/cart_red.texture?/normal.tex].tex",
	"any folder":                     "sounds/rope_07.wav].wem",
	"hints":                          "sounds/cow/cow_bell.wav].wem",
	"other frames":                   "icons/big_plough_0.jpg].gfx",
	"related members":                "textures/farm/shed_red.texture?/height.tex].tex",
	"word heads":                     "materials/farm/pump_old_wet.mi].mi",
	"folder words":                   "materials/farm/blue_pump_old.mi].mi",
	"siblings, swapped words":        "textures/farm/cart_blue.texture?/normal.tex].tex",
	"siblings, dropped words":        "textures/farm/well_wet.texture?/normal.tex].tex",
	"siblings, related folders":      "pictures/yard/pump_old.texture?/normal.tex].tex",
	"new parameters":                 "maps/field.map](forbarn).map",
	"references":                     "sounds/hatch.wav].wem",
}

// findsAlone reports whether one rule, with no help from the others, finds a path.
func findsAlone(t *testing.T, r rule, want hashlist.Entry) bool {
	task := Task{Targets: []hashlist.Entry{{ID: want.ID, Type: want.Type, Text: "Cow_Bell"}}}
	for _, path := range madeUpPaths {
		task.Known = append(task.Known, madeUp(path))
	}
	task.References = [][2]rrid.ID{{task.Known[2].ID, want.ID}}
	finder, err := New(t.Context(), task)
	if err != nil {
		t.Fatal(err)
	}
	s := finder.source.(*schedule)
	s.active = slices.DeleteFunc(s.active, func(q *queue) bool { return q.pipeline.rule.name != r.name })
	finds, _ := finder.Step(t.Context(), time.Hour)
	return slices.Equal(finds, []hashlist.Entry{want})
}

func TestEachRuleFindsItsPlantedPath(t *testing.T) {
	// These need a task of their own, which sources_test.go gives them.
	elsewhere := []string{"same path", "hinted sources", "hints nearby", "hints in new folders"}
	for _, r := range slices.Concat([]rule{referenceRule}, hintRules, pathRules) {
		if slices.Contains(elsewhere, r.name) {
			continue
		}
		if !findsAlone(t, r, madeUp(planted[r.name])) {
			t.Errorf("%s does not find %q", r.name, planted[r.name])
		}
	}
	if !findsAlone(t, rule{name: "letters and numbers"}, madeUp("materials/port/rope_42.mi].mi")) {
		t.Error("another number is not found")
	}
}

func TestSampleIsBoundedAndKeepsRareTypes(t *testing.T) {
	var task Task
	for i := range 5000 {
		task.Known = append(task.Known, madeUp(fmt.Sprintf("%d/a.mi].mi", i)))
	}
	task.Known = append(task.Known, madeUp("moo.wav].wem"))
	task.Targets = task.Known[:1]
	gamePaths := splitByGame(task)[0]
	examples := gamePaths.sample(t.Context(), task.Known, gamePaths.own, 500)
	if len(examples) < 400 || len(examples) > 500 || examples[len(examples)-1].fileName() != "moo" {
		t.Errorf("got %d examples, ending with %v", len(examples), examples[len(examples)-1])
	}
}
