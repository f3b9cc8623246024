package entity

import (
	"cmp"
	"strconv"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
)

// template is a TEMP: each entity's values.
type template struct {
	blueprint rrid.ID
	source    string
	root      int
	entities  []made
	overrides []override
}

type made struct {
	parent     ref
	kind       rrid.ID
	properties []property
}

// override sets a property of an entity in another scene.
type override struct {
	owner ref
	property
}

// blueprint is a TBLU: each entity's name and ID, and how they are wired.
type blueprint struct {
	source                string
	root                  int
	entities              []named
	pins, inputs, outputs []pin
	farAdded, farRemoved  []pin
	deleted               []ref
}

type named struct {
	parent     ref
	kind       rrid.ID
	id         uint64
	name       string
	editorOnly bool
	aliases    []alias
	// groups are the entities that it exposes, its interfaces and its subsets.
	groups []group
}

// alias offers a property of another entity under a name.
type alias struct {
	name, property string
	target         int
}

type group struct {
	kind, name string
	members    []ref
}

type pin struct {
	from, to      ref
	output, input string
	constant      any
}

func open(r codec.Resource, halfOf func(*Layout) half) (*reader, error) {
	data, err := r.Bytes()
	if err != nil {
		return nil, err
	}
	f, err := bin1.Open(data)
	if err != nil {
		return nil, err
	}
	layout := layoutOf(f, halfOf)
	if layout == nil {
		return nil, codec.Unreadable("its pointers fit no game's %s", r.Type)
	}
	return &reader{File: f, Layout: layout, references: r.ReferenceIDs()}, nil
}

// listAt is nil for a list that the game lacks.
func listAt[T any](r *reader, start, field, stride int, read func(at int) T) []T {
	if field == 0 || r.IsEmpty(start+field) {
		return nil
	}
	return bin1.List(r.File, start+field, stride, read)
}

func (r *reader) readScenes(at int) {
	r.scenes = bin1.List(r.File, at, 4, func(at int) rrid.ID { return r.resource(r.I32(at)) })
}

func (r *reader) readSource(at int) string {
	if at == 0 {
		return ""
	}
	return r.String(at)
}

func readTemplate(resource codec.Resource) (*template, error) {
	r, err := open(resource, (*Layout).templateHalf)
	if err != nil {
		return nil, err
	}
	r.readScenes(r.template.scenes)
	t := &template{blueprint: r.resource(r.I32(4)), root: r.I32(8), source: r.readSource(r.template.source)}
	t.entities = listAt(r, 0, r.template.made, r.made.size, r.readMade)
	t.overrides = listAt(r, 0, r.template.overrides, r.overrideSize, func(at int) override {
		return override{r.readRef(at), r.readProperty(at + r.ref.size)}
	})
	return t, r.Err
}

const propertySize = 24

var platforms = map[int]string{
	256: "PC", 512: "PS4", 768: "Xbox One", 1280: "PS5", 1536: "Xbox Series", 1792: "Switch 2", 2049: "iOS",
	2050: "macOS", 65536: "VR",
}

func (r *reader) readMade(at int) made {
	m := made{parent: r.readRef(at), kind: r.resource(r.I32(at + r.made.kind))}
	m.properties = listAt(r, at, r.made.properties, propertySize, r.readProperty)
	m.properties = append(m.properties, listAt(r, at, r.made.afterInit, propertySize, func(at int) property {
		p := r.readProperty(at)
		p.afterInit = true
		return p
	})...)
	m.properties = append(m.properties, listAt(r, at, r.made.platforms, propertySize+8, func(at int) property {
		p := r.readProperty(at)
		p.platform = cmp.Or(platforms[r.I32(at+24)], "platform "+strconv.Itoa(r.I32(at+24)))
		p.afterInit = r.Bool(at + 28)
		return p
	})...)
	return m
}

func readBlueprint(resource codec.Resource) (*blueprint, error) {
	r, err := open(resource, (*Layout).blueprintHalf)
	if err != nil {
		return nil, err
	}
	at := r.blueprint
	farPinSize := 2*r.ref.size + 48
	r.readScenes(at.scenes)
	b := &blueprint{
		source:     r.readSource(at.source),
		root:       r.I32(4),
		entities:   listAt(r, 0, at.named, r.named.size, r.readNamed),
		pins:       listAt(r, 0, at.pins, r.pinSize, r.readPin),
		inputs:     listAt(r, 0, at.inputs, r.pinSize, r.readPin),
		outputs:    listAt(r, 0, at.outputs, r.pinSize, r.readPin),
		deleted:    listAt(r, 0, at.deleted, r.ref.size, r.readRef),
		farAdded:   listAt(r, 0, at.farAdded, farPinSize, r.readFarPin),
		farRemoved: listAt(r, 0, at.farRemoved, farPinSize, r.readFarPin),
	}
	return b, r.Err
}

func (r *reader) readNamed(at int) named {
	l := &r.named
	n := named{
		parent: r.readRef(at), kind: r.resource(r.I32(at + l.kind)), id: r.U64(at + l.id), name: r.String(at + l.name),
	}
	n.editorOnly = l.editorOnly != 0 && r.Bool(at+l.editorOnly)
	n.aliases = listAt(r, at, l.aliases, 40, r.readAlias)
	n.groups = listAt(r, at, l.exposed, 48, r.readExposed)
	n.groups = append(n.groups, listAt(r, at, l.interfaces, 24, r.readInterface)...)
	n.groups = append(n.groups, listAt(r, at, l.subsets, 40, r.readSubset)...)
	return n
}

func (r *reader) readAlias(at int) alias {
	return alias{property: r.String(at), target: r.I32(at + 16), name: r.String(at + 24)}
}

func (r *reader) readLocal(at int) ref { return ref{index: r.I32(at)} }

func (r *reader) readExposed(at int) group {
	if r.oneExposed {
		return group{"Exposes", r.String(at), []ref{r.readRef(at + 16)}}
	}
	return group{"Exposes", r.String(at), bin1.List(r.File, at+24, r.ref.size, r.readRef)}
}

func (r *reader) readInterface(at int) group {
	return group{"Interfaces", r.String(at), []ref{r.readLocal(at + 16)}}
}

func (r *reader) readSubset(at int) group {
	return group{"Subsets", r.String(at), bin1.List(r.File, at+16, 4, r.readLocal)}
}

func (r *reader) readPin(at int) pin {
	p := pin{from: r.readLocal(at), to: r.readLocal(at + 4), output: r.String(at + 8), input: r.String(at + 24)}
	if r.pinSize > 40 {
		p.constant = r.readValue(r.Variant(at + 40))
	}
	return p
}

func (r *reader) readFarPin(at int) pin {
	rest := at + 2*r.ref.size
	return pin{
		r.readRef(at), r.readRef(at + r.ref.size), r.String(rest), r.String(rest + 16),
		r.readValue(r.Variant(rest + 32)),
	}
}
