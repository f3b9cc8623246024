package main

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// archiveWork is a folder with the command in it, and two mods called a and b, each as a folder and as a ZIP.
type archiveWork struct {
	root, program string
	resources     int
}

// nativeArchives runs the command itself, since only the command starts the child that unpacks a 7z.
func nativeArchives(ctx context.Context, s settings) ([]row, error) {
	root, err := s.temporaryFolder()
	if err == nil {
		root, err = filepath.Abs(root)
	}
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(root)
	// Windows needs the extension, and no other system minds it.
	w := archiveWork{root: root, program: filepath.Join(root, "packice.exe")}
	build := exec.CommandContext(ctx, "go", "build", "-o", w.program, "github.com/packice/packice/core/cmd/packice")
	if said, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building the command: %w: %s", err, said)
	}
	resources := madeUpResources(s.scale * 128 / 300)
	w.resources = len(resources)
	if err := errors.Join(w.writeMod("a", 10, resources), w.writeMod("b", 11, resources)); err != nil {
		return nil, err
	}

	zipped := row{Work: "Native: mods on two zipped packages", Baseline: &baseline{Name: "unzipping both"}, Limit: 2}
	if err := w.measure(ctx, &zipped, s.runs, "a.zip", "b.zip", w.unzipBoth); err != nil {
		return nil, err
	}
	if _, err := exec.LookPath("7z"); err != nil {
		fmt.Fprintln(os.Stderr, "bench: 7z is not installed, so the row for a 7z is left out")
		return []row{zipped}, nil
	}
	packed := row{
		Work: "Native: mods on a 7z and a folder", Baseline: &baseline{Name: "7-Zip unpacking it"}, Limit: 1.5,
	}
	if _, err := w.run(ctx, "7z", "a", "a.7z", "a"); err != nil {
		return []row{zipped}, err
	}
	err = w.measure(ctx, &packed, s.runs, "a.7z", "b", func(out string) error {
		_, err := w.run(ctx, "7z", "x", "-o"+out, "a.7z")
		return err
	})
	if err != nil {
		return []row{zipped}, err
	}
	return []row{zipped, packed}, nil
}

// writeMod puts the resources in an order of the mod's own, so that two mods cannot be read side by side.
func (w archiveWork) writeMod(name string, patch int, contents [][]byte) error {
	resources := make([]rpkg.Resource, len(contents))
	for i, at := range rand.New(rand.NewPCG(uint64(patch), 0)).Perm(len(contents)) {
		entry := rpkg.Entry{ID: rrid.ID(i + 1), Type: rpkg.TypeOf("PRIM")}
		resources[at] = rpkg.Resource{Entry: entry, Data: contents[i]}
	}
	header := rpkg.Header{Version: 2, Layout: rpkg.Classic, Patch: true, PatchNumber: uint8(patch)}
	data, err := rpkg.Build(header, resources...)
	if err != nil {
		return err
	}
	files := filetree.New(filetree.Bytes(fmt.Sprintf("chunk0patch%d.rpkg", patch), data))
	out, err := os.Create(filepath.Join(w.root, name+".zip"))
	if err != nil {
		return err
	}
	archive := zip.NewWriter(out)
	return errors.Join(archive.AddFS(files), archive.Close(), out.Close(),
		os.CopyFS(filepath.Join(w.root, name), files))
}

// measure times mods on two inputs in turn with the baseline, which unpacks into a new folder.
func (w archiveWork) measure(ctx context.Context, r *row, runs int, a, b string, unpack func(out string) error) error {
	r.Unit = milliseconds
	out := filepath.Join(w.root, "unpacked")
	for range runs {
		start := time.Now()
		report, err := w.run(ctx, w.program, "mods", a, b, "--json")
		if err != nil {
			return err
		}
		r.Samples = append(r.Samples, millisecondsSince(start))
		if identical := bytes.Count(report, []byte(`"identical"`)); identical != w.resources {
			return fmt.Errorf("%d of the %d resources of %s and %s were found identical", identical, w.resources, a, b)
		}
		start = time.Now()
		err = unpack(out)
		r.Baseline.Samples = append(r.Baseline.Samples, millisecondsSince(start))
		if err := errors.Join(err, os.RemoveAll(out)); err != nil {
			return err
		}
	}
	return nil
}

func (w archiveWork) unzipBoth(out string) error {
	for _, name := range []string{"a.zip", "b.zip"} {
		archive, err := zip.OpenReader(filepath.Join(w.root, name))
		if err != nil {
			return err
		}
		if err := errors.Join(os.CopyFS(out, archive), archive.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (w archiveWork) run(ctx context.Context, program string, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = w.root
	printed, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", filepath.Base(program), args[0], err)
	}
	return printed, nil
}
