package build_test

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
)

const small = `chunk0.rpkg
  adds 0000000000000001
    type PRIM
  adds 0000000000000005
    type LOCR
    says A = a
    says B = b
chunk1.rpkg
chunk2.rpkg
  adds 0000000000000002
    type PRIM
chunk3.rpkg
`

var (
	mesh  = edit.Target{ID: 1, Partition: "chunk0"}
	table = edit.Target{ID: 5, Partition: "chunk0"}
)

func textsIn(data string) (all []string) {
	for _, line := range must(text.Read("LOCR", []byte(data), false)).Lines {
		if line.Text != "" {
			all = append(all, line.Text)
		}
	}
	return all
}

func TestEachPlaceKnowsTheLayerThatLastSetIt(t *testing.T) {
	var w workshop
	g := runtimeOf(t, small).open(t)
	whole := layerOf("whole", w.replacing(table, []byte(loadedBy(g)[table].Data)))
	whole.KeepUnchanged = true
	red, blue := layerOf("red", settingText(table, "A", "red")), layerOf("blue", settingText(table, "A", "blue"))
	for want, layers := range map[string][]*edit.Layer{
		"red, the game":  {red},
		"blue, the game": {red, blue},
		"red, whole":     {blue, whole, red},
		"whole, whole":   {red, whole},
	} {
		s := w.stage(g, layers...)
		must(0, s.Finish(t.Context(), nil))
		var got []string
		for _, key := range []string{"A", "B"} {
			got = append(got, cmp.Or(s.Find(table).SetBy(settingText(table, key, "").Place), layerOf("the game")).Name)
		}
		equal(t, "set by", strings.Join(got, ", "), want)
	}
}

func TestAnEditThatFailsIsReportedAndStopsNoOther(t *testing.T) {
	var w workshop
	files := runtimeOf(t, small)
	absent := edit.Target{ID: 4}
	closed := edit.Replacing(mesh, edit.Source{Kind: edit.Copy, Package: "absent.rpkg"})
	gone, texture, noLanguage := w.replacing(mesh, nil), w.replacing(mesh, nil), settingText(table, "B", "x")
	gone.Source.Batch, texture.Source.Type, noLanguage.Place = "gone", rpkg.TypeOf("TEXT"), "klingon/1"
	for cause, bad := range map[string]edit.Edit{
		"there is no such resource to change": settingText(absent, "A", "x"),
		"does not apply to a PRIM":            settingText(mesh, "A", "x"),
		"does not know the operation":         edit.Whole(table, "paint"),
		"it has no string klingon/1":          noLanguage,
		"is not a reference":                  settingReferences(mesh, "nonsense"),
		"could not keep it":                   gone,
		"the game needs a PRIM":               texture,
		"absent.rpkg is not open":             closed,
	} {
		s := w.stage(files.open(t), layerOf("good", settingText(table, "A", "new")), layerOf("bad", bad))
		o := buildOf(t, s, "")
		failures := s.Failures()
		if len(failures) != 1 || *failures[0].Edit != bad || !strings.Contains(failures[0].Why.Cause, cause) {
			t.Fatalf("%s: the failures are %v", cause, failures)
		}
		equal(t, cause, []any{o.Findings[0].Code, o.Findings[0].Files}, []any{finding.EditFailed, []string{"bad"}})
		equal(t, cause, len(o.Changed), 1)
		equal(t, cause, textsIn(loadedBy(files.with(t, o).open(t))[table].Data), []string{"new", "b"})
		equal(t, cause, s.Find(table).SetBy(noLanguage.Place), nil)
	}
}

func TestAResourceComesAlongOnlyToAPatchThatNewlyNeedsIt(t *testing.T) {
	var w workshop
	inVilla := edit.Target{ID: 2, Partition: "chunk2"}
	needs := settingReferences(mesh, "1F:0000000000000002")
	oddGame := strings.Replace(small, "type PRIM", "type PRIM\nneeds 0000000000000002", 1)
	for name, c := range map[string]struct {
		game       string
		edit       edit.Edit
		inSuperToo bool
	}{
		"no reference":                   {small, w.replacing(mesh, []byte("new")), false},
		"a new reference":                {small, needs, true},
		"a reference that is not needed": {small, settingReferences(mesh, "9F:0000000000000002"), false},
		"the game's own reference":       {oddGame, w.replacing(mesh, []byte("new")), false},
	} {
		s := w.stage(runtimeOf(t, c.game).open(t), layerOf("", c.edit, w.replacing(inVilla, []byte("villa"))))
		_, inSuper := loadedBy(mountOf(t, buildOf(t, s, "")))[edit.Target{ID: 2, Partition: "chunk0"}]
		equal(t, name, inSuper, c.inSuperToo)
	}
}

func TestAModsCopyOfTheWrongFormatIsReportedWhenItIsBuiltAgain(t *testing.T) {
	var w workshop
	files := runtimeOf(t, small+"chunk0patch1.rpkg\nadds 0000000000000003\ntype TEMP\ntext {\"entities\": []}")
	g := files.open(t)
	g.ModsFrom = 1
	layer := layerOf("", edit.Replacing(edit.Target{ID: 3}, stage.CopyOf(g, g.Glacier.Package("chunk0patch1.rpkg"))))
	findings := buildOf(t, w.stage(g, layer), "").Findings
	equal(t, "findings", len(findings), 1)
	equal(t, "its code", findings[0].Code, finding.ResourceFormat)
}

// stopsAfter is a context that ends once it has been asked so many times.
type stopsAfter struct {
	context.Context
	looks atomic.Int64
}

func (c *stopsAfter) Err() error {
	if c.looks.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestAStageThatWasStoppedAtAnyPointCanBeFinished(t *testing.T) {
	var w workshop
	g := runtimeOf(t, small).open(t)
	own := loadedBy(g)
	layers := []*edit.Layer{
		layerOf("untouched", w.replacing(mesh, []byte(own[mesh].Data)), w.replacing(table, []byte(own[table].Data))),
		layerOf("edited", settingText(table, "A", "new"), w.replacing(edit.Target{ID: 2}, []byte("new"))),
	}
	want := runtime{}.with(t, buildOf(t, w.stage(g, layers...), ""))
	for looks := int64(0); ; looks++ {
		s, ctx := w.stage(g, layers...), &stopsAfter{Context: t.Context()}
		ctx.looks.Store(looks)
		err := s.Finish(ctx, nil)
		equal(t, fmt.Sprint("after ", looks), runtime{}.with(t, buildOf(t, s, "")), want)
		if err == nil {
			equal(t, "it was stopped several times", looks > 5, true)
			return
		}
	}
}
