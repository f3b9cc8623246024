package page_test

import (
	"crypto/md5"
	"fmt"
	"hash/crc32"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/screen/hasher"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/screen/names"
	"github.com/packice/packice/core/page/hashes"
	"github.com/packice/packice/core/page/lists"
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
		fmt.Sprintf("%08X,m_a\n", crc32.ChecksumIEEE([]byte("m_a"))))
	request.Line = 2
	got = call[hasher.HashResult](p, "hash", request)
	equal(t, "a word", []any{got.Word, got.Working == nil}, []any{"m_a", true})
}

func TestEachLineGetsTheValueThatFitsIt(t *testing.T) {
	reader, p := newBrowser(t, lists.Table), newBrowser(t, hashes.Table)
	request := hasher.HashRequest{Rule: "auto", Format: "csv"}
	request.Text = "m_mTransform\n95916441\n[assembly:/a.prim].pc_prim\n289217035\n0x1\nui_tea"
	call[int](reader, "writeKeyNames", struct{}{})
	call[int](p, "takeKeyNames", p.drop("", filetree.Bytes("names", reader.output)).Files[0])
	crc := func(text string) string { return fmt.Sprintf("0x%08X", crc32.ChecksumIEEE([]byte(text))) }
	saved := call[string](p, "hashAll", request)
	equal(t, "the CSV", strings.Split(saved, "\r\n")[1:], []string{
		"0x113D1A0B,CRC-32,m_mTransform,,hashed", "0x95916441,CRC-32,m_eidParent,,found",
		"0x0060F7B9E1454EBD,PRIM,[assembly:/a.prim].pc_prim,,hashed", "0x113D1A0B,CRC-32,m_mTransform,,found",
		"0x00000001,CRC-32,,,not found", crc("ui_tea") + ",CRC-32,ui_tea,,hashed",
		crc("UI_TEA") + ",CRC-32,UI_TEA,,hashed", "",
	})
	equal(t, "on the page", call[hasher.HashResult](p, "hash", request).Lines[:2], []hasher.HashedLine{
		{ID: "113D1A0B", Text: "m_mTransform", Note: "CRC-32"},
		{Line: 1, ID: "95916441", Text: "m_eidParent", Lookup: "path", Note: "CRC-32"},
	})
	request.Text = saved
	equal(t, "read back", call[string](p, "hashAll", request), strings.ReplaceAll(saved, "hashed", "found"))
}

func TestBothGamesListsAreUsedAtOnce(t *testing.T) {
	p := newBrowser(t, hashes.Table)
	wide := []byte{0xFF, 0xFE}
	for _, c := range []byte("01BBBBBBBBBBBBBB.TEMP,a car\r\n") {
		wide = append(wide, c, 0)
	}
	files := p.drop("", filetree.Bytes("a.txt", []byte("00AAAAAAAAAAAAAA.TEMP,a door")),
		filetree.Bytes("b.txt", wide)).Files
	equal(t, "the games", []string{call[string](p, "gameOfList", files[0]), call[string](p, "gameOfList", files[1])},
		[]string{"hitman", "first-light"})
	for _, main := range [][]host.File{files, {files[1], files[0]}} {
		call[string](p, "loadNames", names.Lists{Main: main})
		equal(t, "found", call[string](p, "hashAll", hasher.HashRequest{Text: "00AAAAAAAAAAAAAA\n01BBBBBBBBBBBBBB"}),
			"00AAAAAAAAAAAAAA,hint: a door\n01BBBBBBBBBBBBBB,hint: a car\n")
	}
}
