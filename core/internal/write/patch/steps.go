package patch

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/format/mismatch"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/query/hashing"
)

// Pick is a copy in the game. Stamp tells whether its package is still the file that it was picked from.
type Pick struct {
	game.Choice
	Stamp string `json:"stamp"`
}

// PickOf picks a copy.
func PickOf(g *game.Game, c mount.Copy) Pick {
	p, _ := g.Glacier.Locate(c)
	return Pick{g.ChoiceOf(int(c), ""), stampOf(g.FileOf(p))}
}

func stampOf(file intake.File) string { return fmt.Sprint(file.Size, "/", file.ModTime.UnixMilli()) }

// AddCopies takes copies from the game, as they are stored.
func AddCopies(picks []Pick) Step {
	return stepOf(func(c *contents) error {
		for _, pick := range picks {
			c.addCopy(pick)
		}
		return nil
	})
}

func (c *contents) addCopy(pick Pick) {
	choice := pick.Choice
	if c.game == nil {
		c.Warnings = append(c.Warnings, choice.Name+" is left out until "+choice.Source+" is open again.")
		return
	}
	chosen, err := c.game.Find(choice)
	if err != nil || !chosen.HasCopy() {
		c.Warnings = append(c.Warnings, choice.Name+" is left out: "+choice.Source+" is closed, or no longer holds it.")
		return
	}
	p, i := c.game.Glacier.Locate(chosen.Copy())
	if stampOf(c.game.FileOf(p)) != pick.Stamp {
		c.Warnings = append(c.Warnings,
			choice.Name+" now comes from another "+p.File+" than the one that it was picked from, and may differ.")
	}
	e := p.Entry(i)
	c.put(unpacked.Resource{Entry: e, Compress: e.Compressed(), Stored: p.Reader, File: p.File}, "copied from "+p.File)
	c.home[e.ID] = p.Partition
	delete(c.heads, e.ID)
}

// Rewrite takes a copy from the game, with other bytes.
func Rewrite(original mount.Copy, data []byte) Step {
	return stepOf(func(c *contents) error {
		p, i := c.game.Glacier.Locate(original)
		open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
		c.put(unpacked.Resource{Entry: p.Entry(i), File: p.File}.Replaced(uint32(len(data)), open),
			"rewritten from "+p.File)
		return nil
	})
}

// Strongest keeps one of each resource's copies, since a package holds one: the copy
// that wins from a point of view, or else one that loads. Of winners it is the first, and of others the last.
func Strongest(g *mount.Game, copies []mount.Copy, from *mount.Partition) []mount.Copy {
	strength := func(c mount.Copy) int {
		return slices.Index([]mount.State{mount.Deleted, mount.Overridden, mount.Wins}, g.State(c, from))
	}
	var kept []mount.Copy
	places := map[rrid.ID]int{}
	for _, c := range copies {
		switch at, met := places[g.ID(c)]; {
		case !met:
			places[g.ID(c)] = len(kept)
			kept = append(kept, c)
		case strength(c) >= strength(kept[at]) && g.State(kept[at], from) != mount.Wins:
			kept[at] = c
		}
	}
	return kept
}

// Replace gives a resource of the draft the bytes of a file.
func Replace(id rrid.ID, file filetree.File) Step {
	open := func() (io.ReadCloser, error) {
		data, err := file.Open()
		return io.NopCloser(io.NewSectionReader(data, 0, file.Size)), err
	}
	head := mismatch.RememberHead(open)
	return stepOf(func(c *contents) error {
		if file.Size > math.MaxUint32 {
			return fault.In(file.Path,
				fault.New(fault.ErrUnsupported, "Choose a smaller file.", "a resource must be under 4 GiB"))
		}
		if at, held := c.place[id]; held {
			c.put(c.Resources[at].Replaced(uint32(file.Size), open), "replaced by "+file.Path)
			c.heads[id] = head
		}
		return nil
	})
}

// SetReferences gives a resource of the draft the references in a text, as [FormatReferences] writes them.
func SetReferences(id rrid.ID, text string) Step {
	return stepOf(func(c *contents) error {
		at, held := c.place[id]
		if !held {
			return nil
		}
		form := c.Resources[at].References.Form()
		list, err := parseReferences(c.game, text, form)
		c.Resources[at].References = rpkg.NewReferences(form, list...)
		return err
	})
}

// Delete puts an ID on the deletion list.
func Delete(id rrid.ID) Step {
	return stepOf(func(c *contents) error {
		c.delete(id)
		return nil
	})
}

// Undelete takes an ID off the deletion list. A resource of that ID stays.
func Undelete(id rrid.ID) Step {
	return stepOf(func(c *contents) error {
		c.Header.Deletions = slices.DeleteFunc(c.Header.Deletions, func(deleted rrid.ID) bool { return deleted == id })
		return nil
	})
}

// Remove takes a resource out of the draft. A deletion of its ID stays.
func Remove(id rrid.ID) Step {
	return stepOf(func(c *contents) error {
		c.remove(func(held rrid.ID) bool { return held == id })
		return nil
	})
}

// Identify reads an RRID, or hashes a Resource ID as the game does or, with nil, as it is typed.
func Identify(g *game.Game, typed string) (rrid.ID, error) {
	var scheme *rrid.Scheme
	if g != nil {
		scheme = &g.Glacier.Scheme
	}
	if id, ok := hashing.ParseID(typed, scheme); ok {
		return id, nil
	}
	h := hashing.Hash(typed, scheme)
	if !h.WellFormed {
		return 0, fault.New(fault.ErrUsage, "Give 16 hex digits, or a path such as [assembly:/a.prim].pc_prim.",
			"%q is neither an RRID nor a Resource ID: %s", typed, h.Mistake.Cause)
	}
	return h.ID, nil
}
