package mount_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/packice/packice/core/glacier/mount"
)

func prim(name string) string { return "[assembly:/" + name + ".prim].prim" }

// linked has a cycle, a patch that drops a reference, and a reference from one sibling partition to another.
func linked() *mount.Game {
	adds := func(name string, needs ...string) string {
		text := "adds " + prim(name) + "\n"
		for _, need := range needs {
			text += "needs " + prim(need) + "\n"
		}
		return text
	}
	return open(files(family, "chunk0.rpkg\n"+adds("nail")+adds("plank", "nail", "crate")+adds("crate", "nail")+
		"chunk0patch1.rpkg\n"+adds("crate", "plank", "plank")+
		"chunk2.rpkg\n"+adds("boat", "crate", "vase", "vase")+
		"chunk2patch9.rpkg\n"+adds("raft", "crate")+
		"chunk3.rpkg\n"+adds("vase", "crate"))...)
}

func copyNames(g *mount.Game, copies []mount.Copy) string {
	var names []string
	for _, c := range copies {
		for _, name := range []string{"nail", "plank", "crate", "boat", "raft", "vase"} {
			if g.ID(c) == g.ParseID(prim(name)) {
				names = append(names, name)
			}
		}
	}
	return strings.Join(names, " ")
}

func TestUsedBy(t *testing.T) {
	g := linked()
	for _, test := range []struct{ name, from, want string }{
		{"nail", "", "plank"}, {"plank", "", "crate"}, {"boat", "", ""},
		{"crate", "", "plank boat vase"}, {"crate", "villa", "plank vase"}, {"crate", "super", "plank"},
	} {
		if got := copyNames(g,
			must(g.UsedBy(t.Context(), g.ParseID(prim(test.name)), g.Partition(test.from)))); got != test.want {
			t.Errorf("%s from %q: got %q, want %q", test.name, test.from, got, test.want)
		}
	}
}

func TestNeeds(t *testing.T) {
	g := linked()
	for _, test := range []struct {
		name, from, want string
		unresolved       int
	}{
		{"crate", "", "crate plank nail", 0}, {"boat", "", "boat crate plank nail", 1}, {"boat", "villa", "", 0},
		{"raft", "", "", 0},
	} {
		needs := must(g.Needs(t.Context(), g.ParseID(prim(test.name)), g.Partition(test.from)))
		if got := copyNames(g, needs.Copies); got != test.want || len(needs.Unresolved) != test.unresolved {
			t.Errorf("%s from %q: got %q and %v, want %q", test.name, test.from, got, needs.Unresolved, test.want)
		}
	}
}

func TestFollowingReferencesStops(t *testing.T) {
	g := linked()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, usedBy := g.UsedBy(ctx, g.ParseID(crate), nil)
	if _, needs := g.Needs(ctx, g.ParseID(crate), nil); !errors.Is(usedBy, context.Canceled) ||
		!errors.Is(needs, context.Canceled) {
		t.Error(usedBy, needs)
	}
}
