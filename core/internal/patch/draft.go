// Package patch builds packages: a draft of steps, its check against a game, and the file to write.
package patch

import (
	"context"
	"io"
	"io/fs"
	"math"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/hashing"
)

// Draft is a package in the making: steps, in the order that they were taken.
// It holds no game, so it outlasts one being opened again.
type Draft []Step

// Step is one change to a draft.
type Step func(*contents) error

// contents is what a draft's steps come to.
type contents struct {
	unpacked.Package
	// game is nil if none is open.
	game *game.Game
	// origin says where each resource's bytes come from.
	origin map[rrid.ID]string
	place  map[rrid.ID]int
}

func (d Draft) contents(g *game.Game) (*contents, error) {
	c := &contents{game: g, origin: map[rrid.ID]string{}, place: map[rrid.ID]int{}}
	return c, Together(d...)(c)
}

func (c *contents) put(r unpacked.Resource, origin string) {
	c.origin[r.ID] = origin
	if at, held := c.place[r.ID]; held {
		c.Resources[at] = r
		return
	}
	c.place[r.ID] = len(c.Resources)
	c.Resources = append(c.Resources, r)
}

// Together makes one step of several.
func Together(steps ...Step) Step {
	return func(c *contents) error {
		for _, step := range steps {
			if err := step(c); err != nil {
				return err
			}
		}
		return nil
	}
}

// ErrNoResources refuses a folder with nothing to build from.
var ErrNoResources = fault.New(fault.ErrUsage, "Name each file by its RRID and type, such as 0056778EFC29F027.GFXI, as extracting does.", "it holds no resources")

// AddFolder reads a folder of extracted resources, once. The first with a <package>.meta gives the header.
func AddFolder(ctx context.Context, files fs.FS) (Step, error) {
	folder, err := unpacked.Read(ctx, files)
	if err != nil {
		return nil, err
	}
	if len(folder.Resources) == 0 && !folder.Described() {
		return nil, ErrNoResources
	}
	return func(c *contents) error {
		if folder.Described() && !c.Described() {
			described := *folder
			described.Resources = c.Resources
			described.Warnings = c.Warnings
			described.Header.Deletions = c.Header.Deletions
			c.Package = described
		}
		c.Header.Deletions = append(c.Header.Deletions, folder.Header.Deletions...)
		c.Warnings = append(c.Warnings, folder.Warnings...)
		for _, r := range folder.Resources {
			c.put(r, r.File)
		}
		return nil
	}, nil
}

// AddCopies takes copies from the game, as they are stored.
func AddCopies(choices []game.Choice) Step {
	return func(c *contents) error {
		for _, choice := range choices {
			c.addCopy(choice)
		}
		return nil
	}
}

func (c *contents) addCopy(choice game.Choice) {
	if c.game != nil {
		if chosen, err := c.game.Find(choice); err == nil && chosen.HasCopy() {
			p, i := c.game.Glacier.Locate(chosen.Copy())
			e := p.Entry(i)
			c.put(unpacked.Resource{Entry: e, Compress: e.Compressed(), Stored: p.Reader, File: p.File}, "copied from "+p.File)
			return
		}
	}
	c.Warnings = append(c.Warnings, choice.Name+" is left out: "+choice.Source+" no longer holds it.")
}

// Replace gives a resource of the draft the bytes of a file.
func Replace(id rrid.ID, file filetree.File) Step {
	return func(c *contents) error {
		if file.Size > math.MaxUint32 {
			return fault.In(file.Path, fault.New(fault.ErrUnsupported, "Choose a smaller file.", "a resource must be under 4 GiB"))
		}
		open := func() (io.ReadCloser, error) {
			data, err := file.Open()
			return io.NopCloser(io.NewSectionReader(data, 0, file.Size)), err
		}
		if at, held := c.place[id]; held {
			c.put(c.Resources[at].Replaced(uint32(file.Size), open), "replaced by "+file.Path)
		}
		return nil
	}
}

// SetReferences gives a resource of the draft the references in a text, as [FormatReferences] writes them.
func SetReferences(id rrid.ID, text string) Step {
	return func(c *contents) error {
		at, held := c.place[id]
		if !held {
			return nil
		}
		form := c.Resources[at].References.Form()
		list, err := parseReferences(c.game, text, form)
		c.Resources[at].References = rpkg.NewReferences(form, list...)
		return err
	}
}

// Delete puts an ID on the deletion list.
func Delete(id rrid.ID) Step {
	return func(c *contents) error {
		if !slices.Contains(c.Header.Deletions, id) {
			c.Header.Deletions = append(c.Header.Deletions, id)
		}
		return nil
	}
}

// Remove takes a resource out of the draft, and off its deletion list.
func Remove(id rrid.ID) Step {
	return func(c *contents) error {
		c.Header.Deletions = slices.DeleteFunc(c.Header.Deletions, func(deleted rrid.ID) bool { return deleted == id })
		c.Resources = slices.DeleteFunc(c.Resources, func(r unpacked.Resource) bool { return r.ID == id })
		clear(c.place)
		for at, r := range c.Resources {
			c.place[r.ID] = at
		}
		return nil
	}
}

// Identify reads an RRID, or hashes a Resource ID as the game does or, with nil, as it is typed.
func Identify(g *game.Game, typed string) (rrid.ID, error) {
	if id, ok := rrid.Parse(typed); ok {
		return id, nil
	}
	var scheme *rrid.Scheme
	if g != nil {
		scheme = &g.Glacier.Scheme
	}
	h := hashing.Hash(typed, scheme)
	if !h.WellFormed {
		return 0, fault.New(fault.ErrUsage, "Give 16 hex digits, or a path such as [assembly:/a.prim].pc_prim.", "%q is neither an RRID nor a Resource ID: %s", typed, h.Mistake.Cause)
	}
	return h.ID, nil
}
