package mods

// This file opens whole copies as trees, so that they can be compared place by place.

import (
	"maps"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/codecs"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/query/contents"
)

// opened is a copy that has been read for comparing.
type opened struct {
	// tree is nil if it cannot be read.
	tree codec.Tree
	// neighbours has the other resources that reading it took, such as a TEMP's TBLU.
	neighbours map[rrid.ID]game.Entry
	// changes are its differences from the tree in changesFrom.
	changes     []codec.Write
	changesFrom *opened
}

// openedCopies caches the copies that this judge and the one before it have opened, so that a what-if reads none again.
type openedCopies struct {
	types        *typetable.Table
	now, earlier map[game.Entry]*opened
}

func (o *openedCopies) begin(types *typetable.Table) {
	if o.types != types {
		o.now = nil
	}
	*o = openedCopies{types, map[game.Entry]*opened{}, maps.Clone(o.now)}
}

// source is a copy, and the way to the resources that it refers to.
type source struct {
	resourcedata.Resource
	standIn string
	beside  func(rrid.ID) (source, bool)
}

func (s source) entry() game.Entry {
	if s.Package == nil {
		return game.Entry{}
	}
	return game.Entry{Package: s.Package.Reader, Index: s.Index}
}

// isSameAs reports whether two sources are the very same entry, with the same neighbours.
func (s source) isSameAs(other source) bool {
	if s.entry() != other.entry() {
		return false
	}
	for reference := range s.Package.References(s.Index).All() {
		a, _ := s.beside(reference.ID)
		b, _ := other.beside(reference.ID)
		if a.entry() != b.entry() {
			return false
		}
	}
	return true
}

// resource is the copy for a codec to read. took is told of each neighbour that the codec asks for, and may be nil.
func (j *judge) resource(s source, took func(rrid.ID, source)) codec.Resource {
	r := deploy.Resource(s.Resource, j.g, s.standIn)
	r.Neighbour = func(id rrid.ID) (codec.Resource, bool) {
		neighbour, found := s.beside(id)
		if took != nil {
			took(id, neighbour)
		}
		if !found {
			return codec.Resource{}, false
		}
		return j.resource(neighbour, nil), true
	}
	return r
}

func (j *judge) open(s source) *opened {
	known := j.opened.now[s.entry()]
	if known == nil {
		known = j.opened.earlier[s.entry()]
	}
	if known == nil || !known.hasNeighboursOf(s) {
		known = &opened{neighbours: map[rrid.ID]game.Entry{}}
		known.tree = j.read(s, func(id rrid.ID, neighbour source) { known.neighbours[id] = neighbour.entry() })
	}
	j.opened.now[s.entry()] = known
	return known
}

func (o *opened) hasNeighboursOf(s source) bool {
	for id, entry := range o.neighbours {
		if neighbour, _ := s.beside(id); neighbour.entry() != entry {
			return false
		}
	}
	return true
}

// read gives nil for a copy that has no places, or cannot be read. Such a copy is judged by its bytes.
func (j *judge) read(s source, took func(rrid.ID, source)) codec.Tree {
	return codecs.TreeOf(j.resource(s, took))
}

// inGame is the game's own copy, which the framework starts from.
func (j *judge) inGame(id rrid.ID) (source, bool) {
	c, found := deploy.GameCopy(j.g, id)
	return source{Resource: c, beside: j.inGame}, found
}

// unmodded is the copy that mods' changes are measured from.
func (j *judge) unmodded(id rrid.ID) (source, bool) {
	c, found := deploy.UnmoddedCopy(j.g, id)
	return source{Resource: c, beside: j.unmodded}, found
}

// inMod is a framework mod's last copy of a resource, or else the game's.
func (j *judge) inMod(p *participant, id rrid.ID) (source, bool) {
	if step := j.copies[modsResource{p, id}]; step != nil {
		return j.sourceOf(&touch{mod: p, step: step, copy: step.Copy}), true
	}
	return j.inGame(id)
}

func (j *judge) sourceOf(t *touch) source {
	if t.step != nil {
		return source{t.copy, t.step.StandIn, func(id rrid.ID) (source, bool) { return j.inMod(t.mod, id) }}
	}
	return j.inPackage(t.copy)
}

// inPackage gives a copy the neighbours that it would have if its package were the last to load.
func (j *judge) inPackage(c resourcedata.Resource) source {
	return source{Resource: c, beside: func(id rrid.ID) (source, bool) {
		if j.g.Glacier.Package(c.Package.File) != c.Package {
			// It is not mounted, so it has no index.
			for i := range c.Package.Len() {
				if c.Package.ID(i) == id {
					return j.inPackage(resourcedata.Resource{Package: c.Package, Index: i}), true
				}
			}
			return j.inGame(id)
		}
		if own, found := resourcedata.LastIn(j.g.Glacier, c.Package, id); found {
			return j.inPackage(resourcedata.Of(j.g.Glacier, own)), true
		}
		earlier, found := contents.AsOf(j.g.Glacier, id, c.Package, false)
		if !found {
			return source{}, false
		}
		return j.inPackage(resourcedata.Of(j.g.Glacier, earlier)), true
	}}
}

func (j *judge) treeOf(t *touch) codec.Tree {
	if t.opened == nil {
		t.opened = j.open(j.sourceOf(t))
	}
	return t.opened.tree
}

func (j *judge) openInGame(id rrid.ID) *opened {
	if j.ofGame[id] == nil {
		j.ofGame[id] = &opened{}
		if s, found := j.inGame(id); found {
			j.ofGame[id] = j.open(s)
		}
	}
	return j.ofGame[id]
}

func (j *judge) gameTree(id rrid.ID) codec.Tree { return j.openInGame(id).tree }

// gameLacks reports whether the game is known not to have a resource. That is known only if all of the game is open.
func (j *judge) gameLacks(id rrid.ID) bool {
	_, found := deploy.GameCopy(j.g, id)
	return j.isWhole && !found
}

// gameMayHave is false only if the game's copy is known to have nothing at a place.
func (j *judge) gameMayHave(id rrid.ID, place []string) bool {
	return j.gameTree(id) == nil || j.gameTree(id).At(place) != nil
}

// changesOf lists where a copy differs from the game's. It is nil if there is no difference, or if that is not known.
func (j *judge) changesOf(t *touch, id rrid.ID) []codec.Write {
	s, found := j.unmodded(id)
	if !found || s.Package.Type(s.Index).String() != t.kind || s.isSameAs(j.sourceOf(t)) {
		return nil
	}
	original := j.open(s)
	if original.tree == nil || j.treeOf(t) == nil {
		return nil
	}
	if t.opened.changesFrom != original {
		t.opened.changes, t.opened.changesFrom = t.opened.tree.WritesFrom(original.tree), original
	}
	return t.opened.changes
}
