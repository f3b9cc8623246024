package workspace_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/internal/base/property"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/workspace"
)

func TestHashLinesAgreesWithHash(t *testing.T) {
	line := rapid.SampledFrom([]string{
		"[assembly:/A.prim].PC_prim", ` "[a:/b c.d].e" `, "", " \t", "hello", "[a:/É.b].ps5_c", "[x", "[a:/b].c'",
	})
	property.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOf(line).Draw(t, "lines")
		scheme := rapid.SampledFrom([]*rrid.Scheme{nil, {Game: rrid.Hitman, Platform: "ios"},
			{Game: rrid.FirstLight, Platform: "pc"}}).Draw(t, "scheme")
		text := rapid.SampledFrom([]string{"", "\ufeff"}).Draw(t, "mark") +
			strings.Join(lines, rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "ending"))
		var got, want strings.Builder
		for _, typed := range lines {
			if h := workspace.Hash(typed, scheme); h.Hashed != "" {
				want.WriteString(h.ID.String() + "," + h.Hashed + "\n")
			}
		}
		count, err := workspace.HashLines(t.Context(), &got, []byte(text), scheme, nil)
		if err != nil || !strings.EqualFold(got.String(), want.String()) ||
			count != strings.Count(want.String(), "\n") {
			t.Fatalf("got %d, %v:\n%s\nwant:\n%s", count, err, &got, &want)
		}
	})
}

func TestHashLinesRefusesTextThatIsNotValid(t *testing.T) {
	for name, text := range map[string]string{
		"a stray byte":          "[a:/café.prim].pc_prim\n[a:/\xe9.prim].pc_prim\n",
		"UTF-16 without a mark": "\n\x00[\x00a\x00]\x00",
	} {
		var got strings.Builder
		_, err := workspace.HashLines(t.Context(), &got, []byte(text), nil, nil)
		if err == nil || !strings.Contains(err.Error(), "line 2 is not UTF-8") || got.Len() > 0 {
			t.Errorf("%s: wrote %q, with the error %v", name, got.String(), err)
		}
	}
}
