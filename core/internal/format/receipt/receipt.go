// Package receipt reads and writes the small file that lies beside a build's patches and says which they are.
// With it, the next build of that name knows what to leave out when it reads the game, and what to replace.
package receipt

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/jsonout"
	"github.com/packice/packice/core/internal/base/savedtext"
)

const (
	version = 1
	suffix  = ".packice.json"
	maxSize = 64 << 20
)

// Build identifies the build that a receipt belongs to.
type Build struct {
	// Name is empty for a build that was given none.
	Name string `json:"name"`
	// Project is the ID of the project that it was built from, if there was one. It outlasts a change of name.
	Project string `json:"project,omitempty"`
}

// Replaces reports whether b takes the place of an earlier build. A project replaces only its own builds, since
// two people may well give their projects one name.
func (b Build) Replaces(earlier Build) bool {
	if b.Project != "" {
		return b.Project == earlier.Project
	}
	return b.Name != "" && strings.EqualFold(b.Name, earlier.Name)
}

// FileName is the name of the build's receipt. firstFile tells apart builds that have no name.
func (b Build) FileName(firstFile string) string {
	switch {
	case b.Project != "":
		return "project-" + safeStem(b.Project) + suffix
	case b.Name == "":
		return safeStem(strings.TrimSuffix(firstFile, path.Ext(firstFile))) + suffix
	}
	return "build-" + safeStem(b.Name) + suffix
}

// safeStem is part of a file name on any system. Names that differ in more than letter case give different stems.
func safeStem(name string) string {
	const longest = 40
	name = strings.ToLower(name)
	stem := strings.Map(func(r rune) rune {
		switch {
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9':
			return r
		case r == ' ':
			return '-'
		}
		return -1
	}, name)
	if len(stem) != len(name) || len(stem) > longest {
		return fmt.Sprintf("%s%08x", stem[:min(len(stem), longest)], crc32.ChecksumIEEE([]byte(name)))
	}
	return stem
}

// Receipt lists the files of one build.
type Receipt struct {
	Version int `json:"version"`
	Build
	Files []BuiltFile `json:"files"`
}

// BuiltFile is one of a build's. Its name is a slash-separated path from the receipt's folder.
type BuiltFile struct {
	Name   string `json:"name"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

// MayBe reports whether a file has this one's name and size, so that only its digest can tell them apart.
func (f BuiltFile) MayBe(name string, size int64) bool {
	return f.Size == size && strings.EqualFold(f.Name, name)
}

// Describe passes what fill writes on to out, and returns the file's line for a receipt.
func Describe(name string, out io.Writer, fill func(io.Writer) error) (BuiltFile, error) {
	digest, size := sha256.New(), counter(0)
	err := fill(io.MultiWriter(out, digest, &size))
	return BuiltFile{name, int64(size), hex.EncodeToString(digest.Sum(nil))}, err
}

type counter int64

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}

// Write writes the receipt of a build.
func Write(out io.Writer, build Build, files []BuiltFile) error {
	return jsonout.Write(out, Receipt{version, build, files})
}

// IsName reports whether a file is named as a receipt.
func IsName(name string) bool {
	return strings.HasSuffix(strings.ToLower(name), suffix) && !strings.HasPrefix(path.Base(name), "._")
}

// Read reads a receipt.
func Read(folder fs.FS, name string) (Receipt, error) {
	data, err := filetree.ReadAll(folder, name, maxSize)
	if err == nil {
		data, err = savedtext.Read(data)
	}
	if err != nil {
		return Receipt{}, err
	}
	var r Receipt
	leadsOutside := func(f BuiltFile) bool { return !fs.ValidPath(f.Name) || strings.ContainsAny(f.Name, `\:`) }
	switch err := json.Unmarshal(data, &r); {
	case r.Version > version:
		return Receipt{}, fault.New(fault.ErrUnsupported, "Use the newest Packice.",
			"this build's receipt was written by a newer version of Packice")
	case err != nil || r.Version != version || slices.ContainsFunc(r.Files, leadsOutside):
		return Receipt{}, fault.New(fault.ErrDamaged, "Remove it together with that build's patches, and build again.",
			"it is named like a build's receipt, but it cannot be read")
	}
	return r, nil
}
