package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A repo is the checkout being built, with the Go that builds it.
type repo struct {
	root   string
	goroot string
}

func findRepo(ctx context.Context) (repo, error) {
	out, err := output(repo{}.command(ctx, "go", "env", "-json", "GOMOD", "GOROOT"))
	if err != nil {
		return repo{}, err
	}
	var env struct{ GOMOD, GOROOT string }
	if err := json.Unmarshal(out, &env); err != nil {
		return repo{}, fmt.Errorf("go env: %w", err)
	}
	if filepath.Base(env.GOMOD) != "go.mod" {
		return repo{}, errors.New("run this inside a clone of Packice")
	}
	return repo{root: filepath.Dir(env.GOMOD), goroot: env.GOROOT}, nil
}

// path locates a slash-separated name in the checkout.
func (r repo) path(name string) string {
	return filepath.Join(r.root, filepath.FromSlash(name))
}

// command prepares a program to run at the top of the checkout, with its complaints shown.
func (r repo) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = r.root
	cmd.Stderr = os.Stderr
	return cmd
}

// output runs cmd and returns what it printed. An error names the command.
func output(cmd *exec.Cmd) ([]byte, error) {
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", strings.Join(cmd.Args, " "), err)
	}
	return out, nil
}
