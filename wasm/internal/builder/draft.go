// Package builder is the use cases of the page's Build tab. The page keeps the
// draft and sends it with each call, so it outlives a worker and a reopening.
package builder

import (
	"context"
	"io"
	"math"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/workspace"
	"github.com/packice/packice/wasm/internal/explorer"
	"github.com/packice/packice/wasm/internal/host"
)

// Builder serves one page.
type Builder struct {
	host    host.Host
	session *explorer.Session
	// folders keeps each dropped folder's side files read, by its first file's handle.
	folders map[int]*unpacked.Package
}

// New returns a builder that works against whatever the session has open.
func New(h host.Host, session *explorer.Session) *Builder {
	return &Builder{host: h, session: session, folders: map[int]*unpacked.Package{}}
}

// PackageDraft is a package in the making: steps in the order that the user took them, and the choices of form.
type PackageDraft struct {
	Steps []DraftStep `json:"steps"`
	// Partition, Number, Version and Layout are suggested when they are left empty.
	Partition string `json:"partition"`
	Number    int    `json:"number"`
	Base      bool   `json:"base"`
	Version   int    `json:"version"`
	Layout    string `json:"layout"`
}

// DraftStep is one act. Kind is folder, pick, replace, references, delete or remove.
type DraftStep struct {
	Kind string `json:"kind"`
	// Files is the folder's files, or the one that replaces a resource's bytes.
	Files []host.File `json:"files,omitempty"`
	// Picks are copies in the open game.
	Picks []explorer.PickedCopy `json:"picks,omitempty"`
	// ID is the resource that the other kinds act on, as it was typed.
	ID string `json:"id,omitempty"`
	// Text is the references, one a line.
	Text string `json:"text,omitempty"`
}

// contents is what a draft's steps come to.
type contents struct {
	unpacked.Package
	// origin says where each resource's bytes come from.
	origin map[rrid.ID]string
	place  map[rrid.ID]int
}

func (c *contents) put(r unpacked.Resource, origin string) {
	if at, held := c.place[r.ID]; held {
		c.Resources[at] = r
	} else {
		c.place[r.ID], c.Resources = len(c.Resources), append(c.Resources, r)
	}
	c.origin[r.ID] = origin
}

func (c *contents) remove(id rrid.ID) {
	c.Resources = slices.DeleteFunc(c.Resources, func(r unpacked.Resource) bool { return r.ID == id })
	c.Header.Deletions = slices.DeleteFunc(c.Header.Deletions, func(deleted rrid.ID) bool { return deleted == id })
	clear(c.place)
	for at, r := range c.Resources {
		c.place[r.ID] = at
	}
}

func (b *Builder) replay(ctx context.Context, steps []DraftStep) (*contents, error) {
	c := &contents{origin: map[rrid.ID]string{}, place: map[rrid.ID]int{}}
	for _, step := range steps {
		var err error
		switch step.Kind {
		case "folder":
			err = b.addFolder(ctx, c, step.Files)
		case "pick":
			b.addPicks(c, step.Picks)
		default:
			err = b.change(c, step)
		}
		if err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (b *Builder) addFolder(ctx context.Context, c *contents, files []host.File) error {
	if len(files) == 0 {
		return nil
	}
	folder := b.folders[files[0].Handle]
	if folder == nil {
		tree := make([]filetree.File, len(files))
		for i, f := range files {
			tree[i] = f.At(b.host, f.Path)
		}
		var err error
		if folder, err = unpacked.Read(ctx, filetree.New(tree...)); err != nil {
			return err
		}
		if len(folder.Resources)+len(folder.Header.Deletions) == 0 {
			return fault.New(fault.ErrUsage, "Name each file by its RRID and type, such as 0056778EFC29F027.GFXI.", "the folder holds no resources")
		}
		b.folders[files[0].Handle] = folder
	}
	if c.Header.Version == 0 {
		c.Header.Version, c.Header.Layout = folder.Header.Version, folder.Header.Layout
	}
	c.Header.Deletions, c.Warnings = append(c.Header.Deletions, folder.Header.Deletions...), append(c.Warnings, folder.Warnings...)
	for _, r := range folder.Resources {
		c.put(r, r.File)
	}
	return nil
}

func (b *Builder) addPicks(c *contents, picks []explorer.PickedCopy) {
	w := b.session.Game()
	if w == nil {
		return
	}
	for _, pick := range picks {
		found := false
		for copied := range w.Glacier.Copies(pick.ID) {
			if p, i := w.Glacier.Locate(copied); p.OnDisk == pick.Source && !found {
				c.put(unpacked.Resource{Entry: p.Entry(i), Compress: p.Entry(i).Compressed(), Stored: p.Reader, File: p.File}, "copied from "+p.File)
				found = true
			}
		}
		if !found {
			c.Warnings = append(c.Warnings, pick.ID.String()+" is left out: "+pick.Source+" no longer holds it.")
		}
	}
}

func (b *Builder) change(c *contents, step DraftStep) error {
	id, err := b.identify(step.ID)
	if err != nil {
		return err
	}
	at, held := c.place[id]
	switch {
	case step.Kind == "remove":
		c.remove(id)
	case step.Kind == "delete":
		c.remove(id)
		c.Header.Deletions = append(c.Header.Deletions, id)
	case !held:
	case step.Kind == "references":
		c.Resources[at].References, err = b.parseReferences(step.Text, c.Resources[at].References.Form())
	case len(step.Files) == 1:
		f := step.Files[0]
		if f.Size > math.MaxUint32 {
			return fault.In(f.Path, fault.New(fault.ErrUnsupported, "Choose a smaller file.", "a resource must be under 4 GiB"))
		}
		open := func() (io.ReadCloser, error) { return filetree.New(f.At(b.host, "file")).Open("file") }
		c.put(c.Resources[at].Replaced(uint32(f.Size), open), "replaced by "+f.Path)
	}
	return err
}

// identify reads an RRID, or hashes a Resource ID as the open game does, or else as it is typed.
func (b *Builder) identify(typed string) (rrid.ID, error) {
	if id, ok := rrid.Parse(typed); ok {
		return id, nil
	}
	var scheme *rrid.Scheme
	if w := b.session.Game(); w != nil {
		scheme = &w.Glacier.Scheme
	}
	h := workspace.Hash(typed, scheme)
	if !h.WellFormed {
		return 0, fault.New(fault.ErrUsage, "Give 16 hex digits, or a path such as [assembly:/a.prim].pc_prim.", "%q is neither an RRID nor a Resource ID: %s", typed, h.Mistake.Cause)
	}
	return h.ID, nil
}
