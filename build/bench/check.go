package main

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/packice/packice/core/workspace"
)

func nativeCheck(ctx context.Context, s settings) ([]row, error) {
	in, err := s.install(1)
	if err != nil {
		return nil, err
	}
	var opening, checking []float64
	// The first pass is not counted. It brings the mods' resources into the page cache, as the method requires.
	for range s.runs + 1 {
		start := time.Now()
		w, err := workspace.Open(ctx, workspace.Options{}, workspace.Input{
			Name: "Runtime", Files: os.DirFS(in.Runtime),
		})
		if err != nil {
			return nil, err
		}
		opening = append(opening, millisecondsSince(start))
		start = time.Now()
		_, err = w.Check(ctx, workspace.CheckOptions{})
		checking = append(checking, millisecondsSince(start))
		if err := errors.Join(err, w.Close()); err != nil {
			return nil, err
		}
	}
	return []row{{"Native: check", milliseconds, checking[1:], &baseline{"opening", opening[1:]}, 2}}, nil
}
