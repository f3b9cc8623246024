// Package childprocess unpacks a 7z or RAR archive in a second copy of the running program. The decoders allocate
// whatever an archive claims to need, and Go cannot recover from running out of memory, so this keeps one bad archive
// from ending the whole run. The page uses a worker for the same purpose.
//
// A program that calls [Open] must begin by calling [RunAsChild] if [IsChild] reports true.
package childprocess

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"os/exec"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/zipfs"
	"github.com/packice/packice/core/internal/format/unarchive"
)

// unpackVariable makes the program a child that turns the archive on its standard input into a ZIP.
const unpackVariable = "PACKICE_UNPACK"

// status is one line of JSON on the child's standard error. It gives the progress so far, or the reason for failing.
type status struct {
	Done, Total int64
	Refusal     *fault.Error
}

// Open unpacks the archive at path into a temporary file, and returns its files. progress may be nil.
func Open(ctx context.Context, path string, progress func(done, total int64)) (fs.FS, error) {
	archive, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	zip, err := createScratch()
	if err != nil {
		return nil, fault.In(os.TempDir(), err)
	}
	if err := runChild(ctx, archive, zip, progress); err != nil {
		_ = zip.Close() // this only frees its space
		return nil, err
	}
	return openScratch(zip)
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
func runChild(ctx context.Context, archive, zip *os.File, progress func(done, total int64)) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	child := exec.CommandContext(ctx, program)
	child.Env = append(os.Environ(), unpackVariable+"=1")
	child.Stdin = archive
	child.Stdout = zip
	stderr, err := child.StderrPipe()
	if err == nil {
		err = child.Start()
	}
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	var latest status
	for lines := json.NewDecoder(stderr); lines.Decode(&latest) == nil; {
		if progress != nil {
			progress(latest.Done, latest.Total)
		}
	}
	// A child that crashes writes something other than JSON, and cannot end until that has been read.
	_, _ = io.Copy(io.Discard, stderr)
	switch {
	case child.Wait() == nil:
		return nil
	case latest.Refusal == nil:
		return cmp.Or(ctx.Err(), error(unarchive.ErrUnreadable))
	}
	return fault.New(fault.ErrUnsupported, latest.Refusal.Fix, "%s", latest.Refusal.Cause)
}

// IsChild reports whether this process was started by [Open].
func IsChild() bool { return os.Getenv(unpackVariable) != "" }

// RunAsChild turns the archive on standard input into a ZIP on standard output, and returns the exit status.
func RunAsChild() int {
	lines := json.NewEncoder(os.Stderr)
	// Writing fails only if the parent has gone, and then there is no one left to unpack for.
	tell := func(latest status) {
		if lines.Encode(latest) != nil {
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
				tell(status{Done: done, Total: total})
			}
		})
	}
	if err := cmp.Or(err, out.Flush()); err != nil {
		tell(status{Refusal: fault.In("", err)})
		return 2
	}
	return 0
}
