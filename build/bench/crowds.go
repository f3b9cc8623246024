package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing/fstest"

	"github.com/packice/packice/core/c4/pak"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/workspace"
)

// crowds are folders of very many small things. Crowds in web/bench/subject.ts is its JSON.
type crowds struct {
	// Mods is a game with 600 mods, Data has 20,000 files and 30 packs, and Extracted 20,000 resources with their side
	// files.
	Mods      string `json:"mods"`
	Data      string `json:"data"`
	Extracted string `json:"extracted"`
	// Compared is an install of a fiftieth of the size, in which ComparedBytes win.
	Compared      string `json:"compared"`
	ComparedBytes int64  `json:"comparedBytes"`
}

const crowdSize = 20_000

func (s settings) crowds(ctx context.Context) (crowds, error) {
	root, err := filepath.Abs(filepath.Join(s.cache, fmt.Sprintf("crowds-v1-scale-%.6g", s.scale)))
	if err != nil {
		return crowds{}, err
	}
	c := crowds{
		Mods: filepath.Join(root, "Runtime"), Data: filepath.Join(root, "Data"),
		Extracted: filepath.Join(root, "chunk0"),
	}
	if _, err := os.Stat(c.Extracted); err != nil {
		count := int(crowdSize * s.scale)
		err = errors.Join(os.RemoveAll(root), writeCrowdOfMods(c.Mods, count), writeData(ctx, c.Data, count),
			writeExtracted(ctx, root, count))
		if err != nil {
			return c, err
		}
	}
	small, err := s.install(0.02)
	if err != nil {
		return c, err
	}
	c.Compared = small.Runtime
	c.ComparedBytes, err = winningBytes(ctx, small.Runtime)
	return c, err
}

// oneOfTwo gives copies of one size, so that only reading can tell whether they are the same.
func oneOfTwo(random *rand.Rand, number int) []byte {
	return fmt.Appendf(nil, "%0*d", 500+number%3000, 2*number+random.IntN(2))
}

// writeCrowdOfMods gives each mod 50 of the game's resources, so that each resource has six mods.
func writeCrowdOfMods(folder string, count int) error {
	random := rand.New(rand.NewPCG(1, 2))
	files := fstest.MapFS{"packagedefinition.txt": {Data: []byte("@partition name=super parent=none type=standard " +
		"patchlevel=10000\n")}}
	for patch := range count*3/100 + 1 {
		numbers := random.Perm(count / 4)
		name := mount.Name{Partition: "chunk0"}
		if patch > 0 {
			numbers = numbers[:50]
			name = mount.Name{Partition: "chunk0", Role: mount.Patch, Number: 9 + patch}
		}
		resources := make([]rpkg.Resource, len(numbers))
		for i, number := range numbers {
			resources[i] = rpkg.Resource{
				Entry: rpkg.Entry{ID: rrid.Hash(fmt.Sprint(number), 0), Type: rpkg.TypeOf("PRIM")},
				Data:  oneOfTwo(random, number),
			}
		}
		data, err := rpkg.Build(rpkg.Header{Version: 2, Layout: rpkg.Classic, Patch: patch > 0,
			PatchNumber: uint8(name.Number)}, resources...)
		if err != nil {
			return err
		}
		files[name.String()] = &fstest.MapFile{Data: data}
	}
	return os.CopyFS(folder, files)
}

// writeData gives each pack a thirtieth of the loose files' names.
func writeData(ctx context.Context, folder string, count int) error {
	random := rand.New(rand.NewPCG(1, 2))
	name := func(number int) string { return fmt.Sprintf("Area%d/Thing%d.tex", number%50, number) }
	for number := range count {
		path := filepath.Join(folder, fmt.Sprint("Folder", number%10), name(number))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777),
			os.WriteFile(path, oneOfTwo(random, number), 0o600)); err != nil {
			return err
		}
	}
	for patch := range 30 {
		files := fstest.MapFS{}
		for _, number := range random.Perm(count)[:count/30] {
			files[name(number)] = &fstest.MapFile{Data: oneOfTwo(random, number)}
		}
		var pack bytes.Buffer
		_, err := pak.Write(ctx, &pack, files, pak.WriteOptions{})
		if err = errors.Join(err,
			os.WriteFile(filepath.Join(folder, fmt.Sprintf("Patch%02d.pak", patch)), pack.Bytes(), 0o600)); err != nil {
			return err
		}
	}
	return nil
}

func smallResources(count int, seed uint64) [][]byte {
	resources := make([][]byte, count)
	for i := range resources {
		resources[i] = fmt.Appendf(nil, "%0*d", 500+i%3000, seed)
	}
	return resources
}

func writeExtracted(ctx context.Context, root string, count int) error {
	packages := filepath.Join(root, "packed")
	return errors.Join(os.Mkdir(packages, 0o777), writePackage(ctx, filepath.Join(packages, "chunk0.rpkg"),
		smallResources(count, 0), false), extractAll(ctx, packages, root))
}

func winningBytes(ctx context.Context, runtime string) (total int64, err error) {
	w, err := workspace.Open(ctx, workspace.Options{}, workspace.Input{Name: "Runtime", Files: os.DirFS(runtime)})
	if err != nil {
		return 0, err
	}
	defer w.Close()
	for c := range mount.Copy(w.Glacier.Len()) {
		if w.Glacier.State(c, nil) == mount.Wins {
			total += w.Glacier.Entry(c).StoredSize()
		}
	}
	return total, nil
}
