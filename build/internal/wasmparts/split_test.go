package wasmparts

import (
	"slices"
	"strings"
	"testing"
)

// moduleOf makes a module of lines such as "a b c", for a function a that calls b and c.
func moduleOf(lines ...string) *Module {
	m := &Module{imports: []string{loadRestImport}}
	numberOf := func(name string) int {
		isIts := func(line string) bool { return strings.Fields(line)[0] == name }
		return len(m.imports) + slices.IndexFunc(lines, isIts)
	}
	for _, line := range lines {
		names := strings.Fields(line)
		f := function{name: names[0], isOrdinary: true, body: []byte{0}}
		for _, callee := range names[1:] {
			f.body = join(f.body, constant(0), []byte{opCall}, number(numberOf(callee)))
		}
		m.functions = append(m.functions, f)
	}
	return m
}

func TestWhatGoesInTheFirstPart(t *testing.T) {
	m := moduleOf(
		"game.Open lib.Shared mesh.Read", "game.Open.func1", "game.Method",
		"mesh.Read lib.Shared lib.Rare", "mesh.Read.func1", "mesh.Read_range1", "mesh.Method",
		"mesh.init mesh.table", "mesh.init.func1", "mesh.table",
		"lib.Shared", "lib.Rare lib.Rare", "lib.Sort_go.shape.mesh.Vertex_",
	)
	always := "game.Open game.Open.func1 game.Method mesh.init mesh.table lib.Shared lib.Sort_go.shape.mesh.Vertex_"
	later := []string{`mesh\.`}
	for _, c := range []struct {
		name string
		plan Plan
		more string
	}{
		{"what only the later functions call waits too", Plan{Later: later}, ""},
		{"an exception", Plan{Later: later, First: []string{`mesh\.Read$`}}, "mesh.Read lib.Rare"},
		{"an exception with all that it calls", Plan{Later: later, Whole: []string{`mesh\.Read$`}},
			"mesh.Read lib.Rare mesh.Read.func1 mesh.Read_range1"},
	} {
		isFirst, err := m.choose(c.plan)
		if err != nil {
			t.Fatal(err)
		}
		want := strings.Fields(always + " " + c.more)
		for i, f := range m.functions {
			if isFirst[i] != slices.Contains(want, f.name) {
				t.Errorf("%s: is %s in the first part? Got %t", c.name, f.name, isFirst[i])
			}
		}
	}
}

func TestAPatternThatMatchesNothingIsRefused(t *testing.T) {
	_, _, err := moduleOf("main.init").Split(Plan{Later: []string{"renamed"}})
	if err == nil || !strings.Contains(err.Error(), `"renamed"`) {
		t.Errorf("got %v", err)
	}
}

func TestSegmentsOfDataAreJoinedInTheirPlaces(t *testing.T) {
	var m Module
	// The linker does not write them in order, and 70 is a number that needs a second digit for its sign.
	m.sections[dataSection] = list(join(segmentStart(70), sized([]byte("cd"))),
		join(segmentStart(2), sized([]byte("ab"))))
	m.joinData()
	want := "\x01\x00\x41\x00\x0B\x48\x00\x00ab" + strings.Repeat("\x00", 66) + "cd"
	if got := string(m.sections[dataSection]); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
