package tsgen_test

import (
	"encoding/json"
	"image"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/packice/packice/build/internal/tsgen"
)

type (
	kind  string
	id    uint8
	empty struct{}
	point struct{ Z int }
	node  struct {
		Children []node `json:"children,omitempty"`
		Parent   *node  `json:"parent"`
	}
	page[T any] struct{ Rows []T }
	left        struct{ Kept, Shadowed, Tied int }
	right       struct{ Tied, Extra int }
	loop        []loop
)

func (id) MarshalText() ([]byte, error) { return nil, nil }

func TestMethods(t *testing.T) {
	got, err := tsgen.Generate(map[string]tsgen.Method{
		"tree":      {In: reflect.TypeFor[empty](), Out: reflect.TypeFor[page[node]]()},
		"move.into": {In: reflect.TypeFor[image.Point](), Out: reflect.TypeFor[struct{}]()},
	}, reflect.TypeFor[point]())
	if err != nil {
		t.Fatal(err)
	}
	_, got, _ = strings.Cut(got, "DO NOT EDIT.\n")
	want := `
export type Empty = Record<string, never>;

export interface ImagePoint {
	X: number;
	Y: number;
}

export interface Node {
	children?: Node[];
	parent: Node | null;
}

export interface PageNode {
	Rows: Node[];
}

export interface Tsgen_testPoint {
	Z: number;
}

export interface Methods {
	"move.into": { input: ImagePoint; output: Record<string, never> };
	tree: { input: Empty; output: PageNode };
}
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTypesFollowEncodingJSON(t *testing.T) {
	type tags struct {
		Skipped int `json:"-"`
		_       int
		Zero    bool  `json:"zero,omitzero"`
		Big     int64 `json:"big,string"`
	}
	type embeds struct {
		left
		*right
		Shadowed string
	}
	for _, c := range []struct {
		value any
		want  string
	}{
		{kind(""), "string"},
		{1.5, "number"},
		{[]id{}, "string[]"},
		{[]byte{}, "string"},
		{[2]byte{}, "number[]"},
		{[]**int{}, "(number | null)[]"},
		{map[id][]bool{}, "Record<string, boolean[]>"},
		{json.RawMessage{}, "unknown"},
		{[]any{}, "unknown[]"},
		{struct{ tags }{}, "{ zero?: boolean; big: string }"},
		{struct{ embeds }{}, "{ Kept: number; Extra?: number; Shadowed: string }"},
	} {
		typ := reflect.TypeOf(c.value)
		got, err := tsgen.Generate(map[string]tsgen.Method{"m": {In: typ, Out: typ}})
		if err != nil || !strings.Contains(got, "output: "+c.want+" };") {
			t.Errorf("%s: want %s, got %v\n%s", typ, c.want, err, got)
		}
	}
}

func TestRefusesWhatItCannotDescribe(t *testing.T) {
	for _, value := range []any{struct{ F func() }{}, make(chan int), loop{}} {
		if _, err := tsgen.Generate(nil, reflect.TypeOf(value)); err == nil {
			t.Errorf("%T: no error", value)
		}
	}
}
