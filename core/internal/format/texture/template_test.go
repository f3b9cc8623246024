package texture

import (
	"bytes"
	"image"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/codec"
)

// realTexture is a loose TEXT or TEXD, with the fields of its side file.
type realTexture struct {
	data                 []byte
	sizeWord             uint32
	system, video        uint32
	references           []rpkg.Reference
	id                   rrid.ID
	hasSideFile, isATEXD bool
}

func readRealTextures(t *testing.T) map[string]realTexture {
	all := map[string]realTexture{}
	err := filepath.WalkDir(realfiles.Path(t, "."), func(path string, _ fs.DirEntry, err error) error {
		extension := filepath.Ext(path)
		if err != nil || extension != ".TEXT" && extension != ".TEXD" {
			return err
		}
		id, _ := strconv.ParseUint(strings.TrimSuffix(filepath.Base(path), extension), 16, 64)
		r := realTexture{id: rrid.ID(id), isATEXD: extension == ".TEXD"}
		if meta, _ := os.ReadFile(path + ".meta"); len(meta) >= 44 {
			r.hasSideFile, r.sizeWord = true, le.Uint32(meta[16:])
			r.system, r.video = le.Uint32(meta[36:]), le.Uint32(meta[40:])
			if len(meta) == 57 {
				r.references = []rpkg.Reference{{ID: rrid.ID(le.Uint64(meta[49:])), Flag: meta[48]}}
			}
		}
		r.data, err = os.ReadFile(path)
		all[path] = r
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// decodedMips gives those of a texture, with zeros for any that are in a TEXD that is not at hand.
func decodedMips(t *testing.T, text, texd []byte) (all []byte) {
	h, err := readHeader(text, false)
	if err != nil {
		t.Fatal(err)
	}
	own := h.ownMips(text)
	for level := range h.sizes {
		pixels := make([]byte, h.mipLength(level))
		if texd != nil {
			pixels, _, err = h.largeMip(codec.Of(0, "TEXD", texd), level)
		} else if level >= h.first && level-h.first < len(own) {
			pixels, _, err = own[level-h.first].unpack(len(pixels))
		}
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, pixels...)
	}
	return all
}

// Each real texture is written again from its own blocks. All must match but the sizes that depend on LZ4.
func TestRealTexturesAreRebuilt(t *testing.T) {
	all := readRealTextures(t)
	seen := map[string]bool{}
	var whole, withoutTEXD, refused int
	for path, old := range all {
		if old.isATEXD || !old.hasSideFile {
			continue
		}
		var texd realTexture
		var beside []codec.Resource
		for _, reference := range old.references {
			for otherPath, other := range all {
				if other.id == reference.ID && strings.HasPrefix(otherPath, filepath.Dir(filepath.Dir(path))) {
					texd = other
				}
			}
			beside = append(beside, codec.Of(reference.ID, "TEXD", texd.data))
		}
		key := string(old.data) + strconv.Itoa(len(texd.data))
		if seen[key] {
			continue
		}
		seen[key] = true
		template, err := NewTemplate(codec.Of(old.id, "TEXT", old.data, beside...))
		if err != nil {
			refused++
			if !strings.Contains(err.Error(), "cube map") {
				t.Errorf("%s: %v", path, err)
			}
			continue
		}
		mips := decodedMips(t, old.data, texd.data)
		parts, err := template.Write(t.Context(), template.Size, mips)
		if err != nil || len(parts) != 1+len(beside) {
			t.Fatalf("%s: %d parts, %v", path, len(parts), err)
		}
		text, start := parts[0].Data, len(template.head)
		fixed := func(data []byte) []byte { return slices.Concat(data[:4], data[8:storedAt], data[0x88:start]) }
		if !bytes.Equal(fixed(text), fixed(old.data)) {
			t.Errorf("%s: the header is %x, want %x", path, fixed(text), fixed(old.data))
		}
		stored := parts[len(parts)-1].Data
		if len(parts) == 1 {
			stored = text[start:]
		}
		if !bytes.Equal(decodedMips(t, text, stored), mips) || !bytes.HasSuffix(stored, text[start:]) ||
			int(le.Uint32(text[4:])) != start+len(stored) {
			t.Errorf("%s: the mips differ, or the size does", path)
		}
		for i, want := range []realTexture{old, texd}[:len(parts)] {
			got := parts[i].Entry(rpkg.Entry{})
			if want.hasSideFile && (got.Scrambled != (want.sizeWord == 1<<31) || got.SystemMemory != want.system ||
				got.VideoMemory != want.video || !slices.Equal(slices.Collect(got.References.All()), want.references)) {
				t.Errorf("%s: part %d has %+v, want %x %d %v", path, i, got, want.sizeWord, want.video, want.references)
			}
		}
		if texd.data == nil && len(parts) > 1 {
			withoutTEXD++
		} else {
			whole++
		}
	}
	t.Logf("%d whole textures and %d without their TEXD were rebuilt, and %d refused", whole, withoutTEXD, refused)
	if whole < 15 {
		t.Errorf("only %d whole textures were found", whole)
	}
}

func TestRealFrameworkSideFile(t *testing.T) {
	text, err := os.ReadFile(realfiles.Path(t, "media/textures/00BD0885FB23C17A.TEXT"))
	want, metaErr := os.ReadFile(realfiles.Path(t, "media/tga/00BD0885FB23C17A.texture.tga.meta"))
	if err != nil || metaErr != nil {
		t.Fatal(err, metaErr)
	}
	template, err := NewTemplate(codec.Of(0x00BD0885FB23C17A, "TEXT", text))
	if err != nil {
		t.Fatal(err)
	}
	got, err := template.ForFramework(image.NewNRGBA(image.Rectangle{Max: template.Size}))
	clear(want[2:4]) // these bytes are junk
	if err != nil || got.Name != "00BD0885FB23C17A.texture.tga" || !bytes.Equal(got.Meta, want) {
		t.Errorf("got %s with %x, want %x (%v)", got.Name, got.Meta, want, err)
	}
}

func TestOneMipThatLZ4LeavesAsLongIsStillRead(t *testing.T) {
	size, met := image.Pt(8, 8), false
	blank := [][]byte{make([]byte, 256)}
	text, _ := Draft{Layout: Hitman3, Format: RGBA8, Size: size, Mips: blank, Compress: true}.Write()
	template, err := NewTemplate(codec.Of(1, "TEXT", text))
	if err != nil {
		t.Fatal(err)
	}
	for zeros := range 64 {
		pixels := make([]byte, 256)
		_, _ = rand.NewChaCha8([32]byte{}).Read(pixels[zeros:])
		met = met || len(compressed(pixels)) == len(pixels)
		parts, err := template.Write(t.Context(), size, pixels)
		if err != nil || !bytes.Equal(decodedMips(t, parts[0].Data, nil), pixels) {
			t.Errorf("with %d zeros the pixels differ (%v)", zeros, err)
		}
	}
	if !met {
		t.Error("no case compressed to its own length")
	}
}

func TestFirstLightStoresSmallMipsAsTheOldTextureDid(t *testing.T) {
	size := image.Pt(8, 8)
	mips := [][]byte{
		make([]byte, 64), []byte("sixteen letters."), []byte("sixteen letters?"), []byte("sixteen letters!"),
	}
	text, _ := Draft{Layout: Hitman3, FirstLight: true, Format: BC7, Size: size, Mips: mips, Compress: true}.Write()
	raw := slices.Concat(text[:Hitman3.size], compressed(mips[0]), slices.Concat(mips[1:]...))
	for level := range mips {
		le.PutUint32(raw[storedAt+4*level:], uint32(len(compressed(mips[0]))+16*level))
	}
	for _, old := range [][]byte{text, raw} {
		template, err := NewTemplate(codec.Of(1<<56|1, "TEXT", old))
		if err != nil {
			t.Fatal(err)
		}
		parts, err := template.Write(t.Context(), size, slices.Concat(mips...))
		if err != nil || !bytes.Equal(parts[0].Data[storedAt:0x88], old[storedAt:0x88]) ||
			!bytes.Equal(parts[0].Data[Hitman3.size:], old[Hitman3.size:]) {
			t.Errorf("got %v, %v, want %v", parts, err, old)
		}
	}
}
