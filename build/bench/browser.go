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

	"github.com/evanw/esbuild/pkg/api"

	"github.com/packice/packice/build/internal/server"
)

func inBrowser(ctx context.Context, s settings) ([]row, error) {
	return s.drive(ctx, "site", server.New(os.DirFS(s.site), "/"))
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
	script, err := bundleDriver()
	if err != nil {
		return nil, err
	}
	site := httptest.NewServer(pages)
	defer site.Close()
	plan, err := json.Marshal(map[string]any{"group": group, "install": in, "runs": s.runs, "site": site.URL, "browser": s.browser})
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
	var rows []row
	for line := range bytes.Lines(printed) {
		var r row
		if err := json.Unmarshal(line, &r); err != nil {
			return rows, errors.Join(failure, err)
		}
		rows = append(rows, r)
	}
	return rows, failure
}

// bundleDriver is needed because Node.js 20 cannot run TypeScript.
func bundleDriver() ([]byte, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{"web/bench/main.ts"},
		Bundle:      true,
		Platform:    api.PlatformNode,
		Format:      api.FormatESModule,
		Packages:    api.PackagesExternal,
		LogLevel:    api.LogLevelWarning,
	})
	if len(result.Errors) > 0 {
		return nil, errors.New("web/bench does not compile")
	}
	return result.OutputFiles[0].Contents, nil
}
