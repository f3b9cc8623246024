package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/workspace"
)

// madeUpResources gives 300 MB at scale 1. As in a game, most resources are small and most bytes are in large ones.
func madeUpResources(scale float64) [][]byte {
	const medianSize, spread, largest = 8 << 10, 2, 16 << 20
	random := rand.New(rand.NewPCG(1, 2))
	all := halfCompressible(random, int(300e6*scale))
	var resources [][]byte
	for len(all) > 0 {
		size := min(1+int(medianSize*math.Exp(spread*random.NormFloat64())), largest, len(all))
		resources = append(resources, all[:size])
		all = all[size:]
	}
	return resources
}

// halfCompressible alternates noise with repeats of what came shortly before.
func halfCompressible(random *rand.Rand, size int) []byte {
	const reach = 2 << 10
	data := make([]byte, 0, size+reach)
	for len(data) < size {
		for range 4 + random.IntN(16) {
			data = append(data, byte(random.Uint32()))
		}
		from := len(data) - 1 - random.IntN(min(len(data), reach))
		data = append(data, data[from:min(from+6+random.IntN(40), len(data))]...)
	}
	return data[:size]
}

// writePackage writes the resources scrambled, each with a few references.
func writePackage(ctx context.Context, path string, resources [][]byte, compress bool) error {
	var p unpacked.Package
	for i, data := range resources {
		r := unpacked.NewResource(rrid.ID(i+1), rpkg.TypeOf([]string{"TEMP", "TBLU", "PRIM", "MATI"}[i%4]),
			uint32(len(data)),
			func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil })
		r.Compress = compress
		r.References = rpkg.NewReferences(rpkg.FlagsFirst, make([]rpkg.Reference, i%9)...)
		p.Resources = append(p.Resources, r)
	}
	return buildFile(ctx, &p, path)
}

func buildFile(ctx context.Context, p *unpacked.Package, path string) error {
	p.NameAs(filepath.Base(path))
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(p.Write(ctx, file, nil), file.Close())
}

// extractAll extracts the packages in one folder into another.
func extractAll(ctx context.Context, from, to string) error {
	w, err := workspace.Open(ctx, workspace.Options{}, workspace.Input{Name: "Runtime", Files: os.DirFS(from)})
	if err != nil {
		return err
	}
	defer w.Close()
	_, err = w.ExtractFolder(ctx, workspace.OutputFolder{Path: to, Force: true}, nil,
		workspace.ExtractOptions{Packages: w.Glacier.Packages})
	return err
}

// workFolder is a temporary folder with a package of made-up resources in it, and that package extracted.
type workFolder struct {
	root, runtime, unpacked string
	resources               [][]byte
}

// temporaryFolder is beside the installs, as the system's own may be in memory.
func (s settings) temporaryFolder() (string, error) {
	if err := os.MkdirAll(s.cache, 0o777); err != nil {
		return "", err
	}
	return os.MkdirTemp(s.cache, "work")
}

func (s settings) newWorkFolder(ctx context.Context, compress bool) (workFolder, error) {
	root, err := s.temporaryFolder()
	if err != nil {
		return workFolder{}, err
	}
	w := workFolder{root, filepath.Join(root, "Runtime"), filepath.Join(root, "chunk0"), madeUpResources(s.scale)}
	err = errors.Join(os.Mkdir(w.runtime, 0o777), writePackage(ctx, filepath.Join(w.runtime, "chunk0.rpkg"),
		w.resources, compress), extractAll(ctx, w.runtime, root))
	if err != nil {
		return workFolder{}, errors.Join(err, os.RemoveAll(root))
	}
	return w, nil
}
