package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

func releaseCommand(*flag.FlagSet) func(context.Context, repo) error { return release }

// vorbisNotice must go with every copy of the codebooks, which both the site and the command have.
const vorbisNotice = "LICENSE-libvorbis"

func release(ctx context.Context, r repo) error {
	licence, err := os.ReadFile(r.path("LICENSE"))
	if err != nil {
		return err
	}
	notice, err := os.ReadFile(r.path(vorbisFolder + vorbisNotice))
	if err != nil {
		return err
	}
	s, err := assemble(ctx, r, recipe{purpose: forVisitors})
	if err != nil {
		return err
	}
	s.files["LICENSE"], s.files[vorbisNotice] = licence, notice
	site, err := zipFolder("packice-site", s.files, "")
	if err != nil {
		return err
	}
	zips := map[string][]byte{"packice-site.zip": site}
	for _, system := range []string{"windows", "darwin", "linux"} {
		for _, processor := range []string{"amd64", "arm64"} {
			t := target{system, processor}
			fmt.Println("Compiling", t.folder())
			program, err := t.compile(ctx, r)
			if err != nil {
				return err
			}
			files := map[string][]byte{t.program(): program, "LICENSE": licence, vorbisNotice: notice}
			zips[t.folder()+".zip"], err = zipFolder(t.folder(), files, t.program())
			if err != nil {
				return err
			}
		}
	}
	if err := publish(zips, r.path("release")); err != nil {
		return err
	}
	fmt.Printf("Wrote %d zips to %s\n", len(zips), r.path("release"))
	return nil
}

// A target is a kind of computer that the command is released for, in Go's words.
type target struct{ system, processor string }

func (t target) folder() string {
	if t.system == "darwin" {
		return "packice-macos-" + t.processor
	}
	return "packice-" + t.system + "-" + t.processor
}

func (t target) program() string {
	if t.system == "windows" {
		return "packice.exe"
	}
	return "packice"
}

func (t target) compile(ctx context.Context, r repo) ([]byte, error) {
	work, err := os.MkdirTemp("", "packice-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(work)
	program := filepath.Join(work, t.program())
	cmd := r.command(ctx, "go", "build", "-trimpath", "-ldflags=-s -w", "-o", program, "./core/cmd/packice")
	// Without cgo the program does not depend on this computer's C library.
	cmd.Env = append(cmd.Environ(), "GOOS="+t.system, "GOARCH="+t.processor, "CGO_ENABLED=0")
	if _, err := output(cmd); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}
