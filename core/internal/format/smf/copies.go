package smf

// This file recognises a download that the user has tried and then installed. Authors do not always change the version
// in the manifest, and a modder's working folder may differ in one digit, so only the files' bytes can tell.

import (
	"context"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"slices"
)

// FindInstalledCopies sets HasInstalledCopy in each mod. It fails only if ctx ends. progress may be nil.
func FindInstalledCopies(ctx context.Context, mods []*Mod, progress func(done, total int64)) error {
	for _, m := range mods {
		if m.Installed {
			continue
		}
		at := slices.IndexFunc(mods, func(other *Mod) bool { return other.Installed && other.ID == m.ID })
		if at < 0 {
			m.HasInstalledCopy, m.comparedWith = false, nil
		} else if m.comparedWith != mods[at] {
			isCopy := haveSameFiles(ctx, m.files, mods[at].files, progress)
			if err := ctx.Err(); err != nil {
				return err
			}
			m.HasInstalledCopy, m.comparedWith = isCopy, mods[at]
		}
	}
	return nil
}

// haveSameFiles reads no file unless all the names and sizes agree. What cannot be read counts as different.
func haveSameFiles(ctx context.Context, a, b fs.FS, progress func(done, total int64)) bool {
	sizes := sizesIn(a)
	if sizes == nil || !maps.Equal(sizes, sizesIn(b)) {
		return false
	}
	for i, name := range slices.Sorted(maps.Keys(sizes)) {
		first, firstErr := checksumOf(a, name)
		second, secondErr := checksumOf(b, name)
		if firstErr != nil || secondErr != nil || first != second || ctx.Err() != nil {
			return false
		}
		if progress != nil {
			progress(int64(i+1), int64(len(sizes)))
		}
	}
	return true
}

// sizesIn gives the size of every file in a folder, or nil if it cannot be listed.
func sizesIn(files fs.FS) map[string]int64 {
	sizes := map[string]int64{}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			sizes[name] = info.Size()
		}
		return err
	})
	if err != nil {
		return nil
	}
	return sizes
}

func checksumOf(files fs.FS, name string) (uint32, error) {
	file, err := files.Open(name)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return 0, err
	}
	// A browser charges by the read, so the pieces are large.
	const largestRead = 1 << 20
	sum := crc32.NewIEEE()
	_, err = io.CopyBuffer(sum, file, make([]byte, min(info.Size()+1, largestRead)))
	return sum.Sum32(), err
}
