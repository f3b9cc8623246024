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

func TestAPathWithNoTagIsHashedForBothGames(t *testing.T) {
	p := newBrowser(t, hashes.Table)
	request := hasher.HashRequest{Text: "[a:/b.prim].prim\n[a:/b.prim].ps5_prim\nm_a", Rule: "auto", Format: "list"}
	id := func(top, path string) string {
		digest := md5.Sum([]byte(path))
		return fmt.Sprintf("%s%X", top, digest[1:8])
	}
	firstLight, hitman := id("01", "[a:/b.prim].prim"), id("00", "[a:/b.prim].pc_prim")
	got := call[hasher.HashResult](p, "hash", request)
	equal(t, "leading", fmt.Sprint(got.Working.Leading[0].ID, got.Working.Leading[1].ID), firstLight+" "+hitman)
	equal(t, "counted", []int{got.Count, len(got.Lines)}, []int{3, 4})
	equal(t, "the list", call[string](p, "hashAll", request), firstLight+".PRIM,[a:/b.prim].prim\n"+
		hitman+".PRIM,[a:/b.prim].pc_prim\n"+id("00", "[a:/b.prim].ps5_prim")+".PRIM,[a:/b.prim].ps5_prim\n"+
		id("00", "m_a")+".UNKN,m_a\n")
	request.Line = 2
	got = call[hasher.HashResult](p, "hash", request)
	equal(t, "a word", []any{got.Word, got.Working == nil}, []any{"m_a", true})
}
