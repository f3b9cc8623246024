// Command bench does the part of build/bench that needs the codecs. It writes packages with a large texture, a large
// blueprint and a whole game's text to a folder, for the browser to open, and prints the native rows as JSON.
package main

import (
	"bytes"
	"context"
	"crypto/md5"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing/fstest"
	"time"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/texture"
)

func main() {
	runs := flag.Int("runs", 5, "decode this many times")
	lines := flag.Int("lines", 0, "only write a game with this many lines of text")
	translated := flag.Bool("translated", false, "only write a game's text, and a translation of it")
	install := flag.String("mods", "", "only time framework mods, laid over the install in this `folder`")
	scale := flag.Float64("scale", 1, "the size of the mods")
	encoders := flag.Bool("blocks", false, "only measure the block encoders")
	search := flag.Bool("search", false, "only write a whole game's text, JSON and entities, and search inside them")
	flag.Parse()
	if *search {
		if err := timeSearch(context.Background(), flag.Arg(0), *runs); err != nil {
			log.Fatal(err)
		}
		return
	}
	if *encoders {
		if err := timeBlocks(context.Background(), *runs); err != nil {
			log.Fatal(err)
		}
		return
	}
	if *install != "" {
		if err := timeMods(context.Background(), flag.Arg(0), *install, *scale, *runs); err != nil {
			log.Fatal(err)
		}
		return
	}
	if *translated {
		if err := writeTranslated(flag.Arg(0)); err != nil {
			log.Fatal(err)
		}
		return
	}
	if *lines > 0 {
		if err := writeLines(flag.Arg(0), *lines); err != nil {
			log.Fatal(err)
		}
		return
	}
	if err := writeFiles(flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
	if err := timeText(flag.Arg(0), *runs); err != nil {
		log.Fatal(err)
	}
	if err := timeWritingBack(*runs); err != nil {
		log.Fatal(err)
	}
	if err := timePicture(context.Background(), flag.Arg(0), *runs); err != nil {
		log.Fatal(err)
	}
	if err := timeBC7(*runs); err != nil {
		log.Fatal(err)
	}
}

// blocks has BC7's eight modes in equal shares and no order, which a branch predictor likes least.
// They repeat, as a real picture's do, so that LZ4 and PNG have work.
func blocks(side int) []byte {
	random := rand.NewChaCha8([32]byte{})
	var choices [1024][16]byte
	for i := range choices {
		_, _ = random.Read(choices[i][:]) // it cannot fail
		choices[i][0] = (choices[i][0] | 1) << (i % 8)
	}
	var data []byte
	for len(data) < texture.BC7.Length(image.Pt(side, side)) {
		data = append(data, choices[random.Uint64()%uint64(len(choices))][:]...)
	}
	return data
}

func timeBC7(runs int) error {
	const side = 4096
	runtime.GOMAXPROCS(1)
	data := blocks(side)
	var decoding, hashing []float64
	for range runs {
		start := time.Now()
		picture, err := texture.BC7.Decode(context.Background(), data, image.Pt(side, side))
		if err != nil {
			return err
		}
		decoded := time.Now()
		md5.Sum(picture.Pix)
		hashing = append(hashing, time.Since(decoded).Seconds()*1000)
		decoding = append(decoding, decoded.Sub(start).Seconds()*1000)
	}
	return printRow("Native: 4096² of BC7, one core", decoding, "MD5 of the pixels", hashing, 2)
}

// timeWritingBack includes reading the blueprint, as an edit does.
func timeWritingBack(runs int) error {
	data, err := blueprint()
	s := &stopwatch{samples: map[string][]float64{}, err: err}
	for range runs {
		s.time("writing", func() error {
			b, err := entity.ReadBlueprint(codec.Of(1, "TBLU", data))
			if err == nil {
				b.Entities[7].Name = "Edited"
				b.Write(entity.AsRead)
			}
			return err
		})
		s.time("hashing", func() error {
			md5.Sum(data)
			return nil
		})
	}
	return errors.Join(s.err, printRow("Native: writing back 13,390 entities after one edit", s.samples["writing"],
		"MD5 of the blueprint", s.samples["hashing"], 12))
}

func printRow(work string, milliseconds []float64, baseline string, against []float64, atMost float64) error {
	return json.NewEncoder(os.Stdout).Encode(map[string]any{
		"work": work, "unit": "ms", "samples": milliseconds, "atMost": atMost,
		"baseline": map[string]any{"name": baseline, "samples": against},
	})
}

const textureSide = 2048

func largeTexture() texture.Draft {
	draft := texture.Draft{
		Layout:   texture.Hitman3,
		Format:   texture.BC7,
		Size:     image.Pt(textureSide, textureSide),
		First:    4,
		Compress: true,
	}
	for size := textureSide; size > 0; size /= 2 {
		draft.Mips = append(draft.Mips, blocks(size))
	}
	return draft
}

// writeFiles gives the resources the IDs that web/bench/contents.ts looks for.
func writeFiles(folder string) error {
	draft := largeTexture()
	text, texd := draft.Write()
	picture, err := texture.BC7.Decode(context.Background(), draft.Mips[0], draft.Size)
	if err != nil {
		return err
	}
	var asPNG bytes.Buffer
	if err := png.Encode(&asPNG, picture); err != nil {
		return err
	}
	tblu, err := blueprint()
	if err != nil {
		return err
	}
	pack, err := rpkg.Build(rpkg.Header{Version: 2},
		resource(1, "JSON", []byte("{}")), resource(2, "TEXT", text, rpkg.Reference{ID: 3, Flag: 0x9F}),
		resource(3, "TEXD", texd), resource(4, "TBLU", tblu))
	if err != nil {
		return err
	}
	return os.CopyFS(folder, fstest.MapFS{
		"chunk0.rpkg": {Data: pack}, "texture.png": {Data: asPNG.Bytes()}, "blueprint": {Data: tblu},
	})
}

// resource is stored as the game stores its type: a TEXD raw, and the others as LZ4.
func resource(id rrid.ID, kind string, data []byte, references ...rpkg.Reference) rpkg.Resource {
	r := rpkg.Resource{Data: data, Compress: kind != "TEXD"}
	r.ID = id
	r.Type = rpkg.TypeOf(kind)
	r.References = rpkg.NewReferences(rpkg.FlagsFirst, references...)
	return r
}

// blueprint is the real one when the real files are at hand.
func blueprint() ([]byte, error) {
	if folder := os.Getenv("PACKICE_REAL_FILES"); folder != "" {
		return os.ReadFile(filepath.Join(folder, "contents", "entities", "large", "004C87571BC821AA.TBLU"))
	}
	drafts := []entity.Draft{{Name: "Scene", Parent: -1}}
	for i := 1; i < 13_390; i++ {
		drafts = append(drafts, entity.Draft{ID: uint64(i), Name: fmt.Sprint("Thing_", i), Parent: i / 9})
	}
	return entity.WriteBlueprint(entity.Hitman3, drafts), nil
}
