package explorer

import (
	"context"
	"fmt"
	"strings"

	"github.com/packice/packice/core/words"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/workspace"
)

// DetailRequest names a row by its handle or, with none, a resource by RRID or C4 name.
type DetailRequest struct {
	Handle *int   `json:"handle"`
	Name   string `json:"name"`
	From   string `json:"from"`
}

// Subject is a resource and a viewpoint.
type Subject struct {
	Name string `json:"name"`
	From string `json:"from"`
}

// Detail is all that is shown of one resource.
type Detail struct {
	Resolution workspace.Resolution `json:"resolution"`
	// Handle is the copy that Facts and Uses describe. It is nil when there is none.
	Handle *int `json:"handle"`
	// Handles has the row of each link of the chain, or nil for one with no copy.
	Handles []*int `json:"handles"`
	Facts   []Fact `json:"facts"`
	// Uses is nil for C4, whose packs record no references.
	Uses *References `json:"uses"`
}

// Fact is a labelled value.
type Fact struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// Detail explains a resource.
func (s *Session) Detail(_ context.Context, request DetailRequest) (Detail, error) {
	if err := s.needOpen(); err != nil {
		return Detail{}, err
	}
	name, t := request.Name, s.table
	if request.Handle != nil {
		if err := s.needRow(*request.Handle); err != nil {
			return Detail{}, err
		}
		if name, _ = t.name(*request.Handle); t.id != nil {
			name = t.id(*request.Handle).String()
		}
	}
	resolution, err := s.open.Resolve(name, request.From)
	if err != nil {
		return Detail{}, err
	}
	d := Detail{Resolution: resolution, Handle: request.Handle, Handles: []*int{}, Facts: []Fact{}}
	if s.open.C4 != nil {
		s.describeC4(&d)
		return d, nil
	}
	from, err := s.open.Viewpoint(request.From)
	s.describeGlacier(&d, s.open.Glacier.ParseID(name), from)
	return d, err
}

func (s *Session) needRow(handle int) error {
	if s.open == nil || handle < 0 || handle >= s.table.count {
		return fault.New(fault.ErrUsage, "Choose it again.", "that row is no longer open")
	}
	return nil
}

func (s *Session) describeC4(d *Detail) {
	copies := s.open.C4.Copies
	for row, c := range copies {
		if c.Wins && c.Path() == d.Resolution.Name {
			for i := range d.Resolution.Chain {
				d.Handles = append(d.Handles, new(row+i))
			}
		}
	}
	if d.Handle == nil && len(d.Handles) > 0 {
		d.Handle = d.Handles[0]
	}
	if d.Handle != nil {
		c := copies[*d.Handle]
		d.Facts = []Fact{{"Source", c.Source.Name}, {"Name", c.Name}, {"Type", c.Type}, {"Size", words.Count(c.Size, "byte")}}
	}
}

func (s *Session) describeGlacier(d *Detail, id rrid.ID, from *mount.Partition) {
	g := s.open.Glacier
	if s.table.rootsOnly {
		d.Handle = nil
	}
	for _, link := range g.Resolve(id, from) {
		var handle *int
		if link.HasCopy {
			handle = new(int(link.Copy))
		}
		d.Handles = append(d.Handles, handle)
	}
	if winner, ok := g.Winner(id, from); ok && d.Handle == nil {
		d.Handle = new(int(winner))
	}
	for i := 0; d.Handle == nil && i < len(d.Handles); i++ {
		d.Handle = d.Handles[i]
	}
	if d.Handle != nil {
		p, i := g.Locate(mount.Copy(*d.Handle))
		d.Facts = entryFacts(p, p.Entry(i))
		d.Uses = s.uses(p, i, from)
	}
	if d.Resolution.Path != "" {
		if p, root := g.Level(d.Resolution.Path); p != nil {
			d.Facts = append(d.Facts, Fact{"Root of", fmt.Sprintf("%s, line %d", p, root.Line)})
		}
	}
}

func entryFacts(p *mount.Package, e rpkg.Entry) []Fact {
	storage := []string{"raw"}
	if e.Compressed() {
		storage[0] = "LZ4, " + words.Count(e.CompressedSize, "byte")
	}
	if e.Scrambled {
		storage = append(storage, "scrambled")
	}
	kind := "base"
	if p.Patch {
		kind = "patch"
	}
	return []Fact{
		{"Package", p.File},
		{"Format", fmt.Sprintf("version %d %s, %s layout", p.Version, kind, p.Layout)},
		{"Type", e.Type.String()},
		{"Size", words.Count(e.Size, "byte")},
		{"Stored", strings.Join(storage, ", ")},
		{"Offset", words.Number(e.Offset)},
	}
}
