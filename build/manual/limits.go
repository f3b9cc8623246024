package main

import (
	_ "embed"
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/packice/packice/core/words"
)

// In limits.txt, {size maxText} or {count maxText} is a constant of the package that was last named on a line of its
// own.
//
//go:embed limits.txt
var limits string

var placeholder = regexp.MustCompile(`\{(size|count) ([^}]+)\}`)

func limitsTable() (string, error) {
	table := heading("What", "At most")
	var folder string
	var errs []error
	for line := range strings.Lines(limits) {
		what, limit, isRow := strings.Cut(strings.TrimSpace(line), " | ")
		if !isRow {
			folder = filepath.Join("core", what)
			continue
		}
		table += row(what, placeholder.ReplaceAllStringFunc(limit, func(match string) string {
			parts := placeholder.FindStringSubmatch(match)
			value, err := valueOf(folder, parts[2])
			errs = append(errs, err)
			if parts[1] == "size" {
				return size(value)
			}
			return words.Number(value)
		}))
	}
	return table, errors.Join(errs...)
}

func size(bytes int64) string {
	units := []string{"bytes", "KiB", "MiB", "GiB"}
	for len(units) > 1 && bytes%1024 == 0 {
		bytes /= 1024
		units = units[1:]
	}
	return words.Number(bytes) + " " + units[0]
}

// valueOf evaluates a constant's declaration, which may be within a function and must name no other. The name may be a
// folder's too.
func valueOf(folder, name string) (int64, error) {
	folder, name = filepath.Split(filepath.Join(folder, name))
	files, _ := filepath.Glob(filepath.Join(folder, "*.go")) // the pattern is sound
	var found []ast.Expr
	for _, file := range files {
		source, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution)
		if err != nil {
			return 0, err
		}
		for node := range ast.Preorder(source) {
			if spec, is := node.(*ast.ValueSpec); is && !strings.HasSuffix(file, "_test.go") {
				if at := slices.IndexFunc(spec.Names, func(id *ast.Ident) bool { return id.Name == name }); at >= 0 &&
					at < len(spec.Values) {
					found = append(found, spec.Values[at])
				}
			}
		}
	}
	if len(found) != 1 {
		return 0, fmt.Errorf("%s declares %s %d times", folder, name, len(found))
	}
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, types.ExprString(found[0]))
	if err != nil {
		return 0, fmt.Errorf("%s%s: %w", folder, name, err)
	}
	value, _ := constant.Int64Val(result.Value)
	return value, nil
}
