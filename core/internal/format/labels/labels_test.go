package labels_test

import (
	"bytes"
	"compress/gzip"
	"hash/crc32"
	"slices"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/crckey"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/labels"
)

const transform = 0x113D1A0B

func hmla() []byte {
	body := codec.Put(nil, uint32(0), uint32(0), uint32(1), uint32(transform), []byte("m_mTransform\x00"))
	return codec.Put([]byte("HMLA"), uint32(95), crc32.ChecksumIEEE(body), body)
}

func read(data []byte) (labels.Labels, error) {
	return labels.ReadFile(filetree.New(filetree.Bytes("list", data)), "list")
}

func TestAListReadsTheSameHoweverItWasSaved(t *testing.T) {
	const list = "Active\r\nm_mTransform \r\n\r\nm_a\nm_b"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(list))
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	_, _ = zipper.Write([]byte(list))
	_ = zipper.Close()
	for name, data := range map[string][]byte{
		"plain": []byte(list), "one name": []byte("\ufeffm_mTransform\n"), "UTF-16": wide, "gzip": packed.Bytes(),
		"hmla": hmla(),
	} {
		if got, err := read(data); !labels.Sniff(data) || err != nil || got[transform] != "m_mTransform" {
			t.Errorf("%s: %v, %v", name, got, err)
		}
	}
}

func TestOtherFilesAreNoLists(t *testing.T) {
	for _, text := range []string{"", "Read me\nfirst", "00AAAAAAAAAAAAAA.PRIM,a\n", "class A {\nm_a;\nm_b;\nm_c;"} {
		if labels.Sniff([]byte(text)) {
			t.Errorf("%q", text)
		}
	}
	if _, err := read(hmla()[:30]); err == nil {
		t.Error("a cut .hmla is taken")
	}
}

func FuzzReadFile(f *testing.F) {
	f.Add(hmla())
	f.Fuzz(func(t *testing.T, data []byte) {
		if got, err := read(data); (err == nil) == (got == nil) {
			t.Fatal(got, err)
		}
	})
}

func TestAKeyIsTypedInHexadecimalOrDecimal(t *testing.T) {
	for typed, want := range map[string][]uint32{
		"113d1a0b": {transform}, "0x113D1A0B": {transform}, "289217035": {transform}, "-1": {0xFFFFFFFF},
		"10000000": {0x10000000, 10000000}, "01000000": {0x01000000},
		"4294967296": nil, "-2147483649": nil, "face": nil,
	} {
		if got := crckey.Typed(typed); !slices.Equal(got, want) {
			t.Errorf("%s gives %X, want %X", typed, got, want)
		}
	}
}
