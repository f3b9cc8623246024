package build

// This file writes the resources that go into a framework mod as they are.

import (
	"bytes"
	"context"
	"io"
	"path"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/sidefile"
)

// addRaw keeps a resource whole.
func (w *modWriter) addRaw(c change) {
	folder := path.Join(w.folderOf(c), c.chunk)
	w.raw[folder] = append(w.raw[folder], c.Contents)
	held, _ := c.stagedCopy(c.ID)
	w.rawFiles = append(w.rawFiles, filetree.File{
		Path: path.Join(folder, c.ID.String()+"."+c.Contents.Type.String()), Size: int64(c.Contents.Size),
		Open: func() (io.ReaderAt, error) {
			data, err := held.Head(int(c.Contents.Size))
			return bytes.NewReader(data), err
		},
	})
}

// rawSideFiles gives the check the references of the raw resources, without reading those.
func (w *modWriter) rawSideFiles(ctx context.Context) (files []filetree.File, err error) {
	empty := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("")), nil }
	keep := func(name string, fill func(io.Writer) error) error {
		var data bytes.Buffer
		err := fill(&data)
		if sidefile.Suffix(name) != "" {
			files = append(files, filetree.Bytes(name, data.Bytes()))
		}
		return err
	}
	for folder, resources := range w.raw {
		var referring []unpacked.Resource
		for _, r := range resources {
			if r.References.Len() > 0 {
				referring = append(referring, r.Replaced(0, empty))
			}
		}
		if err := writeRaw(ctx, folder, referring, keep); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// writeRaw packs resources and extracts them again, as that gives each the side file that the framework reads.
// It takes a few megabytes at a time, since a dub has hundreds.
func writeRaw(ctx context.Context, folder string, resources []unpacked.Resource, add Add) error {
	const atOnce = 4 << 20
	header := rpkg.Header{Version: 2, Layout: rpkg.Classic, Patch: true}
	for rest := resources; len(rest) > 0; {
		count, size := 0, int64(0)
		for ; count < len(rest) && size < atOnce; count++ {
			size += int64(rest[count].Size)
		}
		var file memoryFile
		some := unpacked.Package{Header: header, Resources: rest[:count]}
		if err := some.Write(ctx, &file, nil); err != nil {
			return err
		}
		if err := extractInto(ctx, folder, file, add); err != nil {
			return err
		}
		rest = rest[count:]
	}
	return nil
}

func extractInto(ctx context.Context, folder string, file []byte, add Add) error {
	reader, err := rpkg.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return err
	}
	all := unpacked.Selection{Package: reader, File: "content.rpkg", Entries: make([]int, reader.Len())}
	for i := range all.Entries {
		all.Entries[i] = i
	}
	extraction, err := unpacked.NewExtraction([]unpacked.Selection{all}, unpacked.ExtractOptions{})
	if err != nil {
		return err
	}
	leftOut, err := extraction.Write(ctx, unpacked.Output{Add: func(name string, data io.Reader) error {
		// The package's own side file would make the framework write a base.
		if path.Base(name) == extraction.Folders[0]+sidefile.Meta {
			return nil
		}
		return add(path.Join(folder, path.Base(name)), func(out io.Writer) error {
			_, err := io.Copy(out, data)
			return err
		})
	}}, nil)
	if err == nil && extraction.Written < reader.Len() {
		return fault.New(fault.ErrDamaged, "Remove it from the build.", "a resource cannot be decoded: %s",
			strings.TrimSuffix(strings.Join(leftOut, " "), "."))
	}
	return err
}
