package mount

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/base/parallel"
	"github.com/packice/packice/core/internal/base/zipfs"
)

// Limits, far above Hitman 3's 145 packages.
const (
	maxPackages       = 10_000
	maxDefinitionSize = 16 << 20
)

// Options adjust [Open]. The zero value is ready to use.
type Options struct {
	// Definition names the definition's file, when it is not packagedefinition.txt.
	Definition string
	// Reuse supplies the tables of files whose name, size and time are unchanged.
	// If Open succeeds, the new game owns those files and closes Reuse's others.
	Reuse *Game
	// Changed names files that are not those which Reuse read, however alike they look.
	Changed map[string]bool
	// Spares are packages and definitions that are read but not mounted, such as those whose names other files have
	// taken. [Game.With] can mount them. Each needs a path of its own, such as mod/chunk0patch2.rpkg.
	Spares []filetree.File
	// Progress is told how many packages have been read.
	Progress func(done, total int64)
}

// Open mounts the packages and the definition at the top of folder. A file that
// cannot be read goes into [Game.Problems] and the rest still mounts.
func Open(ctx context.Context, folder fs.FS, options Options) (*Game, error) {
	listing, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	g := &Game{}
	var names []string
	for _, file := range listing {
		switch name := file.Name(); {
		// macOS leaves a "._" file beside each that it copies to another system's disk.
		case file.IsDir(), strings.HasPrefix(name, "._"):
		case name == options.Definition, options.Definition == "" && strings.EqualFold(name, packagedef.FileName):
			g.DefinitionFile = name
			g.Definition, err = readDefinition(folder, name)
			if err != nil {
				g.Problems = append(g.Problems, fault.In(name, err))
			}
		case isPackageName(name):
			names = append(names, name)
		}
	}
	if len(names) > maxPackages {
		return nil, fault.New(fault.ErrUnsupported, "Open fewer at a time.",
			"the folder holds %d packages, and the limit is %d", len(names), maxPackages)
	}
	slices.SortFunc(names, compareFiles)
	sources := groupOverflow(folder, names)
	var used budget
	err = readSources(ctx, folder, sources, options, &used)
	if err == nil {
		err = g.spares.read(ctx, options, &used)
	}
	if err == nil {
		g.catalog, err = newCatalog(ctx, g.keepReadable(sources))
	}
	sources = slices.Concat(sources, g.spares.packages)
	if err != nil {
		closeUnshared(sources, options.Reuse.sourceList())
		return nil, err
	}
	closeUnshared(options.Reuse.sourceList(), sources)
	g.apply(nil)
	g.Scheme = g.detectScheme()
	return g, nil
}

func readDefinition(folder fs.FS, name string) (*packagedef.Definition, error) {
	data, err := filetree.ReadAll(folder, name, maxDefinitionSize)
	if err != nil {
		return nil, err
	}
	return packagedef.Parse(data)
}

// source is a package file, with the overflow files that continue its bytes.
type source struct {
	names  []string
	stamps []stamp
	files  []io.Closer
	size   int64
	reader *rpkg.Reader
	err    error
	// added is true of one that [Game.WithPackage] brought, which is no file on disk.
	added bool
	// forwardOnly becomes [Package.ForwardOnly].
	forwardOnly bool
}

type stamp struct{ size, modified int64 }

// groupOverflow joins each overflow file that has no signature to the file before it.
func groupOverflow(folder fs.FS, names []string) []*source {
	var sources []*source
	var previous Name
	for _, file := range names {
		name, known := ParseName(file)
		if known && name.Role == Overflow && previous.Partition == name.Partition && !hasSignature(folder, file) {
			last := sources[len(sources)-1]
			last.names = append(last.names, file)
		} else {
			sources = append(sources, &source{names: []string{file}})
		}
		previous = name
	}
	return sources
}

func hasSignature(folder fs.FS, name string) bool {
	head, err := filetree.Head(folder, name, 4)
	return err != nil || rpkg.Sniff(head)
}

func readSources(ctx context.Context, folder fs.FS, sources []*source, options Options, used *budget) error {
	reusable := map[string]*source{}
	for _, s := range options.Reuse.sourceList() {
		if s.err == nil && !slices.ContainsFunc(s.names, func(name string) bool { return options.Changed[name] }) {
			reusable[s.names[0]] = s
		}
	}
	err := parallel.Each(ctx, len(sources), options.Progress, func(i int) error {
		s := sources[i]
		hasTimes := s.stat(folder)
		old := reusable[s.names[0]]
		unchanged := hasTimes && old != nil && slices.Equal(old.stamps, s.stamps)
		if unchanged && used.spend(old.reader) == nil {
			sources[i] = old
		} else {
			s.read(folder, used, usualTableBytes)
		}
		return nil
	})
	// Packages with unusually large tables are read last, so that they cannot use up the budget before the ordinary
	// ones.
	for _, s := range sources {
		if err == nil && errors.Is(s.err, errTablesTooLarge) {
			s.read(folder, used, maxTableBytes)
			err = ctx.Err()
		}
	}
	return err
}

// stat records the size and time of each file. It reports false if a time is unknown, because a change to the file
// could then go unnoticed.
func (s *source) stat(folder fs.FS) bool {
	for _, name := range s.names {
		info, err := fs.Stat(folder, name)
		if err != nil || info.ModTime().IsZero() {
			return false
		}
		s.stamps = append(s.stamps, stamp{info.Size(), info.ModTime().UnixNano()})
	}
	return true
}

func (s *source) read(folder fs.FS, used *budget, mostTableBytes int64) {
	whole, err := s.open(folder)
	if err == nil {
		s.reader, err = used.read(whole, s.size, mostTableBytes)
	}
	s.err = err
	if err != nil {
		_ = closeAll(s.files)
		s.files = nil
		s.size = 0
	}
}

func (s *source) open(folder fs.FS) (whole joined, err error) {
	for _, name := range s.names {
		file, size, err := filetree.OpenAt(folder, name)
		if err != nil {
			return nil, fault.In(name, err)
		}
		s.files = append(s.files, file)
		s.size += size
		s.forwardOnly = s.forwardOnly || zipfs.IsDeflated(file)
		whole = append(whole, io.NewSectionReader(file, 0, size))
	}
	return whole, nil
}

func (g *Game) keepReadable(sources []*source) []*source {
	var readable []*source
	for _, s := range sources {
		if s.err != nil {
			g.Problems = append(g.Problems, fault.In(s.names[0], s.err))
		} else {
			readable = append(readable, s)
		}
	}
	return readable
}

func (g *Game) sourceList() []*source {
	if g == nil {
		return nil
	}
	unmounted := slices.DeleteFunc(slices.Clone(g.spares.packages), func(s *source) bool {
		return slices.Contains(g.sources, s)
	})
	return slices.Concat(g.sources, unmounted)
}

func closeUnshared(sources, others []*source) {
	for _, s := range sources {
		if !slices.Contains(others, s) {
			_ = closeAll(s.files)
		}
	}
}

// joined reads several files as one.
type joined []*io.SectionReader

func (j joined) ReadAt(p []byte, at int64) (int, error) {
	total := 0
	for _, piece := range j {
		if at < piece.Size() && total < len(p) {
			want := int(min(int64(len(p)-total), piece.Size()-at))
			n, err := piece.ReadAt(p[total:total+want], at)
			total += n
			if n < want {
				return total, err
			}
		}
		at = max(0, at-piece.Size())
	}
	if total < len(p) {
		return total, io.EOF
	}
	return total, nil
}
