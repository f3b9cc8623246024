package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
)

const apiTypesFile = "web/src/core/api.gen.ts"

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
	types, stale, err := apiTypes(ctx, r)
	if err != nil || !stale {
		return err
	}
	return writeFile(r.path(apiTypesFile), types)
}

func checkGenerated(ctx context.Context, r repo) error {
	if err := runTempl(ctx, r, "-check"); err != nil {
		return err
	}
	_, stale, err := apiTypes(ctx, r)
	if stale {
		return fmt.Errorf("%s is stale", apiTypesFile)
	}
	return err
}

func runTempl(ctx context.Context, r repo, flags ...string) error {
	args := append([]string{"tool", "templ", "generate", "-log-level=warn"}, flags...)
	_, err := output(r.command(ctx, "go", args...))
	return err
}

// apiTypes returns the TypeScript for the API as it is now, and whether the file on disk differs.
func apiTypes(ctx context.Context, r repo) (types []byte, stale bool, err error) {
	types, err = output(r.command(ctx, "go", "run", "./build/apitypes"))
	if err != nil {
		return nil, false, err
	}
	onDisk, err := os.ReadFile(r.path(apiTypesFile))
	return types, err != nil || !bytes.Equal(onDisk, types), nil
}
