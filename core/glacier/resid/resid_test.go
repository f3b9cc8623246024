package resid_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/internal/base/property"
)

func Example() {
	id, _ := resid.Parse("[assembly:/ui/icons/map.jpg].pc_png")
	fmt.Println(id.Source, id.Platform)
	fmt.Println(id.Derive("gif", "thumbnail").WithPlatform("orbis"))
	// Output:
	// assembly:/ui/icons/map.jpg pc
	// [[assembly:/ui/icons/map.jpg].png](thumbnail).orbis_gif
}

func bare(source string) resid.ID { return resid.ID{Source: source} }

var wellFormed = map[string]resid.ID{
	"[a:/b.jpg].pc_jpeg":            bare("a:/b.jpg").Derive("jpeg").WithPlatform("pc"),
	"[A:/B.jpg].PS5_Jpeg":           bare("A:/B.jpg").Derive("Jpeg").WithPlatform("PS5"),
	"[a:/pc_x (1, ?.y].text-list":   bare("a:/pc_x (1, ?.y").Derive("text-list"),
	"[a].no_tag":                    bare("a").Derive("no_tag"),
	"[a]().b":                       bare("a").Derive("b", ""),
	"[[a].pc_b].c":                  bare("a").Derive("pc_b").Derive("c"),
	"[[[a].fx](low).m](dx12,b).m":   bare("a").Derive("fx").Derive("m", "low").Derive("m", "dx12", "b"),
	"[a]([b](c,d+[e].f).g,[h].i).j": bare("a").Derive("j", "[b](c,d+[e].f).g", "[h].i"),
	"[a]([[b),[(].c](d,e).f,g).h":   bare("a").Derive("h", "[[b),[(].c](d,e).f", "g"),
}

func TestParse(t *testing.T) {
	for text, want := range wellFormed {
		got, err := resid.Parse(text)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", text, err, diff)
		}
	}
}

func nested(levels int) string {
	return strings.Repeat("[", levels) + "a" + strings.Repeat("].b", levels)
}

func TestParseNamesTheMistake(t *testing.T) {
	for _, c := range []struct {
		text   string
		offset int
		cause  string
	}{
		{"", 0, "empty"},
		{"a.b", 0, "does not start"},
		{"[a.b", 0, `"[" is never closed`},
		{"[[a].b", 0, `"[" is never closed`},
		{"[].b", 1, "no path"},
		{"[a]", 3, "must come here"},
		{"[a].", 4, "extension is missing"},
		{"[a].pc_", 7, "after the platform tag"},
		{"[a](b.c", 3, `"(" is never closed`},
		{"[[a](b].c", 4, `"(" is never closed`},
		{"[a]([b).c", 4, `"[" is never closed`},
		{"[a].b]", 5, "has no matching"},
		{"[a].bé", 5, `"é" cannot`},
		{nested(65), 64, "64 levels"},
		{"[a](" + nested(64) + ").b", 67, "64 levels"},
		{"[" + strings.Repeat("a", 1<<16) + "].b", 1 << 16, "64 KiB"},
	} {
		_, err := resid.Parse(c.text)
		got, ok := errors.AsType[*resid.SyntaxError](err)
		if !ok || got.Offset != c.offset || !strings.Contains(got.Cause, c.cause) || !errors.Is(err, fault.ErrFormat) {
			t.Errorf("%.30q: got %v, want %q at %d", c.text, err, c.cause, c.offset)
		}
	}
	if _, err := resid.Parse(nested(64)); err != nil {
		t.Errorf("64 levels: %v", err)
	}
}

func TestMethodsLeaveTheReceiverAlone(t *testing.T) {
	base := bare("a").Derive("b").Derive("c").Derive("d")
	first, second := base.Derive("x"), base.Derive("y")
	got := fmt.Sprint(base.WithExtension("z"), base, first, second, bare("a").WithExtension("b"))
	if want := "[[[a].b].c].z [[[a].b].c].d [[[[a].b].c].d].x [[[[a].b].c].d].y [a].b"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestClean(t *testing.T) {
	for typed, want := range map[string]string{
		" \t[a b].c\r\n":   "[a b].c",
		"\uFEFF\"[a].b\" ": "[a].b",
		"“ '[a].b' ”":      "[a].b",
		`"unpaired`:        `"unpaired`,
		`"`:                `"`,
		"":                 "",
	} {
		if got := resid.Clean(typed); got != want {
			t.Errorf("Clean(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestLowerChangesOnlyAToZ(t *testing.T) {
	if got := resid.Lower("@AZ[É\xFF"); got != "@az[É\xFF" {
		t.Errorf("got %q", got)
	}
}

func drawID(t *rapid.T, depth int) resid.ID {
	word := rapid.StringMatching(`[a-zA-Z0-9-]{1,6}`)
	id := bare(rapid.StringMatching(`[a-z][a-z:/ ,?()\[._]{0,12}`).Draw(t, "source"))
	for range rapid.IntRange(1, 3).Draw(t, "steps") {
		parameters := rapid.SliceOfN(word, 0, 2).Draw(t, "parameters")
		if depth > 0 && rapid.Bool().Draw(t, "nests") {
			parameters = append(parameters, drawID(t, depth-1).String())
		}
		id = id.Derive(word.Draw(t, "extension"), parameters...)
	}
	return id
}

func TestParseInvertsString(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		want := drawID(t, 2).WithPlatform(rapid.SampledFrom(append(resid.Platforms(), "")).Draw(t, "platform"))
		got, err := resid.Parse(want.String())
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Fatalf("%s: %v\n%s", want, err, diff)
		}
	})
}

func FuzzParse(f *testing.F) {
	for text := range wellFormed {
		f.Add(text)
		f.Add(text[:len(text)/2])
	}
	f.Fuzz(func(t *testing.T, text string) {
		id, err := resid.Parse(text)
		if mistake, ok := errors.AsType[*resid.SyntaxError](err); ok {
			if mistake.Offset < 0 || mistake.Offset > len(text) {
				t.Fatalf("offset %d is outside the text", mistake.Offset)
			}
		} else if id.String() != text {
			t.Fatalf("came back as %q, %v", id, err)
		}
	})
}
