package inside

// This file finds the TEMPs that use a TBLU. The viewer shows an entity through its TEMP, so that is where a hit in a
// TBLU is listed.

import (
	"context"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

var template, blueprint = rpkg.TypeOf("TEMP"), rpkg.TypeOf("TBLU")

func (s *Search) typeOf(c mount.Copy) rpkg.Type {
	p, i := s.game.Glacier.Locate(c)
	return p.Type(i)
}

// openForHits opens a copy that has passed its sieve. For a TBLU it opens the TEMPs that use it instead, and the TBLU
// itself only if none of them shows it.
func (s *Search) openForHits(ctx context.Context, c mount.Copy) error {
	if s.typeOf(c) != blueprint {
		return s.open(ctx, c)
	}
	var shown bool
	var outer []mount.Copy
	for _, user := range s.usersOf(c) {
		if s.typeOf(user) == blueprint {
			outer = append(outer, user)
			continue
		}
		if err := s.open(ctx, user); err != nil {
			return err
		}
		shown = shown || s.opened[user]
	}
	// An alias in this TBLU names a property of its instances. Those are in the TEMPs of the TBLUs that refer to it.
	if len(outer) > 0 && s.entities.HasAlias(s.copyOf(c).Resource) {
		for _, each := range outer {
			for _, user := range s.usersOf(each) {
				if s.typeOf(user) == template {
					s.passed = append(s.passed, user)
				}
			}
		}
	}
	if shown {
		return nil
	}
	return s.open(ctx, c)
}

// usersOf lists the searched templates and blueprints that refer to a blueprint.
func (s *Search) usersOf(c mount.Copy) []mount.Copy {
	g := s.game.Glacier
	if s.users != nil {
		return s.users[g.ID(c)]
	}
	s.users = map[rrid.ID][]mount.Copy{}
	var entities []mount.Copy
	for _, each := range s.copies {
		switch s.typeOf(each) {
		case blueprint:
			s.users[g.ID(each)] = nil
			entities = append(entities, each)
		case template:
			entities = append(entities, each)
		}
	}
	for _, each := range entities {
		for reference := range g.References(each).All() {
			if users, isBlueprint := s.users[reference.ID]; isBlueprint {
				s.users[reference.ID] = append(users, each)
			}
		}
	}
	return s.users[g.ID(c)]
}
