package link

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/internal/base/property"

	"github.com/packice/packice/core/fault"
)

// People hold these links. Add to them; never change or remove one.
var golden = []struct {
	fragment string
	want     State
}{
	{"#v=1&rule=hitman+ps5&text=[assembly:/a+b.jpg]%28x%29.pc_jpeg%0Ac%26d&end", State{
		Rule: "hitman ps5", Text: "[assembly:/a b.jpg](x).pc_jpeg\nc&d",
	}},
	{
		"#v=1&system=glacier&show=00AAAAAAAAAAAAAA&from=chunk0&definition=@chunk+patchlevel%3D2" +
			"&contents=chunk0.rpkg%0A++adds+00AAAAAAAAAAAAAA&end",
		State{
			System: "glacier", Show: "00AAAAAAAAAAAAAA", From: "chunk0", Definition: "@chunk patchlevel=2",
			Contents: "chunk0.rpkg\n  adds 00AAAAAAAAAAAAAA",
		},
	},
	{"#v=1&z=eJwrriwuSc21TTZRK87IL7cNzq7UK0mtUEvOzytJzSsptnVJzc3XVzVw1NaGSgHZIDG9gsRsZGFtVWMXbVVnY1VHSwDCpBrO&end",
		State{System: "c4", Show: "Sky.tex", Contents: "Demo/\n  Sky.tex\nDemo.pak\n  Sky.tex = é"}},
}

func TestGoldenLinksOpen(t *testing.T) {
	for _, g := range golden {
		// As written, with a sentence's full stop, and as a chat may escape it.
		for _, fragment := range []string{g.fragment, g.fragment + ").", strings.ReplaceAll(g.fragment, "[", "%5B")} {
			if got, err := Read(t.Context(), fragment); got != g.want || err != nil {
				t.Errorf("%s opens as %+v, %v", fragment, got, err)
			}
		}
	}
}

func TestShortLinksAreReadableAndLongOnesCompressed(t *testing.T) {
	if short, _ := Write(t.Context(), golden[0].want); "#"+short != golden[0].fragment {
		t.Errorf("got %s", short)
	}
	if long, _ := Write(t.Context(),
		State{Text: strings.Repeat("[assembly:/a.prim].pc_prim\n", 500)}); len(long) > 300 {
		t.Errorf("got %d characters", len(long))
	}
}

func TestRoundTripAndEveryCutIsNoticed(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		text := strings.Repeat(rapid.String().Draw(t, "text"), rapid.IntRange(1, 60).Draw(t, "repeats"))
		want := State{
			Text: text, Contents: rapid.SampledFrom([]string{"", "&end", "z=1", "a&end."}).Draw(t, "contents"),
		}
		fragment, err := Write(t.Context(), want)
		if got, readErr := Read(t.Context(), fragment); got != want || err != nil || readErr != nil {
			t.Fatalf("got %+v, %v, %v", got, err, readErr)
		}
		cut := fragment[:rapid.IntRange(0, len(fragment)-1).Draw(t, "cut")]
		if _, err := Read(t.Context(), cut); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("%q: %v", cut, err)
		}
	})
}

func TestRefusals(t *testing.T) {
	for fragment, want := range map[string]string{
		"v=2&anything":     "newer Packice",
		"v=1&z=AAAA&end":   "damaged",
		"v=1&text=%zz&end": "damaged",
		"v=1&text=" + strings.Repeat("a", maxLength) + "&end":                   "larger",
		"v=1&z=" + deflate("text="+strings.Repeat("a", 4*maxInflated)) + "&end": "larger",
	} {
		if _, err := Read(t.Context(), fragment); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s: got %v, want %q", fragment, err, want)
		}
	}
	if _, err := Write(t.Context(), State{Text: strings.Repeat("a", maxInflated)}); !errors.Is(err,
		fault.ErrUnsupported) {
		t.Errorf("wrote a link that would not open: %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, g := range golden {
		f.Add(g.fragment, false)
	}
	f.Add("text=a%0Ab&show=Sky.tex", true)
	f.Fuzz(func(t *testing.T, fragment string, pack bool) {
		// A mutation of packed text seldom survives zlib's checksum.
		if pack {
			fragment = "v=1&z=" + deflate(fragment) + endMark
		}
		state, err := Read(t.Context(), fragment)
		if err != nil {
			if known := (*fault.Error)(nil); !errors.As(err, &known) || known.Fix == "" || state != (State{}) {
				t.Fatalf("got %+v, %v", state, err)
			}
			return
		}
		written, err := Write(t.Context(), state)
		if errors.Is(err, fault.ErrUnsupported) {
			return // Escaping can take a text past the limit.
		}
		if again, err := Read(t.Context(), written); again != state || err != nil {
			t.Fatalf("%+v is shared as %+v, %v", state, again, err)
		}
	})
}
