package gametext

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/smf"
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

// Of names the mod, or is "" for the game's own text. A package that the framework wrote
// has no record of its mods, so there it is the last that is on and sets the string.
func (s Suppliers) Of(str String, language string) string {
	r := s.text.Resource(str)
	if !s.deployed[r.Package] {
		return s.mods[r.Package]
	}
	place := []string{strconv.Itoa(int(s.text.Key(str).Number)), smf.LanguageWord(language)}
	setsIt := func(change smf.Change) bool { return slices.Equal(change.Place, place) }
	replacer, setter := "", ""
	for _, edit := range s.edits[r.ID] {
		if edit.How == smf.Replace {
			replacer = edit.mod
		} else if slices.ContainsFunc(edit.Changes(), setsIt) {
			setter = edit.mod
		}
	}
	return cmp.Or(setter, replacer)
}
