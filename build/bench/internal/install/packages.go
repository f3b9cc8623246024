package install

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// referenceCounts average four.
var referenceCounts = []int{0, 1, 2, 5, 12}

// A packageFile is one package to be written. Its references all lead to reachable resources.
type packageFile struct {
	name      mount.Name
	resources []resource
	deletions []rrid.ID
	reachable []rrid.ID
}

// write stores the tables, leaves a hole where the data would be, and returns the tables' length.
func (p packageFile) write(folder string, random *rand.Rand) (int64, error) {
	header := rpkg.Header{
		Version: 2, Layout: rpkg.Classic, Chunk: uint8(p.name.Chunk()),
		Patch: p.name.Role == mount.Patch, PatchNumber: uint8(p.name.Number), Deletions: p.deletions,
	}
	entries := p.entries(random)
	// The offsets depend on the tables' length, which does not depend on them.
	tables := header.AppendTables(nil, entries)
	end := int64(len(tables))
	for i := range entries {
		entries[i].Offset = end
		end += entries[i].StoredSize()
	}
	tables = header.AppendTables(tables[:0], entries)

	file, err := os.Create(filepath.Join(folder, p.name.String()))
	if err != nil {
		return 0, err
	}
	_, err = file.Write(tables)
	return int64(len(tables)), errors.Join(err, file.Truncate(end), file.Close())
}

func (p packageFile) entries(random *rand.Rand) []rpkg.Entry {
	entries := make([]rpkg.Entry, len(p.resources))
	for i, r := range p.resources {
		references := make([]rpkg.Reference, pick(random, referenceCounts))
		for j := range references {
			references[j] = rpkg.Reference{ID: pick(random, p.reachable), Flag: rpkg.FlagsFirst.Flag(rpkg.Install)}
		}
		size := 100 + random.Uint32N(93_000)
		entries[i] = rpkg.Entry{
			ID: r.id, Type: r.kind, Size: size, SystemMemory: size, VideoMemory: rpkg.NoMemory,
			References: rpkg.NewReferences(rpkg.FlagsFirst, references...),
		}
	}
	return entries
}
