package patch

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/game"
)

// Form is what kind of package a draft becomes. What is left empty is suggested.
type Form struct {
	// File names the package. Without it, the name is made of the next three.
	File      string `json:"-"`
	Partition string `json:"partition"`
	Number    int    `json:"number"`
	Base      bool   `json:"base"`
	Version   int    `json:"version"`
	Layout    string `json:"layout"`
}

// Package is a draft that is ready to be checked and written.
type Package struct {
	unpacked.Package
	// Form has every choice made.
	Form Form
	// Suggestion says why a partition suits it.
	Suggestion string
	// Origins says where each resource's bytes come from.
	Origins map[rrid.ID]string

	game  *game.Game
	heads heads
	// numbered is true if the user chose the number, or it has none.
	numbered bool
}

// Package takes the steps, and makes the choices that form leaves open. g may be nil.
func (d Draft) Package(g *game.Game, form Form) (*Package, error) {
	c, err := d.contents(g)
	if err != nil {
		return nil, err
	}
	return c.pack(form)
}

func (c *contents) pack(form Form) (*Package, error) {
	g := c.game
	p := &Package{
		Package: c.Package, Form: form, Origins: c.origin, game: g, heads: c.heads,
		numbered: form.Number != 0 || form.Base || form.File != "",
	}
	if err := p.chooseFormat(); err != nil {
		return nil, err
	}
	if form.File != "" {
		p.useName()
	} else if err := p.chooseName(c); err != nil {
		return nil, err
	}
	p.Form.Version = p.Header.Version
	p.Form.Layout = string(p.Header.Layout)
	if g != nil {
		if partition := g.Glacier.Partition(p.Form.Partition); partition != nil {
			p.Header.Addon = partition.Addon
		}
	}
	return p, nil
}

// Empty reports whether the package would neither add nor delete anything.
func (p *Package) Empty() bool { return len(p.Resources)+len(p.Header.Deletions) == 0 }

func (p *Package) chooseFormat() error {
	h := &p.Header
	if p.game != nil && len(p.game.Glacier.Packages) > 0 {
		h.Version = p.game.Glacier.Packages[0].Version
	}
	switch layout := rpkg.Layout(p.Form.Layout); layout {
	case "":
	case rpkg.Alpha:
		h.Layout = layout
		h.Version = 1
	case rpkg.Classic, rpkg.FirstLight:
		h.Layout = layout
	default:
		return fault.New(fault.ErrUsage, "Choose classic, first-light or alpha.",
			"there is no layout called %q", layout)
	}
	h.Version = cmp.Or(p.Form.Version, h.Version)
	return nil
}

// useName lets a <package>.meta decide between patch and base, as the name may be any.
func (p *Package) useName() {
	p.NameAs(p.Form.File)
	name, known := mount.ParseName(p.Form.File)
	p.Form.Partition = name.Partition
	p.Form.Number = name.Number
	p.Form.Base = !p.Header.Patch
	if known && p.Header.Patch != (name.Role == mount.Patch) {
		kind := map[bool]string{true: "patch", false: "base"}
		p.Warnings = append(p.Warnings, fmt.Sprintf("%s is named as a %s, "+
			"but the folder's <package>.meta makes it a %s. Delete that file to let the name decide.",
			p.Form.File, kind[!p.Header.Patch], kind[p.Header.Patch]))
	}
}

func (p *Package) chooseName(c *contents) error {
	form := &p.Form
	form.Partition = strings.ToLower(strings.TrimSpace(form.Partition))
	if g := p.game; g != nil {
		best, why := suggestPartition(g.Glacier, c)
		p.Suggestion = why
		if form.Partition != "" {
			best = g.Glacier.Partition(form.Partition)
		}
		if best != nil {
			form.Partition = best.ID
		}
		form.Number = cmp.Or(form.Number, nextFreeNumber(g, form.Partition))
	}
	form.Partition = cmp.Or(form.Partition, "chunk0")
	form.Number = cmp.Or(form.Number, game.UsualFirstMod)
	name := mount.Name{Partition: form.Partition, Role: mount.Patch, Number: form.Number}
	if form.Base {
		name = mount.Name{Partition: form.Partition}
	}
	form.File = name.String()
	if _, known := mount.ParseName(form.File); !known {
		return fault.New(fault.ErrUsage, "Give a partition such as chunk0 or dlc2, and a patch number from 1.",
			"the game would never ask for a file of this partition and number")
	}
	p.NameAs(form.File)
	p.Header.Patch = !form.Base
	if form.Base && len(p.Header.Deletions) > 0 {
		p.Warnings = append(p.Warnings, "A base cannot delete resources. Make it a patch, or remove the deletions.")
	}
	return nil
}
