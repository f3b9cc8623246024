package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
)

// generated has each file that a Go program prints, and that program with its arguments.
var generated = []struct {
	file    string
	program []string
}{
	{"web/src/core/api.gen.ts", []string{"./build/apitypes"}},
	{"web/docs/command.md", []string{"./build/manual", "web/docs/command.md"}},
	{"web/docs/findings.md", []string{"./build/manual", "web/docs/findings.md"}},
	{"web/docs/limits.md", []string{"./build/manual", "web/docs/limits.md"}},
}

func generateCommand(flags *flag.FlagSet) func(context.Context, repo) error {
	check := flags.Bool("check", false, "change nothing, and fail if a generated file is stale")
	return func(ctx context.Context, r repo) error {
		if !*check {
			return generate(ctx, r)
		}
		if err := checkGenerated(ctx, r); err != nil {
			return fmt.Errorf("%w\nRun `go run ./build generate` and commit the result", err)
		}
		return nil
	}
}

func generate(ctx context.Context, r repo) error {
	if err := runTempl(ctx, r); err != nil {
		return err
	}
	return eachStale(ctx, r, func(file string, fresh []byte) error { return writeFile(r.path(file), fresh) })
}

func checkGenerated(ctx context.Context, r repo) error {
	if err := runTempl(ctx, r, "-check"); err != nil {
		return err
	}
	return eachStale(ctx, r, func(file string, _ []byte) error { return fmt.Errorf("%s is stale", file) })
}

func runTempl(ctx context.Context, r repo, flags ...string) error {
	args := append([]string{"tool", "templ", "generate", "-log-level=warn"}, flags...)
	_, err := output(r.command(ctx, "go", args...))
	return err
}

func eachStale(ctx context.Context, r repo, visit func(file string, fresh []byte) error) error {
	for _, g := range generated {
		fresh, err := output(r.command(ctx, "go", append([]string{"run"}, g.program...)...))
		if err != nil {
			return err
		}
		if onDisk, _ := os.ReadFile(r.path(g.file)); bytes.Equal(onDisk, fresh) {
			continue
		}
		if err := visit(g.file, fresh); err != nil {
			return err
		}
	}
	return nil
}
