package entity

// This file has all that a TEMP and a TBLU hold, so that writing them back loses nothing.

import (
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/bin1"
)

// Template is a TEMP: each entity's values.
type Template struct {
	Head
	Blueprint bin1.Reference
	Entities  []Made
	Overrides []Override
}

// Head has the fields that a TEMP and a TBLU both have.
type Head struct {
	Layout *Layout
	// Kind is 0 for a template, 1 for a scene and 2 for a brick.
	Kind   int
	Root   Ref
	Scenes []bin1.Reference
	// References are all of the resource's own, in the order that its data counts them.
	References []bin1.Reference

	// source is the path that First Light stores.
	source string
	// size is the length of the file that it was read from, which tells the writer how much room to reserve.
	size int
}

// Made is an entity's part of a TEMP.
type Made struct {
	Parent  Ref
	Factory bin1.Reference
	// Properties are written to three lists: the ordinary ones, those set after init, and those of one platform.
	Properties []Property
}

// Override sets a property of an entity in another scene.
type Override struct {
	Owner Ref
	Property
}

// Property is a value of an entity.
type Property struct {
	// Key is the CRC-32 of its name. Name is set only if it was given by its name.
	Key  uint32
	Name string
	Value
	AfterInit bool
	// Platform is nil for a property of all platforms.
	Platform *Platform
}

// Platform is one of the game's platforms. A file has its number, and JSON its label. Only the type table links them.
type Platform struct {
	// Number is [UnknownPlatform] if only the label is known.
	Number int
	Label  string
}

// UnknownPlatform is no platform's number.
const UnknownPlatform = -1

// Value is the value of a property, or the constant of a pin.
type Value struct {
	Type string
	// Refs has the value of a property that is an entity or a list of them. Block has any other, and is nil for void.
	Refs  []Ref
	Block *bin1.Block
	// JSON is set if the value was given in that form.
	JSON *jsontree.Value
	// Unconverted is true if JSON is all that there is, as when the type table is needed to make bytes of it.
	Unconverted bool
}

// Ref is an entity: none, one of this tree, or one of another scene.
type Ref struct {
	// Index is [NoEntity], [Outside], or a place among the tree's entities.
	Index int
	// ID is read and written only for an entity of another scene.
	ID      uint64
	Scene   rrid.ID
	Exposed string
}

// The indexes of a [Ref] that lead to no entity of its own tree.
const (
	NoEntity = -1
	Outside  = -2
)

// IsLocal reports whether it leads to an entity of its own tree.
func (r Ref) IsLocal() bool { return r.Index >= 0 }

// Blueprint is a TBLU: each entity's name and ID, and how they are wired.
type Blueprint struct {
	Head
	Entities []Named
	// Pins, Inputs and Outputs are the connections and the two kinds of forwarding, among the tree's own entities.
	Pins, Inputs, Outputs []Pin
	// FarAdded and FarRemoved are connections that may lead to other scenes. Deleted has entities of other scenes.
	FarAdded, FarRemoved []Pin
	Deleted              []Ref
}

// Named is an entity's part of a TBLU.
type Named struct {
	Parent     Ref
	Blueprint  bin1.Reference
	ID         uint64
	Name       string
	EditorOnly bool
	Aliases    []Alias
	// Each group in Interfaces has exactly one member.
	Exposed, Interfaces, Subsets []Group
}

// Alias offers a property of another entity under a name.
type Alias struct {
	Name, Property string
	Target         Ref
}

// Group is some entities under a name.
type Group struct {
	Name    string
	Members []Ref
	// IsList is QuickEntity's isArray. Only exposed entities use it.
	IsList bool
}

// Pin sends one entity's output to another's input.
type Pin struct {
	From, To      Ref
	Output, Input string
	Constant      Value
}

// EachRef visits every reference to an entity that a value holds.
func (v *Value) EachRef(visit func(*Ref)) { eachOf(v.Refs, visit) }

func eachOf(refs []Ref, visit func(*Ref)) {
	for i := range refs {
		visit(&refs[i])
	}
}

// EachRef visits every reference to an entity that it holds.
func (m *Made) EachRef(visit func(*Ref)) {
	visit(&m.Parent)
	for i := range m.Properties {
		m.Properties[i].EachRef(visit)
	}
}

// EachRef visits every reference to an entity that it holds.
func (n *Named) EachRef(visit func(*Ref)) {
	visit(&n.Parent)
	for i := range n.Aliases {
		visit(&n.Aliases[i].Target)
	}
	for _, groups := range [][]Group{n.Exposed, n.Interfaces, n.Subsets} {
		for _, g := range groups {
			eachOf(g.Members, visit)
		}
	}
}

// EachRef visits every reference to an entity that it holds.
func (t *Template) EachRef(visit func(*Ref)) {
	visit(&t.Root)
	for i := range t.Entities {
		t.Entities[i].EachRef(visit)
	}
	for i := range t.Overrides {
		visit(&t.Overrides[i].Owner)
		t.Overrides[i].EachRef(visit)
	}
}

// PinLists are its five lists of pins.
func (b *Blueprint) PinLists() []*[]Pin {
	return []*[]Pin{&b.Pins, &b.Inputs, &b.Outputs, &b.FarAdded, &b.FarRemoved}
}

// EachRef visits every reference to an entity that it holds.
func (b *Blueprint) EachRef(visit func(*Ref)) {
	visit(&b.Root)
	for i := range b.Entities {
		b.Entities[i].EachRef(visit)
	}
	for _, pins := range b.PinLists() {
		for i := range *pins {
			visit(&(*pins)[i].From)
			visit(&(*pins)[i].To)
		}
	}
	eachOf(b.Deleted, visit)
}
