package patch

import (
	"bytes"
	"context"
	"io"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/internal/base/zipout"
	"github.com/packice/packice/core/internal/format/textfile"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/words"
)

// MaxInMemory is the most that one package among several may hold, since each is put together in memory.
const MaxInMemory = 1 << 30

// Set is the files of one build: packages, and the definition if a patch level must rise for them to load.
type Set struct {
	Packages []*Package

	game *game.Game
	// definition is nil if the game's own will do. level is what it was raised to.
	definition *packagedef.Definition
	level      int
}

// NewSet raises a level only for a number that was suggested. g may be nil.
func NewSet(g *game.Game, packages ...*Package) (*Set, error) {
	s := &Set{Packages: packages, game: g}
	if g == nil || g.Glacier.Definition == nil {
		return s, nil
	}
	for _, p := range packages {
		partition := g.Glacier.Partition(p.Form.Partition)
		if partition != nil && !p.numbered && p.Form.Number > partition.PatchLevel {
			s.level = max(s.level, p.Form.Number)
		}
	}
	if s.level == 0 {
		return s, nil
	}
	var err error
	s.definition, err = raised(g.Glacier.Definition, s.level)
	if err != nil {
		return nil, fault.In(g.Glacier.DefinitionFile, err)
	}
	return s, nil
}

func raised(d *packagedef.Definition, level int) (*packagedef.Definition, error) {
	file, err := textfile.Open(d.Stored)
	if err != nil {
		return nil, err
	}
	// Saving would put the checksum right, and so hide the damage.
	if !file.ChecksumOK {
		return nil, fault.New(fault.ErrDamaged, "Verify the game's files, or mend it in the editor first.",
			"a patch level must rise, but its checksum is wrong")
	}
	stored, err := file.Save(packagedef.RaisePatchLevels(file.Text(), level), file.Key)
	if err != nil {
		return nil, err
	}
	return packagedef.Parse(stored)
}

// Files names what goes into the folder of the game's packages.
func (s *Set) Files() []string {
	names := []string{}
	for _, p := range s.Packages {
		names = append(names, p.Form.File)
	}
	if s.definition != nil {
		names = append(names, packagedef.FileName)
	}
	return names
}

// IsOneFile reports whether it is a package that needs no new definition.
func (s *Set) IsOneFile() bool { return len(s.Files()) == 1 }

// Summary counts what the packages hold.
func (s *Set) Summary() string {
	resources, deletions := 0, 0
	for _, p := range s.Packages {
		resources += len(p.Resources)
		deletions += len(p.Header.Deletions)
	}
	return words.Count(resources, "resource") + " and " + words.Count(deletions, "deletion")
}

// Bytes is the size of the resources, decoded.
func (s *Set) Bytes() (total int64) {
	for _, p := range s.Packages {
		total += p.bytes()
	}
	return total
}

func (p *Package) bytes() (total int64) {
	for _, r := range p.Resources {
		total += int64(r.Size)
	}
	return total
}

// Write gives add each of [Set.Files]. progress may be nil, and counts packages.
func (s *Set) Write(ctx context.Context, add func(name string, data io.Reader) error, progress game.Progress) error {
	for i, p := range s.Packages {
		if progress != nil {
			progress(int64(i), int64(len(s.Packages)))
		}
		data, err := p.InMemory(ctx)
		if err != nil {
			return err
		}
		if err := add(p.Form.File, bytes.NewReader(data)); err != nil {
			return err
		}
	}
	if s.definition == nil {
		return nil
	}
	return add(packagedef.FileName, bytes.NewReader(s.definition.Stored))
}

// Zip writes an archive to unpack into the folder that holds Runtime.
func (s *Set) Zip(ctx context.Context, out io.Writer, progress game.Progress) error {
	archive := zipout.New(out)
	err := s.Write(ctx, func(name string, data io.Reader) error { return archive.Add("Runtime/"+name, data) }, progress)
	if err != nil {
		return err
	}
	return archive.Close()
}

// InMemory is the package's file.
func (p *Package) InMemory(ctx context.Context) ([]byte, error) {
	if p.bytes() > MaxInMemory {
		return nil,
			fault.In(p.Form.File, fault.New(fault.ErrUnsupported, "Build it by itself: give its partition and number.",
				"a patch that goes with other files may hold at most %d GiB", MaxInMemory>>30))
	}
	var file memoryFile
	err := p.Write(ctx, &file, nil)
	return file, err
}

type memoryFile []byte

func (m *memoryFile) WriteAt(p []byte, offset int64) (int, error) {
	*m = append(*m, make([]byte, max(0, int(offset)+len(p)-len(*m)))...)
	return copy((*m)[offset:], p), nil
}
