package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
)

func packagesCommand(*flag.FlagSet) func(context.Context, repo) error { return installPackages }

// installPackages runs npm ci, unless node_modules was installed from this very lock file.
func installPackages(ctx context.Context, r repo) error {
	lock, err := os.ReadFile(r.path("web/package-lock.json"))
	if err != nil {
		return err
	}
	installedLock := r.path("web/node_modules/.installed-lock.json")
	if installed, err := os.ReadFile(installedLock); err == nil && bytes.Equal(installed, lock) {
		return nil
	}
	if _, err := exec.LookPath("npm"); err != nil {
		return fmt.Errorf("install Node.js 20 or later, from https://nodejs.org: %w", err)
	}
	fmt.Println("Installing npm packages")
	cmd := r.command(ctx, "npm", "ci", "--include=dev", "--no-audit", "--no-fund")
	cmd.Dir = r.path("web")
	if _, err := output(cmd); err != nil {
		return err
	}
	return writeFile(installedLock, lock)
}
