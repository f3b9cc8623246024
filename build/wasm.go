package main

import (
	"context"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/packice/packice/build/internal/wasmparts"
	"github.com/packice/packice/wasm/simd"
)

// compileWasm builds each folder of wasm/cmd as one module, and writes the SIMD kernel.
func (s *site) compileWasm(ctx context.Context, r repo) error {
	entries, err := os.ReadDir(r.path("wasm/cmd"))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		name := entry.Name()
		module, err := compileModule(ctx, r, name)
		if err != nil {
			return err
		}
		if err := s.addModule(name, module); err != nil {
			return fmt.Errorf("%s.wasm: %w", name, err)
		}
	}
	return s.addAsset("simd.wasm", simd.Module())
}

// addModule adds a module as Go linked it. The explorer's is so large that it is added in two parts.
func (s *site) addModule(name string, linked []byte) error {
	module, err := wasmparts.Read(linked)
	if err != nil {
		return err
	}
	if name != "explorer" {
		return s.addAsset(name+".wasm", module.Whole())
	}
	first, rest, err := module.Split(openingAGame)
	if err != nil {
		return err
	}
	return errors.Join(s.addAsset(name+".wasm", first), s.addAsset(name+"-rest.wasm", rest))
}

// addCodebooks adds the table that the explorer's module fetches when it first converts a Vorbis sound.
func (s *site) addCodebooks(_ context.Context, r repo) error {
	table, err := os.ReadFile(r.path(vorbisFolder + "codebooks.bin"))
	if err != nil {
		return err
	}
	return s.addAsset("codebooks.bin", table)
}

const vorbisFolder = "core/internal/format/vorbis/"

// addAsset adds a file under a name that has a hash of its contents.
func (s *site) addAsset(name string, content []byte) error {
	digest := sha256.Sum256(content)
	stem, extension, _ := strings.Cut(name, ".")
	hashed := fmt.Sprintf("%s-%s.%s", stem, base32.StdEncoding.EncodeToString(digest[:5]), extension)
	if err := s.add("assets/"+hashed, content); err != nil {
		return err
	}
	return s.nameAsset(name, hashed)
}

// coldPackages are in no inner loop, so they are compiled without inlining, which makes the download smaller.
var coldPackages = []string{
	"fmt", "log", "net/...", "os", "reflect", "syscall", "time", "unique",
	"internal/bisect", "internal/fmtsort", "internal/godebug", "internal/poll", "internal/reflectlite",
	"regexp/syntax", "github.com/Masterminds/...", "./core/page/...", "./core/sample", "./core/internal/screen/...",
	"./core/internal/query/retell", "./core/internal/game/intake", "./core/fault", "./core/finding", "./core/words",
	"context", "io/fs", "path", "./core/glacier/packagedef",
}

func compileModule(ctx context.Context, r repo, name string) ([]byte, error) {
	// Go skips the link when the last output is still there and up to date.
	kept := r.path(".tools/wasm/" + name + ".wasm")
	// A commit stamp would change the hash, and so empty visitors' caches, when the code is the same.
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-w", "-o", kept}
	// The tag leaves out what the site fetches on first use, such as the table of codebooks.
	args = append(args, "-tags=site")
	for _, pattern := range coldPackages {
		args = append(args, "-gcflags="+pattern+"=-l")
	}
	cmd := r.command(ctx, "go", append(args, "./wasm/cmd/"+name)...)
	cmd.Env = append(cmd.Environ(), "GOOS=js", "GOARCH=wasm")
	if _, err := output(cmd); err != nil {
		return nil, err
	}
	return os.ReadFile(kept)
}
