// Bench measures Packice on a made-up install, natively and in a browser, and prints one table.
// A missed target is reported and is not an error. Run it with `task bench`.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/packice/packice/build/bench/internal/install"
)

// A subject measures one thing, in a file of its own. The browser's are listed in web/bench/main.ts.
type subject struct {
	name    string
	measure func(context.Context, settings) ([]row, error)
}

var subjects = []subject{
	{"open", nativeOpen}, {"check", nativeCheck}, {"growth", nativeGrowth}, {"extract", nativeExtract},
	{"force", nativeForce},
	{"blocks", nativeBlocks},
	{"pack", nativePack}, {"mods", nativeMods}, {"archives", nativeArchives}, {"find", nativeFind},
	onSite("browser"), onSite("actions"), onSite("edits"), onSite("conflicts"), onSite("compare"), onSite("folder"),
	{"kernel", kernelRows}, {"contents", contentsRows}, {"sheets", nativeSheets}, {"inside", nativeInside},
	{"search", searchRows},
}

type settings struct {
	scale                float64
	runs                 int
	cache, site, browser string
	only                 string
}

func main() {
	var s settings
	flag.Float64Var(&s.scale, "scale", 1, "the install's size; 1 is 1.5 million entries")
	flag.IntVar(&s.runs, "runs", 5, "take the median of this many runs")
	flag.StringVar(&s.cache, "cache", ".tools/bench", "keep the installs in this `folder`")
	flag.StringVar(&s.site, "site", "dist", "the `folder` of the built site")
	flag.StringVar(&s.browser, "browser", "", "the `path` of Chromium; without it, measure only natively")
	flag.StringVar(&s.only, "only", "",
		"measure only these `subjects`, separated by commas: "+strings.Join(subjectNames(), ", "))
	flag.Parse()
	if err := run(s); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(s settings) error {
	if !(s.scale >= 0.01) || s.runs < 1 {
		return errors.New("-scale must be at least 0.01, and -runs at least 1")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	chosen, err := s.chosen()
	if err != nil {
		return err
	}
	if s.only == "" {
		if err := s.describeInstall(); err != nil {
			return err
		}
	}

	// One broken subject does not cost the others' figures.
	var rows []row
	var failures []error
	for _, subject := range chosen {
		measured, err := subject.measure(ctx, s)
		rows = append(rows, measured...)
		failures = append(failures, err)
	}
	return errors.Join(append(failures, printTable(os.Stdout, rows))...)
}

func subjectNames() []string {
	var names []string
	for _, subject := range subjects {
		names = append(names, subject.name)
	}
	return names
}

func (s settings) chosen() ([]subject, error) {
	if s.only == "" {
		return subjects, nil
	}
	var chosen []subject
	for name := range strings.SplitSeq(s.only, ",") {
		at := slices.Index(subjectNames(), name)
		if at < 0 {
			return nil, fmt.Errorf("there is no subject %q; choose from %s", name, strings.Join(subjectNames(), ", "))
		}
		chosen = append(chosen, subjects[at])
	}
	return chosen, nil
}

func (s settings) describeInstall() error {
	in, err := s.install(1)
	if err != nil {
		return err
	}
	fmt.Printf("Scale %g: %d packages, %d entries, %s of tables, %d names in %s. Medians of %d runs.\n\n",
		s.scale, len(in.Tables), in.Entries, byteCount.format(float64(in.TableBytes())),
		in.Names, byteCount.format(float64(in.ListBytes)), s.runs)
	return nil
}

// install returns the install of a multiple of the chosen scale.
func (s settings) install(multiple float64) (install.Install, error) {
	cache, err := filepath.Abs(s.cache)
	if err != nil {
		return install.Install{}, err
	}
	return install.Cached(cache, s.scale*multiple)
}
