package intake

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/packice/packice/core/internal/base/signature"
	"github.com/packice/packice/core/internal/base/zipfs"
)

// IsArchiveName reports whether a file is named as a ZIP, a 7z or a RAR.
func IsArchiveName(name string) bool {
	return slices.Contains([]string{"zip", "7z", "rar"}, extension(name))
}

func (s *sorter) takeZip(ctx context.Context, f *file) error {
	members, err := zipfs.Open(f.input.Files, f.name)
	if err != nil {
		return err
	}
	if members.Locked != nil {
		return members.Locked
	}
	return s.addArchive(ctx, f, members)
}

// isPackedMod reports whether a file is a RAR or a 7z to open as a mod. A 7z that is named like a hash list is left to
// the list's decoder, so that it is not unpacked twice.
func (f *file) isPackedMod() bool {
	format := signature.Of(f.head())
	return f.input.Unpack != nil && (format == signature.RAR || format == signature.SevenZip && !mayBeList(f.name))
}

func (s *sorter) takePacked(ctx context.Context, f *file) error {
	members, err := f.input.Unpack(ctx, f.name)
	if err != nil {
		return err
	}
	return s.addArchive(ctx, f, members)
}

func (s *sorter) addArchive(ctx context.Context, f *file, members fs.FS) error {
	info, err := fs.Stat(f.input.Files, f.name)
	if err != nil {
		return err
	}
	// Members of two archives may well have one name, size and time.
	id := fmt.Sprint(f.input.ID, "/", f.name, "/", info.Size(), "/", info.ModTime().UnixNano())
	inside := Input{Name: path.Base(f.name), Files: members, ID: id, At: path.Join(f.input.At, f.name)}
	inside.stamp = stampOf(info.Size(), info.ModTime())
	return s.addFolder(ctx, inside, f)
}
