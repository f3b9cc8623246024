package pak

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"math"

	"github.com/packice/packice/core/c4/internal/resource"
	"github.com/packice/packice/core/fault"
)

// chunkSize is large because each read or write is slow in a browser, whatever its size.
const chunkSize = 1 << 20

// WriteOptions adjusts [Write]. The zero value writes a little-endian pack.
type WriteOptions struct {
	// BigEndian is the byte order of the header and the index. Data is never converted.
	BigEndian bool
	// Progress, if set, is told how many bytes of the files have been packed.
	Progress func(done, total int64)
}

// Skipped is a file or folder that [Write] left out.
type Skipped struct {
	// Path counts from the packed folder. Reason is a clause: "it is hidden".
	Path, Reason string
}

// Write streams the files in folder to w as a pack. The same files always give
// the same bytes. It leaves out, and returns, hidden files and folders, files
// without an extension of 1 to 4 characters, and links to folders. Extensions
// are stored in lower case. After an error, what w has received is no pack.
//
// No engine has loaded a pack of ours, and the layout was not checked on an
// engine-made pack.
func Write(ctx context.Context, w io.Writer, folder fs.FS, options WriteOptions) (skipped []Skipped, err error) {
	listing, err := resource.Scan(ctx, folder, ".")
	if err != nil {
		return nil, err
	}
	for _, skip := range listing.Skipped {
		skipped = append(skipped, Skipped{Path: skip.Path, Reason: string(skip.Reason)})
	}
	if len(listing.Problems) > 0 {
		return skipped, listing.Problems[0]
	}
	files, total, err := place(listing.Files)
	if err != nil {
		return skipped, err
	}
	var order binary.ByteOrder = binary.LittleEndian
	if options.BigEndian {
		order = binary.BigEndian
	}
	head, err := encodeHead(files, order)
	if err != nil {
		return skipped, err
	}
	p := packer{
		folder: folder, out: bufio.NewWriterSize(w, chunkSize), chunk: make([]byte, chunkSize), total: total,
		progress: options.Progress,
	}
	if err := p.pack(ctx, head, files); err != nil {
		return skipped, fault.In("", err)
	}
	return skipped, nil
}

type placedFile struct {
	resource.File
	path     string
	position uint32
}

// place gives each file its position, and so finds what the format cannot hold
// before a byte is written.
func place(files []resource.File) (placed []placedFile, total int64, err error) {
	pathByKey := make(map[string]string, len(files))
	var position int64
	for _, file := range files {
		path := resource.Path(file.Name, file.Type)
		key := resource.Key(path)
		switch twin, taken := pathByKey[key]; {
		case taken:
			return nil, 0, fault.In(path, fault.New(fault.ErrUsage, "Rename or remove one of the two.",
				"its name differs from %s only in letter case, so the two are one resource", twin))
		case file.Size > math.MaxUint32:
			return nil, 0,
				fault.In(path, fault.New(fault.ErrUnsupported, "Move it out of the folder, or make it smaller.",
					"a pack cannot hold a file of 4 GiB or more"))
		case position > math.MaxUint32:
			return nil, 0, fault.In(path, fault.New(fault.ErrUnsupported, fixSplit,
				"the files before it already fill the 64 GiB that a pack can hold"))
		}
		pathByKey[key] = path
		placed = append(placed, placedFile{File: file, path: path, position: uint32(position)})
		position += (file.Size + blockSize - 1) / blockSize
		total += file.Size
	}
	return placed, total, nil
}

type packer struct {
	folder      fs.FS
	out         *bufio.Writer
	chunk       []byte
	done, total int64
	progress    func(done, total int64)
}

func (p *packer) pack(ctx context.Context, head []byte, files []placedFile) error {
	if _, err := p.out.Write(head); err != nil {
		return err
	}
	p.advance(0)
	for _, file := range files {
		if err := p.copyFile(ctx, file); err != nil {
			return err
		}
		if _, err := p.out.Write(padding(file.Size, blockSize)); err != nil {
			return err
		}
	}
	return p.out.Flush()
}

// copyFile reads to the end of the file, and fails if that is not at its listed size. The index has been written
// already, so a file that has grown would otherwise be cut short without warning.
func (p *packer) copyFile(ctx context.Context, file placedFile) error {
	in, err := p.folder.Open(file.path)
	if err != nil {
		return fault.In(file.path, err)
	}
	defer in.Close()
	left := file.Size
	for ended := false; !ended; {
		if err := resource.Stopped(ctx); err != nil {
			return err
		}
		n, err := in.Read(p.chunk)
		ended = errors.Is(err, io.EOF)
		if err != nil && !ended {
			return fault.In(file.path, err)
		}
		left -= int64(n)
		if left < 0 || ended && left > 0 {
			return fault.In(file.path,
				fault.New(fault.ErrUsage, "Close the program that is writing to it, then pack again.",
					"its size changed while it was being packed"))
		}
		if n == 0 {
			continue
		}
		if _, err := p.out.Write(p.chunk[:n]); err != nil {
			return err
		}
		p.advance(n)
	}
	return nil
}

func (p *packer) advance(n int) {
	p.done += int64(n)
	if p.progress != nil {
		p.progress(p.done, p.total)
	}
}
