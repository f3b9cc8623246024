package main

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"os"
	"path/filepath"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/bench/blockbench"
	"github.com/packice/packice/core/internal/format/bcn"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/picture"
)

// timePicture writes the PNG that web/bench/pictures.ts drops on the large texture, and does the same work natively.
func timePicture(ctx context.Context, folder string, runs int) error {
	var file bytes.Buffer
	if err := png.Encode(&file, blockbench.MadeUp(textureSide)); err != nil {
		return err
	}
	text, texd := largeTexture().Write()
	old := codec.Of(2, "TEXT", text)
	old.References = rpkg.NewReferences(rpkg.FlagsFirst, rpkg.Reference{ID: 3, Flag: 0x9F})
	old.Neighbour = func(id rrid.ID) (codec.Resource, bool) { return codec.Of(id, "TEXD", texd), true }
	s := &stopwatch{
		samples: map[string][]float64{},
		err:     os.WriteFile(filepath.Join(folder, "new.png"), file.Bytes(), 0o600),
	}
	for range runs {
		s.time("decoding", func() error {
			_, err := picture.Read(ctx, file.Bytes())
			return err
		})
		s.time("building", func() error {
			read, err := picture.Read(ctx, file.Bytes())
			if err != nil {
				return err
			}
			plan, err := picture.NewPlan(ctx, old, read)
			if err == nil {
				_, err = plan.Build(ctx, bcn.Encode, nil)
			}
			return err
		})
	}
	return errors.Join(s.err, printRow("Native: a 2048² PNG to a BC7 texture, every core", s.samples["building"],
		"decoding the PNG", s.samples["decoding"], 0))
}
