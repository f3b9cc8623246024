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

// archiveWork is a folder with the command, a game, and two mods called a and b, each as a folder and as a ZIP.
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
	if err := errors.Join(w.writeGame(), w.writeMod("a", 10, resources), w.writeMod("b", 11, resources)); err != nil {
		return nil, err
	}

	zipped := row{Work: "Native: mods on two zipped packages", Baseline: &baseline{Name: "unzipping both"}, Limit: 2}
	if err := w.measure(&zipped, s.runs, w.comparing(ctx, "a.zip", "b.zip"), w.unzipBoth); err != nil {
		return nil, err
	}
	combined := row{
		Work: "Native: build from two zipped packages", Baseline: &baseline{Name: "unzipping both"}, Limit: 2,
	}
	if err := w.measure(&combined, s.runs, w.combining(ctx), w.unzipBoth); err != nil {
		return []row{zipped}, err
	}
	rows := []row{zipped, combined}
	if _, err := exec.LookPath("7z"); err != nil {
		fmt.Fprintln(os.Stderr, "bench: 7z is not installed, so the row for a 7z is left out")
		return rows, nil
	}
	packed := row{
		Work: "Native: mods on a 7z and a folder", Baseline: &baseline{Name: "7-Zip unpacking it"}, Limit: 1.5,
	}
	if _, err := w.run(ctx, "7z", "a", "a.7z", "a"); err != nil {
		return rows, err
	}
	err = w.measure(&packed, s.runs, w.comparing(ctx, "a.7z", "b"), func(out string) error {
		_, err := w.run(ctx, "7z", "x", "-o"+out, "a.7z")
		return err
	})
	if err != nil {
		return rows, err
	}
	return append(rows, packed), nil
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

// A folderJob may write into a folder that does not exist yet.
type folderJob func(out string) error

// measure times some work in turn with its baseline.
func (w archiveWork) measure(r *row, runs int, work, unpack folderJob) error {
	r.Unit = milliseconds
	out := filepath.Join(w.root, "out")
	sample := func(job folderJob, samples *[]float64) error {
		start := time.Now()
		err := job(out)
		*samples = append(*samples, millisecondsSince(start))
		return errors.Join(err, os.RemoveAll(out))
	}
	for range runs {
		if err := errors.Join(sample(work, &r.Samples), sample(unpack, &r.Baseline.Samples)); err != nil {
			return err
		}
	}
	return nil
}

// comparing runs mods on two inputs.
func (w archiveWork) comparing(ctx context.Context, a, b string) folderJob {
	return func(string) error { return w.runAndCount(ctx, `"identical"`, "mods", a, b, "--json") }
}

// combining builds both ZIPs into one patch.
func (w archiveWork) combining(ctx context.Context) folderJob {
	return func(out string) error {
		return w.runAndCount(ctx, `"PRIM"`, "build", "Runtime", "a.zip", "b.zip", "-o", out, "--json")
	}
}

// runAndCount runs the command, which must print a word once for each resource.
func (w archiveWork) runAndCount(ctx context.Context, word string, args ...string) error {
	report, err := w.run(ctx, w.program, args...)
	if count := bytes.Count(report, []byte(word)); err == nil && count != w.resources {
		return fmt.Errorf("packice %v printed %s for %d of the %d resources", args, word, count, w.resources)
	}
	return err
}

// writeGame writes a game that has other bytes for each of the mods' resources.
func (w archiveWork) writeGame() error {
	resources := make([]rpkg.Resource, w.resources)
	for i := range resources {
		resources[i] = rpkg.Resource{Entry: rpkg.Entry{ID: rrid.ID(i + 1), Type: rpkg.TypeOf("PRIM")}, Data: []byte{0}}
	}
	data, err := rpkg.Build(rpkg.Header{Version: 2, Layout: rpkg.Classic}, resources...)
	if err != nil {
		return err
	}
	return os.CopyFS(w.root, filetree.New(filetree.Bytes("Runtime/chunk0.rpkg", data)))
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
