package quickentity

// This file finds the problems that show only when a document is written, which the framework does after each mod.

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/typetable"
)

// unchecked remembers what operations have touched, so that checking after a small patch does not walk a large scene.
// Each of its maps gives the number of the last operation that did so.
type unchecked struct {
	operation int
	// everything is true of a document that has just been parsed.
	everything bool
	// entities has those that an operation has changed, and parents those that are new or have a new parent.
	entities, parents map[uint64]int
	values            map[*jsontree.Value]int
	// named has the IDs of the entities and scenes that refs lead to, and removed the IDs of those that were removed.
	named, removed map[uint64]int
	refs           []entity.Ref
	// hasPins and hasOverrides are true if some of the new values belong to pins, or to overrides.
	hasPins, hasOverrides bool
}

func note[K comparable](into *map[K]int, key K, operation int) {
	if *into == nil {
		*into = map[K]int{}
	}
	(*into)[key] = operation
}

func (u *unchecked) noteEntity(id uint64)            { note(&u.entities, id, u.operation) }
func (u *unchecked) noteParent(id uint64)            { note(&u.parents, id, u.operation) }
func (u *unchecked) noteRemoval(id uint64)           { note(&u.removed, id, u.operation) }
func (u *unchecked) noteValue(value *jsontree.Value) { note(&u.values, value, u.operation) }

func (u *unchecked) noteRef(r *entity.Ref) {
	if !u.everything {
		u.refs = append(u.refs, *r)
		note(&u.named, targetOf(*r), u.operation)
	}
}

func (u *unchecked) noteOverride(value *jsontree.Value) {
	u.noteValue(value)
	u.hasOverrides = true
}

func (u *unchecked) notePin(p *entity.Pin) {
	u.noteRef(&p.From)
	u.noteRef(&p.To)
	if p.Constant.Unconverted {
		u.noteValue(p.Constant.JSON)
		u.hasPins = true
	}
}

// targetOf is the ID of what a reference needs the document to have: an entity, or a scene.
func targetOf(r entity.Ref) uint64 {
	if r.IsLocal() {
		return r.ID
	}
	return uint64(r.Scene)
}

// Problem is something wrong with a document, and the number of the operation that caused it.
type Problem struct {
	Operation int
	Why       error
}

// Check converts the values that have come as JSON, and finds the references that lead nowhere. It cuts those, so that
// the document can be written all the same. A value that needs the type table is no problem: it stays JSON.
func (d *Document) Check() []Problem {
	d.finishUnwiring()
	c := &checker{Document: d, unchecked: &d.unchecked}
	for _, id := range slices.Sorted(maps.Keys(c.entities)) {
		if m, found := d.find(id); found {
			c.checkEntity(m)
		}
	}
	for i := 0; c.hasOverrides && i < len(d.template.Overrides); i++ {
		o := &d.template.Overrides[i]
		c.convertIfNew(&o.Value, d.convert, func(err error) error {
			return at("the override of "+o.Name+" on "+refLabel(o.Owner), err)
		})
	}
	for _, pins := range d.blueprint.PinLists() {
		for i := 0; c.hasPins && i < len(*pins); i++ {
			p := &(*pins)[i]
			c.convertIfNew(&p.Constant, d.convertConstant, func(err error) error {
				return at("the pin "+p.Output+" of "+refLabel(p.From), err)
			})
		}
	}
	if c.everything || c.removed != nil || slices.ContainsFunc(c.refs, d.leadsNowhere) {
		c.cutLooseEnds()
	}
	c.findCycles(slices.Sorted(maps.Keys(c.parents)))
	d.unchecked, d.wiring = unchecked{}, nil
	return c.problems
}

type checker struct {
	*Document
	*unchecked
	problems []Problem
}

// maxProblems is the most problems that one check reports.
const maxProblems = 20

func (c *checker) report(operation int, why error) {
	if len(c.problems) < maxProblems {
		c.problems = append(c.problems, Problem{operation, why})
	}
}

// inEntity says which entity an error is about.
func inEntity(m member, err error) error {
	placed := fault.In("", err)
	placed.Cause += " in " + m.label()
	return placed
}

func (m member) label() string {
	return fmt.Sprintf("the entity %s (%.80s)", entity.IDText(m.named.ID), m.named.Name)
}

func (c *checker) checkEntity(m member) {
	for i := range m.made.Properties {
		p := &m.made.Properties[i]
		if p.Platform != nil && p.Platform.Number == entity.UnknownPlatform {
			c.checkPlatform(m, p)
		}
		c.convertIfNew(&p.Value, c.convert, func(err error) error { return inEntity(m, at(p.Name, err)) })
	}
	c.operation = c.entities[m.named.ID]
	noteLoose := func(r *entity.Ref) {
		if _, noted := c.named[targetOf(*r)]; !noted && c.leadsNowhere(*r) {
			c.noteRef(r)
		}
	}
	m.made.EachRef(noteLoose)
	m.named.EachRef(noteLoose)
	if m.made.Factory.ID == c.self.ID && c.self.ID != 0 {
		c.report(c.operation, inEntity(m, cycle("the factory is this very TEMP")))
	}
}

// checkPlatform looks up the number of a property's platform, and reports a label that the type table lacks.
func (c *checker) checkPlatform(m member, p *entity.Property) {
	p.Platform = platformOf(c.Types, p.Platform.Label)
	if operation, isNew := c.values[p.JSON]; isNew && c.Types != nil && p.Platform.Number == entity.UnknownPlatform {
		c.report(operation, inEntity(m, at(p.Name, fault.New(typetable.ErrNotInTable, typetable.OtherVersion,
			"%s has no platform %.80s", c.Types.Name, p.Platform.Label))))
	}
}

func (c *checker) convertIfNew(v *entity.Value, convert func(*entity.Value) error, placed func(error) error) {
	operation, isNew := c.values[v.JSON]
	if !isNew || !v.Unconverted {
		return
	}
	if err := convert(v); err != nil && !errors.Is(err, typetable.ErrNeeded) {
		c.report(operation, placed(err))
	}
	c.operation = operation
	v.EachRef(c.noteRef)
}

func (d *Document) leadsNowhere(r entity.Ref) bool {
	if r.IsLocal() {
		_, found := d.places[r.ID]
		return !found
	}
	return r.Scene != 0 && d.scene(r.Scene).ID == 0
}

// cutLooseEnds reports each entity or scene that is referred to and absent, once.
func (c *checker) cutLooseEnds() {
	c.compact()
	told := map[uint64]bool{}
	loose := func(r entity.Ref, holder func() string) bool {
		if !c.leadsNowhere(r) {
			return false
		}
		if target := targetOf(r); !told[target] {
			told[target] = true
			c.reportLoose(r, holder())
		}
		return true
	}
	cut := func(holder func() string) func(*entity.Ref) {
		return func(r *entity.Ref) {
			if loose(*r, holder) {
				*r = nobody
			}
		}
	}
	for m := range c.members {
		holder := m.label
		m.made.EachRef(cut(holder))
		removeAll(&m.named.Aliases, func(a entity.Alias) bool { return loose(a.Target, holder) })
		removeAll(&m.named.Interfaces, func(g entity.Group) bool { return loose(g.Members[0], holder) })
		m.named.EachRef(cut(holder))
	}
	for _, pins := range c.blueprint.PinLists() {
		removeAll(pins, func(p entity.Pin) bool {
			holder := func() string { return "the pin " + p.Output + " of " + refLabel(p.From) }
			return loose(p.From, holder) || loose(p.To, holder)
		})
	}
	removeAll(&c.subsets, func(s subset) bool {
		if len(s.members) == 0 {
			return c.leadsNowhere(local(s.owner))
		}
		return loose(local(s.owner), func() string { return "the subset " + s.name })
	})
	c.overridePlaces, c.subsetPlaces = nil, nil
	c.eachRef(cut(func() string { return "the root, an override or a deletion" }))
}

func (c *checker) reportLoose(r entity.Ref, holder string) {
	what, target, place := "entity "+entity.IDText(r.ID), targetOf(r), entityWrite(r.ID, nil).Place
	if !r.IsLocal() {
		what = "external scene " + r.Scene.String()
		place = []string{scenesKey, codec.ItemPart(ItemKey(jsontree.NewString(r.Scene.String())))}
	}
	operation, wasRemoved := c.removed[target]
	if !wasRemoved {
		c.report(c.named[target],
			fault.New(codec.Absent{Place: place}, codec.GetNewer, "there is no %s, which %s refers to", what, holder))
		return
	}
	c.report(operation, fault.New(fault.ErrUsage, codec.GetNewer, "%s still refers to the %s", holder, what))
}

func cycle(cause string) error {
	return fault.New(codec.ErrCycle, codec.TellAuthor, "%s", cause)
}

// findCycles walks up the parents from each of some entities. Each walk marks what it reaches with its own number, and
// stops at any mark. If that mark is its own, it has found a loop. So no entity is visited twice.
func (c *checker) findCycles(ids []uint64) {
	walks := map[uint64]int{}
	for walk, start := range ids {
		m, found := c.find(start)
		for found && walks[m.named.ID] == 0 {
			walks[m.named.ID] = walk + 1
			if !isPlain(m.made.Parent) {
				found = false
				break
			}
			m, found = c.find(m.made.Parent.ID)
		}
		if found && walks[m.named.ID] == walk+1 {
			c.reportCircle(m)
		}
	}
}

// reportCircle blames the last operation that gave a parent to one of the entities in a circle. If there is none, the
// circle was there before the patch, and is not reported.
func (c *checker) reportCircle(start member) {
	last, blamed := -1, start
	for m, isBack := start, false; !isBack; isBack = m == start {
		if operation, moved := c.parents[m.named.ID]; moved && operation > last {
			last, blamed = operation, m
		}
		m, _ = c.find(m.made.Parent.ID)
	}
	if last >= 0 {
		c.report(last, inEntity(blamed, cycle("the parents form a loop")))
	}
}
