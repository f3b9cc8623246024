package main

import (
	"context"
	"crypto/md5"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"

	"github.com/packice/packice/core/internal/bench/blockbench"
	"github.com/packice/packice/core/internal/format/bcn"
)

// timeBlocks prints each block encoder's time on the first picture, and its quality on every one.
func timeBlocks(ctx context.Context, runs int) (err error) {
	runtime.GOMAXPROCS(1)
	pictures := []*image.NRGBA{blockbench.MadeUp(1024)}
	folder := os.Getenv("PACKICE_REAL_FILES")
	if folder != "" {
		pictures, err = blockbench.Real(ctx, folder)
		if err != nil {
			return err
		}
	}
	for _, target := range blockbench.Targets {
		if err := timeEncoder(target, target.Input(pictures[0]), runs); err != nil {
			return err
		}
		for i, picture := range pictures {
			// No other encoder has been measured on the made-up picture, so it has no target.
			name, least := "made-up picture", 0.0
			if folder != "" {
				name, least = blockbench.Names[i], target.Peer[i]-target.Slack
			}
			if err := printQuality(ctx, target, target.Input(picture), name, least); err != nil {
				return err
			}
		}
	}
	return nil
}

func timeEncoder(target blockbench.Target, picture *image.NRGBA, runs int) error {
	// One pass of MD5 is too short to time well.
	const passes = 8
	var encoding, hashing []float64
	for range runs {
		start := processorTime()
		if _, err := bcn.Encode(target.Format.Name, picture.Pix, picture.Rect.Dx()); err != nil {
			return err
		}
		encoded := processorTime()
		for range passes {
			md5.Sum(picture.Pix)
		}
		hashing = append(hashing, (processorTime()-encoded).Seconds()*1000/passes)
		encoding = append(encoding, (encoded-start).Seconds()*1000)
	}
	work := fmt.Sprintf("Native: encoding %d² as %s, one core", picture.Rect.Dx(), target.Format.Name)
	return printRow(work, encoding, "MD5 of the pixels", hashing, target.TimesMD5)
}

func printQuality(
	ctx context.Context, target blockbench.Target, picture *image.NRGBA, name string, least float64,
) error {
	blocks, err := bcn.Encode(target.Format.Name, picture.Pix, picture.Rect.Dx())
	if err != nil {
		return err
	}
	quality, err := target.PSNR(ctx, blocks, picture)
	return errors.Join(err, json.NewEncoder(os.Stdout).Encode(map[string]any{
		"work": "PSNR: " + target.Format.Name + " of the " + name, "unit": "dB", "samples": []float64{quality},
		"atMost": least,
	}))
}
