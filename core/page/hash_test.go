package page_test

import (
	"crypto/md5"
	"fmt"
	"strings"
	"testing"

	"github.com/packice/packice/core/internal/screen/hasher"
	"github.com/packice/packice/core/page/hashes"
)

func TestHash(t *testing.T) {
	p := newBrowser(t, hashes.Table)
	hash := func(text, rule string, line int) hasher.HashResult {
		return call[hasher.HashResult](p, "hash", hasher.HashRequest{Text: text, Rule: rule, Line: line})
	}
	equal(t, "nothing typed", hash(" \n", "", 0), hasher.HashResult{Lines: []hasher.HashedLine{}, Warnings: []string{}})

	digest := md5.Sum([]byte("[assembly:/a.prim].ps5_prim"))
	w := hash("[Assembly:/A.prim].prim\r\n", "hitman ps5", 0).Working
	equal(t, "by a rule", []string{w.ID.String(), w.Warning, w.Digest[0].Role, w.Digest[7].Role, w.Digest[8].Role},
		[]string{fmt.Sprintf("00%X", digest[1:8]), "", "replaced", "kept", "unused"})
	equal(t, "no tag",
		strings.Contains(hash("[assembly:/a.prim].prim", "", 0).Working.Warning, "no platform tag"), true)

	for line, want := range []int{1, 1, 1, 3, 3} {
		equal(t, "the line explained", hash("\na\n\nb", "", line).Working.Line, want)
	}
	many := hash(strings.Repeat("a\n", 300), "", 299)
	equal(t, "many", []int{many.Count, len(many.Lines), many.Working.Line}, []int{300, 200, 299})

	for _, text := range []string{"[assembly:/a", "é", "[assembly:/é]é"} {
		got := hash(text, "", 0)
		w := got.Working
		equal(t, text, []any{got.Lines[0].Malformed, w.Marked != "", strings.TrimSpace(w.Before + w.Marked + w.After)},
			[]any{true, true, text})
	}
	p.refuses("hash", hasher.HashRequest{Rule: "doom pc"}, "doom")
}
