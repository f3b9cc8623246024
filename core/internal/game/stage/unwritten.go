package stage

import (
	"bytes"
	"io"
	"sort"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/unpacked"
)

// unwritten opens the package as a file whose data is fetched only if it is read, so
// that a build of any size can be mounted and checked before it is written.
func (p *Package) unwritten() (*rpkg.Reader, error) {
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
	return rpkg.NewReader(&unwrittenFile{p.Header.AppendTables(nil, entries), entries, p.Resources}, end)
}

type unwrittenFile struct {
	tables    []byte
	entries   []rpkg.Entry
	resources []unpacked.Resource
}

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
		err = readResource(u.resources[i], piece, skip)
		done += len(piece)
	}
	return done, err
}

func readResource(r unpacked.Resource, p []byte, skip int64) error {
	if r.Stored != nil {
		_, err := io.ReadFull(io.NewSectionReader(r.Stored.OpenRaw(r.Entry), skip, int64(len(p))), p)
		return err
	}
	source, err := r.Open()
	if err != nil {
		return err
	}
	defer source.Close()
	if _, err = io.CopyN(io.Discard, source, skip); err == nil {
		_, err = io.ReadFull(source, p)
	}
	return err
}
