package envelope_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/envelope"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/base/realfiles"
)

const checksumOffset = 16

func Example() {
	file := envelope.Seal([]byte("@chunk patchlevel=310"), envelope.Hitman)
	contents, _ := envelope.Open(file)
	fmt.Printf("%s: %s\n", contents.Key, contents.Text)
	// Output: hitman: @chunk patchlevel=310
}

func TestSealMatchesASeparateImplementation(t *testing.T) {
	for key, want := range map[envelope.Key]string{
		envelope.Hitman:          "223d6f9ab3f8feb661d9cc1c62de83418550859eafad596d4215e848534833b045cf4534",
		envelope.Hitman2016Early: "a0bba01e64060f96b25dcbe39fb572b48550859e6790db3f36e4eb60810bcf58393a269f",
		envelope.FirstLight:      "b7e2ea00545b6b8711bd6fe84d6ad4bf8550859e0d8dfceff192a1551b2426af3cbd1ade",
	} {
		if got := hex.EncodeToString(envelope.Seal([]byte("made-up text"), key)); got != want {
			t.Errorf("%s: got %s, want %s", key, got, want)
		}
	}
}

func TestOpenInvertsSealEvenWithTrailingNULs(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		text := append([]byte(rapid.String().Draw(t, "text")), make([]byte, rapid.IntRange(0, 17).Draw(t, "NULs"))...)
		key := rapid.SampledFrom(append(envelope.Keys(), envelope.Plain)).Draw(t, "key")
		got, err := envelope.Open(envelope.Seal(text, key))
		if err != nil || !bytes.Equal(got.Text, text) || got.Key != key || !got.ChecksumOK {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

func TestAWrongChecksumStillGivesTheText(t *testing.T) {
	for _, text := range []string{"", "abc", "12345678", "\xFF\xFEa\x00"} {
		file := envelope.Seal([]byte(text), envelope.Hitman)
		file[checksumOffset] ^= 1
		if got, err := envelope.Open(file); err != nil || got.ChecksumOK || string(got.Text) != text {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestACutFileNeverPassesAsWhole(t *testing.T) {
	file := envelope.Seal([]byte("three blocks of text"), envelope.FirstLight)
	for length := 4; length < len(file); length++ {
		got, err := envelope.Open(file[:length])
		betweenBlocks := length >= 20 && length%8 == 4
		if got.ChecksumOK || errors.Is(err, fault.ErrDamaged) == betweenBlocks {
			t.Errorf("%d bytes: got %+v, %v", length, got, err)
		}
	}
}

func TestParseKey(t *testing.T) {
	for name, want := range map[string]envelope.Key{
		"none": envelope.Plain, "Plain": envelope.Plain, "HITMAN": envelope.Hitman,
		"hitman-2016-early": envelope.Hitman2016Early, "First-Light": envelope.FirstLight,
	} {
		if got, err := envelope.ParseKey(name); err != nil || got != want {
			t.Errorf("%q: got %q, %v", name, got, err)
		}
	}
	if _, err := envelope.ParseKey("skeleton"); !errors.Is(err, fault.ErrUsage) {
		t.Errorf("unknown key: got %v", err)
	}
}

func TestRealFilesSealToTheSameBytes(t *testing.T) {
	for _, name := range []string{
		"definitions/hitman2016.txt", "definitions/hitman2.txt", "definitions/hitman3-2021.txt",
		"definitions/hitman3-2026.txt", "thumbs/hitman2016.dat", "thumbs/hitman3.dat",
	} {
		file, err := os.ReadFile(realfiles.Path(t, name))
		if err != nil {
			t.Fatal(err)
		}
		got, err := envelope.Open(file)
		if err != nil || got.Key != envelope.Hitman || !bytes.Equal(envelope.Seal(got.Text, got.Key), file) {
			t.Errorf("%s changed: key %q, %v", name, got.Key, err)
		}
	}
}

func FuzzOpen(f *testing.F) {
	for _, key := range append(envelope.Keys(), envelope.Plain) {
		f.Add(envelope.Seal([]byte("some text\x00"), key))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		got, err := envelope.Open(file)
		if err == nil && got.ChecksumOK && !bytes.HasPrefix(file, envelope.Seal(got.Text, got.Key)) {
			t.Fatalf("%+v seals to other bytes", got)
		}
	})
}
