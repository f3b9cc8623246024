package main

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"time"
)

// A site is a whole build, held in memory so that a failed one leaves nothing behind.
type site struct {
	files  map[string][]byte // by slash-separated path
	assets map[string]string // from a logical name ("main.css") to its hashed file name
	recipe
	// hostedLists describes the lists of names to the scripts, in JSON.
	hostedLists string
}

// A recipe says what to build.
type recipe struct {
	purpose purpose
	// lists is a folder of lists of names for the site to offer, or "".
	lists string
}

func listsFlag(flags *flag.FlagSet) *string {
	return flags.String("lists", "", "offer visitors the hash lists, names and type table in this `folder`")
}

// A purpose says who a build is for. Only visitors get a site that saves itself for use offline.
type purpose int

const (
	forVisitors purpose = iota
	forDevelopment
)

func buildCommand(flags *flag.FlagSet) func(context.Context, repo) error {
	out := flags.String("out", "", "write the site to this `folder` instead of dist/")
	lists := listsFlag(flags)
	return func(ctx context.Context, r repo) error {
		if *out == "" {
			*out = r.path("dist")
		}
		return build(ctx, r, *out, recipe{forVisitors, *lists})
	}
}

func build(ctx context.Context, r repo, out string, wanted recipe) error {
	start := time.Now()
	if err := checkReplaceable(out); err != nil {
		return err
	}
	s, err := assemble(ctx, r, wanted)
	if err != nil {
		return err
	}
	if err := publish(s.files, out); err != nil {
		return err
	}
	fmt.Printf("Built %s in %.1f s\n", out, time.Since(start).Seconds())
	return nil
}

func assemble(ctx context.Context, r repo, wanted recipe) (*site, error) {
	if err := installPackages(ctx, r); err != nil {
		return nil, err
	}
	// The generated files are committed, so only someone who is editing needs the tools that write them.
	if wanted.purpose == forDevelopment {
		if err := generate(ctx, r); err != nil {
			return nil, err
		}
	}
	s := &site{files: map[string][]byte{}, assets: map[string]string{}, recipe: wanted}
	// The order matters: each step refers to the hashed names of those before it.
	for _, step := range []func(context.Context, repo) error{
		s.copyLists, s.compileWasm, s.addCodebooks, s.bundleWorker, s.bundleStyles, s.bundlePageScripts, s.renderPages,
		s.copyPublic, s.cacheAssets, s.bundleServiceWorker,
	} {
		if err := step(ctx, r); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *site) add(path string, content []byte) error {
	if !fs.ValidPath(path) {
		return fmt.Errorf("%q is not a path inside the site", path)
	}
	if _, taken := s.files[path]; taken {
		return fmt.Errorf("two files of the site are named %s", path)
	}
	s.files[path] = content
	return nil
}

func (s *site) nameAsset(logical, hashed string) error {
	if _, taken := s.assets[logical]; taken {
		return fmt.Errorf("two assets are named %s", logical)
	}
	s.assets[logical] = hashed
	return nil
}

func (s *site) renderPages(ctx context.Context, r repo) error {
	assets, err := json.Marshal(s.assets)
	if err != nil {
		return err
	}
	cmd := r.command(ctx, "go", "run", "./build/render")
	cmd.Stdin = bytes.NewReader(assets)
	out, err := output(cmd)
	if err != nil {
		return err
	}
	var pages map[string][]byte
	if err := json.Unmarshal(out, &pages); err != nil {
		return fmt.Errorf("reading the rendered pages: %w", err)
	}
	for path, content := range pages {
		if err := s.add(path, content); err != nil {
			return err
		}
	}
	return nil
}

func (s *site) copyPublic(_ context.Context, r repo) error {
	public := os.DirFS(r.path("public"))
	return fs.WalkDir(public, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(public, path)
		if err != nil {
			return err
		}
		return s.add(path, content)
	})
}
