package hashing_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/internal/query/hashing"
)

const (
	crate     = "[assembly:/a.prim].pc_prim"
	crateLine = "0060F7B9E1454EBD.PRIM," + crate + "\n"
)

type failer interface{ Fatal(...any) }

func write(t failer, format hashing.Format, text string, list *hashlist.List) string {
	var out strings.Builder
	options := hashing.Options{Names: &idnames.Names{List: list}}
	if _, err := hashing.Write(context.Background(), &out, format, []byte(text), options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func parse(t failer, text string) *hashlist.List {
	list, err := hashlist.Parse(context.Background(), []byte(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func TestLinesThatBeginWithAnIDAreLookedUp(t *testing.T) {
	list := parse(t, crateLine)
	for _, text := range []string{
		"0060F7B9E1454EBD",
		"27293975484649149",
		"0060f7b9e1454ebd.prim,",
		"0060F7B9E1454EBD.UNKN,someone's guess",
		"0060F7B9E1454EBD.,",
		"0060F7B9E1454EBD," + crate,
		`"0060F7B9E1454EBD.PRIM,` + crate + `"`,
		"# A comment\n" + crateLine,
		"id,type,path,hint,status\r\n0x0060F7B9E1454EBD,,,,not found\r\n,,,,\r\n",
		"0x0060F7B9E1454EBD;PRIM;;;not found\n\"id\";\"type\";\"path\"",
		"0x0060F7B9E1454EBD\tPRIM\t" + crate,
		`"0x0060F7B9E1454EBD","PRIM","` + crate + `","","found"`,
	} {
		if got := write(t, hashing.List, text, list); got != crateLine {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestFindsStoredWithoutATypeAreGivenOne(t *testing.T) {
	if got := write(t, hashing.List, "0060F7B9E1454EBD.,"+crate, nil); got != crateLine {
		t.Errorf("got %q", got)
	}
}

func TestAHintIsMarkedOnlyOnce(t *testing.T) {
	const marked = "00AAAAAAAAAAAAAA.TEMP,hint: A door\n"
	list := parse(t, marked)
	if got := write(t, hashing.List, "00AAAAAAAAAAAAAA", list); got != marked || list.Text(0) != "A door" {
		t.Errorf("wrote %q, and the list holds %q", got, list.Text(0))
	}
}

func TestBothFormatsReadBackAsTheSameLines(t *testing.T) {
	path := rapid.StringMatching(`\[a:/[a-zA-Zé ;=]{1,6}\.mi\](\(a,b\))?\.pc_(prim|entitytype|odd)`)
	id := rapid.StringMatching(`00[0-9E]{14}(\.TEMP(,[a-z=@][a-zA-Z ,;"=]{0,8}[a-z])?)?`)
	property.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.OneOf(path, id), 1, 5).Draw(t, "lines"), "\n")
		want := write(t, hashing.List, text, nil)
		for _, format := range []hashing.Format{hashing.List, hashing.CSV} {
			saved := write(t, format, text, nil)
			if got := write(t, hashing.List, saved, nil); got != want {
				t.Fatalf("%q was read as %q, not %q", saved, got, want)
			}
		}
		if got := parse(t, want).Len(); got != strings.Count(text, "\n")+1 {
			t.Fatalf("a hash list of %q has %d entries", want, got)
		}
	})
}

func TestDoubtsCountWhatWasNotFound(t *testing.T) {
	options := hashing.Options{Names: &idnames.Names{List: parse(t, crateLine+"00AAAAAAAAAAAAAA.TEMP,A door\n")}}
	doubts := hashing.Doubts{Options: options, ForList: true}
	text := "0060F7B9E1454EBD\n00AAAAAAAAAAAAAA\n\n00BBBBBBBBBBBBBB\n00CCCCCCCCCCCCCC.TEXT\n[a:/b.c].pc_d\n"
	if err := hashing.Lines(t.Context(), []byte(text), options, doubts.Add); err != nil {
		t.Fatal(err)
	}
	want := []string{
		"Looked up 4 RRIDs: 1 found, 1 with only a hint, 2 not found.",
		"Line 6 has no known type, so a saved hash list has UNKN (unknown) in its place.",
	}
	if got := doubts.Warnings("Line"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
