package contents

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/codecs"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/sample"
)

// A codec that follows a reference, as a texture's does, must get the copy that the chosen partition loads.
func TestACodecSeesItsNeighboursFromTheChosenPartition(t *testing.T) {
	follower := codec.Codec{
		Matches: func(r codec.Resource, _ []byte) bool { return r.Type == "PRIM" },
		Read: func(_ context.Context, r codec.Resource) (codec.Contents, error) {
			neighbour, loads := r.Referred(0)
			if !loads {
				return codec.Contents{}, errors.New("its paint is missing")
			}
			text, err := neighbour.Bytes()
			return codec.Contents{View: codec.View{Kind: codec.Text, Text: string(text)}}, err
		},
	}
	usual := codecs.All
	t.Cleanup(func() { codecs.All = usual })
	codecs.All = []codec.Codec{follower}

	built := sample.Game{System: sample.Glacier, Contents: strings.Join([]string{
		"chunk0.rpkg", "adds [a:/door.prim].prim", "needs [a:/paint.json].json",
		"chunk1.rpkg", "adds [a:/paint.json].json", "text red",
		"chunk2.rpkg", "adds [a:/paint.json].json", "text blue",
	}, "\n")}.Build()
	g, _, err := game.Open(t.Context(), game.Options{}, intake.Input{Files: filetree.New(built.Files...)})
	if err != nil {
		t.Fatal(err)
	}
	for from, want := range map[string]string{
		"chunk1": "text red", "chunk2": "text blue", "": "bytes It is shown as bytes: its paint is missing.",
	} {
		shown, _, err := OpenTyped(t.Context(), g, "[a:/door.prim].prim", from, "")
		if got := string(shown.Kind) + " " + shown.Text + shown.Note; err != nil || !strings.HasPrefix(got, want) {
			t.Errorf("from %q: got %q, %v; want %q", from, got, err, want)
		}
	}
}
