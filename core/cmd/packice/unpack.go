package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/zipfs"
	"github.com/packice/packice/core/internal/unarchive"
)

// unpackVariable makes the program a child that turns the archive on its standard input into a ZIP.
const unpackVariable = "PACKICE_UNPACK"

// scratch is the ZIPs that archives were unpacked to, which last until the program ends.
var scratch []string

func removeScratch() {
	for _, path := range scratch {
		_ = os.Remove(path) // it is in the system's temporary folder
	}
}

// unpacker opens the 7z and RAR archives in a folder. A child decodes each, so that one which exhausts memory stops nothing else.
func unpacker(folder string) func(context.Context, string) (fs.FS, error) {
	return func(ctx context.Context, name string) (fs.FS, error) {
		archive, err := os.Open(filepath.Join(folder, name))
		if err != nil {
			return nil, err
		}
		defer archive.Close()
		zip, err := os.CreateTemp("", "packice-*.zip")
		if err != nil {
			return nil, fault.In(os.TempDir(), err)
		}
		scratch = append(scratch, zip.Name())
		if err := cmp.Or(runChild(ctx, archive, zip), zip.Close()); err != nil {
			return nil, err
		}
		return zipfs.Open(onDisk(zip.Name()))
	}
}

func runChild(ctx context.Context, archive, zip *os.File) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	var said bytes.Buffer
	child := exec.CommandContext(ctx, program)
	child.Env = append(os.Environ(), unpackVariable+"=1")
	child.Stdin = archive
	child.Stdout = zip
	child.Stderr = &said
	if child.Run() == nil {
		return nil
	}
	var refusal fault.Error
	if json.Unmarshal(said.Bytes(), &refusal) != nil {
		return cmp.Or(ctx.Err(), error(unarchive.ErrUnreadable))
	}
	return fault.New(fault.ErrUnsupported, refusal.Fix, "%s", refusal.Cause)
}

// runAsChild reports a failure as JSON.
func runAsChild() int {
	out := bufio.NewWriterSize(os.Stdout, 1<<20)
	info, err := os.Stdin.Stat()
	if err == nil {
		err = unarchive.ToZip(context.Background(), out, os.Stdin, info.Size(), func(_, _ int64) {})
	}
	err = cmp.Or(err, out.Flush())
	if err != nil {
		_ = json.NewEncoder(os.Stderr).Encode(fault.In("", err)) // there is no one else to tell
		return 2
	}
	return 0
}
