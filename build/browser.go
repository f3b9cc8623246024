package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

const browserSetting = "PACKICE_BROWSER"

var errNoBrowser = errors.New("the browser tests need Chrome, Chromium or Edge. Install one " +
	"(on Debian: sudo apt-get install chromium), or set " + browserSetting + " to its path")

func browserCommand(flags *flag.FlagSet) func(context.Context, repo) error {
	install := flags.Bool("install", false, "when there is none and this is root, install Debian's chromium")
	return func(ctx context.Context, r repo) error {
		path, err := findBrowser()
		if errors.Is(err, errNoBrowser) && *install && canInstallChromium() {
			if err := installChromium(ctx, r); err != nil {
				return err
			}
			path, err = findBrowser()
		}
		if err != nil {
			return err
		}
		fmt.Println(path)
		return nil
	}
}

func findBrowser() (string, error) {
	if chosen := os.Getenv(browserSetting); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", fmt.Errorf("%s does not name a program: %w", browserSetting, err)
		}
		return filepath.Abs(path)
	}
	for _, candidate := range browserCandidates() {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", errNoBrowser
}

// browserCandidates lists names to look for on PATH, then the places where installers put browsers.
func browserCandidates() []string {
	candidates := []string{
		"chromium", "google-chrome", "google-chrome-stable", "chrome", "chromium-browser", "microsoft-edge", "msedge",
	}
	var folders, programs []string
	switch runtime.GOOS {
	case "windows":
		folders = []string{os.Getenv("ProgramFiles"), os.Getenv("ProgramFiles(x86)"), os.Getenv("LocalAppData")}
		programs = []string{
			`Google\Chrome\Application\chrome.exe`,
			`Chromium\Application\chrome.exe`,
			`Microsoft\Edge\Application\msedge.exe`,
		}
	case "darwin":
		folders = []string{"/Applications", filepath.Join(os.Getenv("HOME"), "Applications")}
		programs = []string{
			"Google Chrome.app/Contents/MacOS/Google Chrome",
			"Chromium.app/Contents/MacOS/Chromium",
			"Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
		}
	}
	for _, program := range programs {
		for _, folder := range folders {
			if filepath.IsAbs(folder) {
				candidates = append(candidates, filepath.Join(folder, program))
			}
		}
	}
	return candidates
}

func canInstallChromium() bool {
	_, err := exec.LookPath("apt-get")
	return err == nil && os.Geteuid() == 0
}

func installChromium(ctx context.Context, r repo) error {
	fmt.Fprintln(os.Stderr, "Installing Debian's chromium")
	for _, args := range [][]string{{"update"}, {"install", "--yes", "--no-install-recommends", "chromium"}} {
		cmd := r.command(ctx, "apt-get", args...)
		cmd.Env = append(cmd.Environ(), "DEBIAN_FRONTEND=noninteractive")
		if _, err := output(cmd); err != nil {
			return errors.Join(err, errNoBrowser)
		}
	}
	return nil
}
