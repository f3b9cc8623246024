package pathfind_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/pathfind"
	"github.com/packice/packice/core/glacier/rrid"
)

// chain has paths that are each one change further from the known one.
func chain() (pathfind.Task, []string) {
	paths := []string{
		"[assembly:/crate_b_01_c.prim].pc_prim", "[assembly:/crate_b_17_c.prim].pc_prim",
		"[assembly:/crate_b_17_x.prim].pc_prim",
	}
	return pathfind.Task{
		Known:   named("PRIM", "[assembly:/Crate_A_01_C.prim].pc_prim"),
		Targets: slices.Concat(unnamed("PRIM", paths...), unnamed("PRIM", paths[0], "never")),
	}, paths
}

func TestFindsAreFedBackAndReportedOnce(t *testing.T) {
	task, paths := chain()
	samePaths(t, exhaust(t, start(t, task)), paths...)
	task.Targets = task.Targets[1:3]
	samePaths(t, exhaust(t, start(t, task)))
}

func TestLearnBringsMoreCandidates(t *testing.T) {
	task, paths := chain()
	task.Known = nil
	finder := start(t, task)
	finder.Learn([]hashlist.Entry{{ID: rrid.Hash(paths[1], 0), Text: paths[0]}})
	samePaths(t, exhaust(t, finder))
	finder.Learn(named("PRIM", paths[0]))
	samePaths(t, exhaust(t, finder), paths[1:]...)
}

func TestShardsTogetherTryWhatOneFinderWould(t *testing.T) {
	automatic, paths := chain()
	byTemplate := automatic
	byTemplate.Template = template(t, "[assembly:/crate_{a,b}_{00..9999}_{c,d,x}.prim].pc_prim")
	for _, task := range []pathfind.Task{automatic, byTemplate} {
		whole := start(t, task)
		exhaust(t, whole)
		var shards []*pathfind.Finder
		for i := range 3 {
			task.Shard, task.Shards = i, 3
			shards = append(shards, start(t, task))
		}
		var all []hashlist.Entry
		for before := -1; before < len(all); {
			before = len(all)
			for _, shard := range shards {
				shard.Learn(all)
				all = append(all, exhaust(t, shard)...)
			}
		}
		samePaths(t, all, paths...)
		if tried := shards[0].Tried() + shards[1].Tried() + shards[2].Tried(); tried != whole.Tried() ||
			shards[0].Tried() == tried {
			t.Errorf("the shards tried %d, the first of them %d, and one finder %d", tried, shards[0].Tried(),
				whole.Tried())
		}
	}
	if _, err := pathfind.New(t.Context(), pathfind.Task{Shard: 2, Shards: 2}); !errors.Is(err, fault.ErrUsage) {
		t.Errorf("a shard out of range gives %v", err)
	}
}

func TestAMatchThatDoesNotSuitItsTypeIsDoubtedOnlyWhereItMayBeChance(t *testing.T) {
	task := pathfind.Task{
		Known: named("PRIM", "[a].PS5_prim"),
		Targets: slices.Concat(unnamed("PRIM", "[b0].pc_prim", "[b0].pc_mi"), unnamed("MATI", "[c0].pc_mi"),
			unnamed("", "[c0].pc_prim")),
		Template: template(t, "[{b,c}0].pc_{prim,mi}"),
	}
	samePaths(t, exhaust(t, start(t, task)), "[b0].pc_mi", "[b0].pc_prim", "[c0].pc_mi", "[c0].pc_prim")

	task.Template = template(t, "[{b,c}{0..99999999999}].pc_{prim,mi}")
	finder := start(t, task)
	finds, _ := finder.Step(t.Context(), 0)
	samePaths(t, finds, "[b0].pc_prim", "[c0].pc_mi", "[c0].pc_prim")
	samePaths(t, finder.Doubts(), "[b0].pc_mi")
}

func TestAnUntaggedTemplateIsTriedWithTheGamesTag(t *testing.T) {
	for platform, path := range map[string]string{"": "[a].pc_prim", "ps5": "[a].ps5_prim"} {
		for _, text := range []string{"[{a,b}].prim", "[a].{prim,mi}"} {
			task := pathfind.Task{Targets: unnamed("PRIM", path), Template: template(t, text), Platform: platform}
			samePaths(t, exhaust(t, start(t, task)), path)
		}
	}
}

// endsAfter is a context that ends once it has been asked often enough.
type endsAfter struct {
	context.Context
	left atomic.Int64
}

func (c *endsAfter) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func endingAfter(t *testing.T, checks int64) *endsAfter {
	ctx := &endsAfter{Context: t.Context()}
	ctx.left.Store(checks)
	return ctx
}

func TestStepKeepsItsFindsWhenCancelled(t *testing.T) {
	finder := start(t, pathfind.Task{
		Template: template(t, "{0..99999999999999}"), Targets: unnamed("PRIM", "7", "never"),
	})
	finds, done := finder.Step(endingAfter(t, 1), time.Hour)
	samePaths(t, finds, "7")
	if done {
		t.Error("done with candidates left")
	}
}

func TestNewCanBeCancelledAtAnyPoint(t *testing.T) {
	task, _ := chain()
	task.References = [][2]rrid.ID{{task.Known[0].ID, task.Targets[0].ID}}
	for checks := int64(0); ; checks++ {
		ctx := endingAfter(t, checks)
		_, err := pathfind.New(ctx, task)
		if ctx.left.Load() >= 0 {
			break
		}
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("after %d checks: %v", checks, err)
		}
	}
}

func TestOddPathsAndHintsAreHarmless(t *testing.T) {
	odd := []string{
		"", ".", "?", "[]", "][", "[?/]", "[a?.]", "[/.?/.].", "//", "a.b?c", "[a:/é_\xff.b?c/d].e", "[[a].b](", "_1_",
	}
	exhaust(t, start(t, pathfind.Task{
		Known: named("PRIM", odd...), Targets: append(unnamed("PRIM", "never"), named("", odd...)...),
	}))
}

func TestFromList(t *testing.T) {
	known, hinted := named("PRIM", "[A].pc_prim")[0], hashlist.Entry{
		ID: 5, Type: named("TEXT", "")[0].Type, Text: "hint",
	}
	list, err := hashlist.Parse(t.Context(), fmt.Appendf(nil, "%v.PRIM,\n%v\n%v\n", known.ID, known, hinted), nil)
	if err != nil {
		t.Fatal(err)
	}
	task, err := pathfind.FromList(t.Context(), list)
	if err != nil || !slices.Equal(task.Known, []hashlist.Entry{known}) ||
		!slices.Equal(task.Targets, []hashlist.Entry{hinted}) {
		t.Errorf("got %+v, %v", task, err)
	}
}
