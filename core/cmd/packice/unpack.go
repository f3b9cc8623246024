package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/zipfs"
	"github.com/packice/packice/core/internal/format/unarchive"
	"github.com/packice/packice/core/internal/game"
)

// unpackVariable makes the program a child that turns the archive on its standard input into a ZIP.
const unpackVariable = "PACKICE_UNPACK"

// status is one line of JSON on the child's standard error. It gives the progress so far, or the reason for failing.
type childNews struct {
	Done, Total int64
	Refusal     *fault.Error
}

// Unpacker returns a function that opens the 7z and RAR archives in a folder.
func unpacker(folder string) func(context.Context, string) (fs.FS, error) {
	return func(ctx context.Context, name string) (fs.FS, error) {
		archive, err := os.Open(filepath.Join(folder, name))
		if err != nil {
			return nil, err
		}
		defer archive.Close()
		zip, err := createScratch()
		if err != nil {
			return nil, fault.In(os.TempDir(), err)
		}
		err = withProgress("Unpacking "+printable(path.Base(name)), func(progress game.Progress) error {
			return runChild(ctx, archive, zip, progress)
		})
		if err != nil {
			_ = zip.Close() // this only frees its space
			return nil, err
		}
		return openScratch(zip)
	}
}

// openScratch lists a ZIP that stays open for as long as the result is in use.
func openScratch(zip *os.File) (fs.FS, error) {
	info, err := zip.Stat()
	if err != nil {
		return nil, err
	}
	open := func() (io.ReaderAt, error) { return io.NewSectionReader(zip, 0, info.Size()), nil }
	const name = "unpacked.zip"
	return zipfs.Open(filetree.New(filetree.File{Path: name, Size: info.Size(), Open: open}), name)
}

// runChild starts a child that converts the archive, and waits for it. progress may be nil.
func runChild(ctx context.Context, archive, zip *os.File, progress game.Progress) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	child := exec.CommandContext(ctx, program)
	child.Env = append(os.Environ(), unpackVariable+"=1")
	child.Stdin = archive
	child.Stdout = zip
	said, err := child.StderrPipe()
	if err == nil {
		err = child.Start()
	}
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	var news childNews
	for lines := json.NewDecoder(said); lines.Decode(&news) == nil; {
		if progress != nil {
			progress(news.Done, news.Total)
		}
	}
	// A child that crashes writes something other than JSON, and cannot end until that has been read.
	_, _ = io.Copy(io.Discard, said)
	switch {
	case child.Wait() == nil:
		return nil
	case news.Refusal == nil:
		return cmp.Or(ctx.Err(), error(unarchive.ErrUnreadable))
	}
	return fault.New(fault.ErrUnsupported, news.Refusal.Fix, "%s", news.Refusal.Cause)
}

func runAsChild() int {
	lines := json.NewEncoder(os.Stderr)
	// Writing fails only if the parent has gone, and then there is no one left to unpack for.
	tell := func(news childNews) {
		if lines.Encode(news) != nil {
			os.Exit(2)
		}
	}
	out := bufio.NewWriterSize(os.Stdout, 1<<20)
	info, err := os.Stdin.Stat()
	if err == nil {
		var told int64
		err = unarchive.ToZip(context.Background(), out, os.Stdin, info.Size(), func(done, total int64) {
			if done-told > total/1000 {
				told = done
				tell(childNews{Done: done, Total: total})
			}
		})
	}
	if err := cmp.Or(err, out.Flush()); err != nil {
		tell(childNews{Refusal: fault.In("", err)})
		return 2
	}
	return 0
}
