package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/packice/packice/build/internal/server"
)

// onSite is a group of web/bench that needs only the site.
func onSite(group string) subject {
	return subject{group, func(ctx context.Context, s settings) ([]row, error) {
		return s.drive(ctx, group, server.New(os.DirFS(s.site), "/"))
	}}
}

// drive serves pages and runs one group of web/bench's subjects against them, which prints each row as JSON.
func (s settings) drive(ctx context.Context, group string, pages http.Handler) ([]row, error) {
	if s.browser == "" {
		return nil, nil
	}
	in, err := s.install(1)
	if err != nil {
		return nil, err
	}
	crowds, err := s.crowds(ctx)
	if err != nil {
		return nil, err
	}
	return s.driveOn(ctx, group, pages, map[string]any{"install": in, "crowds": crowds})
}

// driveOn is drive for a group that has inputs of its own. It adds the rest of the plan to them.
func (s settings) driveOn(ctx context.Context, group string, pages http.Handler, inputs map[string]any) ([]row, error) {
	script, err := bundle(api.BuildOptions{
		EntryPoints: []string{"web/bench/main.ts"}, Platform: api.PlatformNode, Format: api.FormatESModule,
		Packages: api.PackagesExternal,
	})
	if err != nil {
		return nil, err
	}
	site := httptest.NewServer(pages)
	defer site.Close()
	inputs["group"], inputs["runs"], inputs["site"], inputs["browser"] = group, s.runs, site.URL, s.browser
	plan, err := json.Marshal(inputs)
	if err != nil {
		return nil, err
	}
	node := exec.CommandContext(ctx, "node", "--input-type=module", "-", string(plan))
	node.Dir = "web"
	node.Stdin = bytes.NewReader(script)
	node.Stderr = os.Stderr
	printed, failure := node.Output()
	if failure != nil {
		failure = fmt.Errorf("web/bench: %w", failure)
	}
	rows, err := readRows(printed)
	return rows, errors.Join(failure, err)
}

// compileWasm writes bench.wasm, and Go's wasm_exec.js to run it, to a folder.
func compileWasm(ctx context.Context, main, folder string) error {
	compile := exec.CommandContext(ctx, "go", "build", "-o", filepath.Join(folder, "bench.wasm"), main)
	compile.Env = append(compile.Environ(), "GOOS=js", "GOARCH=wasm")
	compile.Stderr = os.Stderr
	if err := compile.Run(); err != nil {
		return err
	}
	goroot, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	runner, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "wasm_exec.js"), runner, 0o644)
}

// bundle is needed because neither Node.js 20 nor a browser runs TypeScript.
func bundle(options api.BuildOptions) ([]byte, error) {
	options.Bundle = true
	options.LogLevel = api.LogLevelWarning
	result := api.Build(options)
	if len(result.Errors) > 0 {
		return nil, errors.New(options.EntryPoints[0] + " does not compile")
	}
	return result.OutputFiles[0].Contents, nil
}
