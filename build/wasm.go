package main

import (
	"context"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"os"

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
			return err
		}
	}
	return s.addModule("simd", simd.Module())
}

func (s *site) addModule(name string, module []byte) error {
	digest := sha256.Sum256(module)
	hashed := fmt.Sprintf("%s-%s.wasm", name, base32.StdEncoding.EncodeToString(digest[:5]))
	if err := s.add("assets/"+hashed, module); err != nil {
		return err
	}
	return s.nameAsset(name+".wasm", hashed)
}

// coldPackages are in no inner loop, so they are compiled without inlining, which makes the download smaller.
var coldPackages = []string{
	"fmt", "log", "net/...", "os", "reflect", "syscall", "time", "unique",
	"internal/bisect", "internal/fmtsort", "internal/godebug", "internal/poll", "internal/reflectlite",
}

func compileModule(ctx context.Context, r repo, name string) ([]byte, error) {
	// Go skips the link when the last output is still there and up to date.
	kept := r.path(".tools/wasm/" + name + ".wasm")
	// A commit stamp would change the hash, and so empty visitors' caches, when the code is the same.
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", kept}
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
