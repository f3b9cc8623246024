package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"strings"
)

// goAPI lists every exported name of the packages under core that are promised.
func goAPI() ([]string, error) {
	packages, err := loadPromised()
	if err != nil {
		return nil, err
	}
	spell := newSpeller(packages)
	var lines []string
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			if !token.IsExported(name) {
				continue
			}
			for _, promise := range spell.object(p.Scope().Lookup(name)) {
				lines = append(lines, fmt.Sprintf("go %s.%s %s", shortPath(p), name, promise))
			}
		}
	}
	return lines, nil
}

func isPromised(path string) bool {
	path, inCore := strings.CutPrefix(path+"/", module+"/core/")
	return inCore && !strings.Contains(path, "internal/") && !strings.HasPrefix(path, "cmd/") &&
		!strings.HasPrefix(path, "page/")
}

// shortPath leaves out where an internal package is, because no program can import one, and so none can depend on that.
func shortPath(p *types.Package) string {
	if strings.HasPrefix(p.Path(), module+"/core/internal/") {
		return "internal"
	}
	return strings.TrimPrefix(p.Path(), module+"/core/")
}

func loadPromised() ([]*types.Package, error) {
	out, err := runGo("list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", module+"/core/...")
	if err != nil {
		return nil, err
	}
	compiled := map[string]string{}
	for line := range strings.Lines(out) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[path] = file
	}
	loader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(compiled[path])
	})
	var packages []*types.Package
	for path := range compiled {
		if !isPromised(path) {
			continue
		}
		p, err := loader.Import(path)
		if err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	return packages, nil
}
