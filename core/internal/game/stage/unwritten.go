package stage

import (
	"bytes"
	"io"
	"sort"
	"sync/atomic"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/unpacked"
)

// Unwritten opens a package as a file whose data is fetched only if it is read, so that a build of any size can be
// mounted and checked before it is written. It is safe for concurrent use.
func Unwritten(p unpacked.Package) (*rpkg.Reader, error) {
	entries := make([]rpkg.Entry, len(p.Resources))
	for i, r := range p.Resources {
		entries[i] = r.Entry
		if r.Stored == nil {
			entries[i].SetSizeWord(0)
		}
	}
	end := int64(len(p.Header.AppendTables(nil, entries)))
	for i := range entries {
		entries[i].Offset = end
		end += entries[i].StoredSize()
	}
	return rpkg.NewReader(
		&unwrittenFile{tables: p.Header.AppendTables(nil, entries), entries: entries, resources: p.Resources}, end)
}

type unwrittenFile struct {
	tables    []byte
	entries   []rpkg.Entry
	resources []unpacked.Resource
	// paused is a resource that was read in part, or nil. A file in a ZIP can only be read from its start, so a large
	// one that is read piece by piece is kept open.
	paused atomic.Pointer[pausedRead]
}

type pausedRead struct {
	io.ReadCloser
	resource int
	at       int64
}

// leastPaused is the smallest read that leaves a resource open. A shorter one is probably only a look at its start.
const leastPaused = 256 << 10

func (u *unwrittenFile) ReadAt(p []byte, offset int64) (done int, err error) {
	done, _ = bytes.NewReader(u.tables).ReadAt(p, offset)
	for done < len(p) && err == nil {
		at := offset + int64(done)
		i := sort.Search(len(u.entries), func(i int) bool { return u.entries[i].Offset+u.entries[i].StoredSize() > at })
		if i == len(u.entries) {
			return done, io.EOF
		}
		skip := at - u.entries[i].Offset
		piece := p[done:][:min(int64(len(p)-done), u.entries[i].StoredSize()-skip)]
		err = u.readResource(i, piece, skip)
		done += len(piece)
	}
	return done, err
}

func (u *unwrittenFile) readResource(i int, p []byte, skip int64) (err error) {
	r := u.resources[i]
	if r.Stored != nil {
		_, err := io.ReadFull(io.NewSectionReader(r.Stored.OpenRaw(r.Entry), skip, int64(len(p))), p)
		return err
	}
	source := u.paused.Swap(nil)
	if source == nil || source.resource != i || source.at > skip {
		source.close()
		source = &pausedRead{resource: i}
		source.ReadCloser, err = r.Open()
		if err != nil {
			return err
		}
	}
	if _, err = io.CopyN(io.Discard, source, skip-source.at); err == nil {
		_, err = io.ReadFull(source, p)
	}
	source.at = skip + int64(len(p))
	if err == nil && len(p) >= leastPaused && source.at < int64(r.Size) {
		source = u.paused.Swap(source)
	}
	source.close()
	return err
}

func (p *pausedRead) close() {
	if p != nil {
		_ = p.Close() // It was only read, so nothing is lost.
	}
}
