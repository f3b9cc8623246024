package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

func (s *site) bundleWorker(_ context.Context, r repo) error {
	return s.bundle(r, esbuild.BuildOptions{
		EntryPointsAdvanced: []esbuild.EntryPoint{{InputPath: "src/worker/main.ts", OutputPath: "worker"}},
		Plugins:             []esbuild.Plugin{wasmExecPlugin(r)},
	})
}

func (s *site) bundleStyles(_ context.Context, r repo) error {
	return s.bundle(r, esbuild.BuildOptions{
		EntryPointsAdvanced: []esbuild.EntryPoint{
			{InputPath: "src/styles/main.css", OutputPath: "main"},
			{InputPath: "src/styles/games.css", OutputPath: "games"},
		},
		// The content security policy forbids data: URLs, so images stay files.
		Loader: map[string]esbuild.Loader{".svg": esbuild.LoaderFile, ".png": esbuild.LoaderFile},
	})
}

func (s *site) bundlePageScripts(_ context.Context, r repo) error {
	files, err := os.ReadDir(r.path("web/src/pages"))
	if err != nil {
		return err
	}
	var entries []esbuild.EntryPoint
	for _, file := range files {
		if name, ok := strings.CutSuffix(file.Name(), ".ts"); ok && !strings.HasSuffix(name, ".d") {
			entries = append(entries, esbuild.EntryPoint{InputPath: "src/pages/" + file.Name(), OutputPath: name})
		}
	}
	return s.bundle(r, esbuild.BuildOptions{EntryPointsAdvanced: entries, Splitting: true})
}

// wasmExecPlugin resolves "go:wasm_exec" to the support script of the compiling Go. No other version fits its modules.
func wasmExecPlugin(r repo) esbuild.Plugin {
	return esbuild.Plugin{Name: "wasm_exec", Setup: func(b esbuild.PluginBuild) {
		b.OnResolve(esbuild.OnResolveOptions{Filter: `^go:wasm_exec$`},
			func(esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
				// A namespace keeps the place where Go is installed out of the hash.
				return esbuild.OnResolveResult{Namespace: "go", Path: "wasm_exec.js"}, nil
			})
		b.OnLoad(esbuild.OnLoadOptions{Namespace: "go", Filter: `.`},
			func(esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
				script, err := os.ReadFile(filepath.Join(r.goroot, "lib", "wasm", "wasm_exec.js"))
				return esbuild.OnLoadResult{Contents: new(string(script))}, err
			})
	}}
}

func sharedBundleOptions(r repo, options esbuild.BuildOptions) esbuild.BuildOptions {
	options.AbsWorkingDir = r.path("web")
	options.Bundle = true
	options.Format = esbuild.FormatESModule
	options.Target = esbuild.ES2022
	options.MinifyWhitespace = true
	options.MinifyIdentifiers = true
	options.MinifySyntax = true
	options.LogLevel = esbuild.LogLevelWarning
	return options
}

// bundle runs esbuild, and keeps its output as assets with hashed names.
func (s *site) bundle(r repo, options esbuild.BuildOptions) error {
	assets, err := json.Marshal(s.assets)
	if err != nil {
		return err
	}
	options = sharedBundleOptions(r, options)
	options.Define = map[string]string{"ASSETS": string(assets), "HOSTED_LISTS": s.hostedLists}
	options.Outdir = "assets"
	options.EntryNames = "[name]-[hash]"
	options.ChunkNames = "[name]-[hash]"
	options.AssetNames = "[name]-[hash]"
	options.Metafile = true

	result := esbuild.Build(options)
	if len(result.Errors) > 0 {
		return errors.New("bundling failed")
	}
	for _, file := range result.OutputFiles {
		if err := s.add("assets/"+filepath.Base(file.Path), file.Contents); err != nil {
			return err
		}
	}
	return s.nameEntries(options.EntryPointsAdvanced, result.Metafile)
}

// nameEntries records which hashed file each entry point became.
func (s *site) nameEntries(entries []esbuild.EntryPoint, metafile string) error {
	var meta struct {
		Outputs map[string]struct{ EntryPoint string }
	}
	if err := json.Unmarshal([]byte(metafile), &meta); err != nil {
		return fmt.Errorf("reading esbuild's metafile: %w", err)
	}
	for file, source := range meta.Outputs {
		i := slices.IndexFunc(entries, func(e esbuild.EntryPoint) bool { return e.InputPath == source.EntryPoint })
		if i < 0 {
			continue
		}
		if err := s.nameAsset(entries[i].OutputPath+path.Ext(file), path.Base(file)); err != nil {
			return err
		}
	}
	return nil
}
