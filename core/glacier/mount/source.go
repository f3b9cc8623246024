package mount

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/base/parallel"
	"github.com/packice/packice/core/internal/base/zipfs"
)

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
