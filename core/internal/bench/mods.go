package main

// This file times applying framework mods, and judging them.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/base/parallel"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/query/check"
	"github.com/packice/packice/core/internal/query/mods"
)

const (
	usualMods, usualModFiles = 60, 10_000
	// targetsFile is numbered as an update of the game's own.
	targetsFile = "chunk0patch9.rpkg"
)

// stopwatch gathers the samples of several jobs. It runs none after one has failed.
type stopwatch struct {
	samples map[string][]float64
	err     error
}

func (s *stopwatch) time(name string, job func() error) {
	if s.err == nil {
		runtime.GC()
		start := time.Now()
		s.err = job()
		s.samples[name] = append(s.samples[name], time.Since(start).Seconds()*1000)
	}
}

func folderInput(path string) intake.Input {
	return intake.Input{Name: filepath.Base(path), ID: path, Files: os.DirFS(path)}
}

// timeMods lays the mods over the install in a Runtime folder.
func timeMods(ctx context.Context, folder, install string, scale float64, runs int) error {
	m := newModMaker(usualMods)
	m.addUsualFiles(usualMods, max(int(usualModFiles*scale), 10*usualMods))
	if err := m.write(folder, targetsFile); err != nil {
		return err
	}
	var files []string
	for name := range m.files {
		files = append(files, filepath.Join(folder, "Mods", name))
	}
	theMods := folderInput(filepath.Join(folder, "Mods"))
	theGame := []intake.Input{folderInput(install), folderInput(filepath.Join(folder, "Game"))}
	s := &stopwatch{samples: map[string][]float64{}}
	for range runs {
		s.time("alone", func() error {
			g, _, err := game.Open(ctx, game.Options{}, theMods)
			if err != nil {
				return err
			}
			return checkMods(ctx, g)
		})
		s.time("validating", func() error { return readAll(ctx, files, json.Valid) })
		if err := s.timeApplying(ctx, theGame, theMods, files); err != nil {
			return err
		}
	}
	return errors.Join(s.err,
		printRow("Native: 60 framework mods", s.samples["alone"], "reading them and json.Valid",
			s.samples["validating"], 3),
		printRow("Native: applying and checking them at full size", s.samples["applying"],
			"reading their files and what they patch", s.samples["reading"], 5),
		printRow("Native: switching one of them", s.samples["switching"], "the first time", s.samples["applying"], 0.2),
		timeManyMods(ctx, folder, runs))
}

// timeApplying starts from a game whose tables have been read, as they have when a mod is dropped on it.
func (s *stopwatch) timeApplying(
	ctx context.Context, theGame []intake.Input, theMods intake.Input, files []string,
) error {
	g, _, err := game.Open(ctx, game.Options{}, theGame...)
	if err != nil {
		return err
	}
	// A check of the game alone reads what it needs of the package mods, as it has before a mod is dropped.
	if _, err := check.Run(ctx, g, check.Options{}); err != nil {
		return err
	}
	s.time("reading", func() (err error) {
		p := g.Glacier.Package(targetsFile)
		patched := make([]resourcedata.Resource, p.Len())
		for i := range patched {
			patched[i] = resourcedata.Resource{Package: p, Index: i}
		}
		stopped := resourcedata.Each(ctx, patched, nil, func(_ int, _ []byte, failure error) {
			err = errors.Join(err, failure)
		})
		return errors.Join(err, stopped, readAll(ctx, files, func([]byte) bool { return true }))
	})
	applyAndCheck := func(g *game.Game) error {
		applied, err := deploy.Apply(ctx, g, nil)
		if err != nil {
			return err
		}
		return checkMods(ctx, applied)
	}
	s.time("applying", func() (err error) {
		g, _, err = game.Open(ctx, game.Options{Replace: g}, append(theGame, theMods)...)
		if err != nil {
			return err
		}
		return applyAndCheck(g)
	})
	s.time("switching", func() error {
		return applyAndCheck(g.Rearrange(smf.Setup{On: map[string]bool{modID(usualMods / 2): false}}))
	})
	if s.err != nil {
		return s.err
	}
	return g.Close()
}

// checkMods fails unless the made-up mods clash, and do no worse.
func checkMods(ctx context.Context, g *game.Game) error {
	report, err := check.Run(ctx, g, check.Options{})
	clashes := false
	for _, f := range report.Findings {
		clashes = clashes || f.Code == finding.ModLoses
		if mods.StopsDeploy(mods.Problem{Finding: f}) {
			return errors.New(f.Message)
		}
	}
	if err == nil && !clashes {
		return errors.New("the made-up mods do not clash")
	}
	return err
}

// readAll uses every core, as Packice does.
func readAll(ctx context.Context, files []string, isValid func([]byte) bool) error {
	return parallel.Each(ctx, len(files), nil, func(i int) error {
		if data, err := os.ReadFile(files[i]); err != nil || !isValid(data) {
			return fmt.Errorf("%s is no JSON: %w", files[i], err)
		}
		return nil
	})
}

// timeManyMods has every mod patch one entity and the repository, with no game open.
func timeManyMods(ctx context.Context, folder string, runs int) error {
	s := &stopwatch{samples: map[string][]float64{}}
	for _, count := range []int{usualMods, 10 * usualMods} {
		m, home := newModMaker(count), filepath.Join(folder, fmt.Sprint(count))
		for mod := range count {
			m.add(mod, "content/chunk0/a.entity.patch.json", m.patch(0))
			m.add(mod, "content/chunk0/a.repository.json", object{itemID(mod % 20): object{"Damage": mod}})
		}
		s.err = errors.Join(s.err, m.write(home, targetsFile))
		for range runs {
			s.time(fmt.Sprint(count), func() error {
				g, _, err := game.Open(ctx, game.Options{}, folderInput(filepath.Join(home, "Mods")))
				if err != nil {
					return err
				}
				_, err = mods.Analyse(ctx, g, nil)
				return errors.Join(err, checkMods(ctx, g))
			})
		}
	}
	return errors.Join(s.err, printRow("Native: mods and check on 600 mods that patch one resource", s.samples["600"],
		"the same on 60", s.samples["60"], 12))
}
