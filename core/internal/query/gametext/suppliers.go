package gametext

import (
	"cmp"
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/format/text"
)

// Suppliers tells which mod a string comes from.
type Suppliers struct {
	text *Text
	// mods names each package that is a mod. deployed has those that the framework wrote.
	mods     map[*mount.Package]string
	deployed map[*mount.Package]bool
	// edits are those of the framework's mods, in load order.
	edits map[rrid.ID][]modEdit
}

type modEdit struct {
	mod string
	smf.Edit
}

// Suppliers looks at the game's mods as they now are.
func (t *Text) Suppliers() Suppliers {
	g := t.Game
	s := Suppliers{t, map[*mount.Package]string{}, map[*mount.Package]bool{}, map[rrid.ID][]modEdit{}}
	titles := map[string]string{}
	for _, mod := range g.Mods() {
		for _, file := range mod.Packages {
			titles[file.Path] = mod.Name
		}
	}
	for _, p := range g.Glacier.Packages {
		s.mods[p] = titles[p.OnDisk]
		s.deployed[p] = g.HasFramework() && g.IsDeployed(p)
	}
	for _, mod := range g.Framework {
		for _, edit := range mod.Edits {
			if mod.On {
				s.edits[edit.ID] = append(s.edits[edit.ID], modEdit{mod.Name, edit})
			}
		}
	}
	return s
}

// Of names the mod that a string comes from, or returns "" for the game's own text. A patch that the framework wrote
// does not record its mods, so for that it names the last enabled mod that sets the string.
func (s Suppliers) Of(str String, language string) string {
	r := s.text.Resource(str)
	if !s.deployed[r.Package] {
		return s.mods[r.Package]
	}
	place := text.Place(language, s.text.Key(str).Number)
	setsIt := func(e codec.Edit) bool { return e.Place == place }
	replacer, setter := "", ""
	for _, edit := range s.edits[r.ID] {
		if edit.Whole != nil {
			replacer = edit.mod
		} else if slices.ContainsFunc(edit.Inside, setsIt) {
			setter = edit.mod
		}
	}
	return cmp.Or(setter, replacer)
}
