package entity

import (
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/typetable"
)

// reader reads one file, whose indices count its own references.
type reader struct {
	bin1.Taker
	*Layout
	types  *typetable.Table
	scenes []bin1.Reference
	// shared has the values that have been read, by their offsets, since a file stores equal ones once.
	shared map[int]Value
}

func newReader(f *bin1.File, l *Layout, resource codec.Resource) *reader {
	r := &reader{Taker: bin1.Taker{File: f}, Layout: l, types: resource.Types, shared: map[int]Value{}}
	for reference := range resource.References.All() {
		r.References = append(r.References, bin1.Reference{Reference: reference, Place: len(r.References) + 1})
	}
	return r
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
		return nil, codec.Unreadable("its layout is not that of any known game's %s", r.Type)
	}
	return newReader(f, layout, r), nil
}

// listAt reads the list in one field of a struct. A field of 0 stands for a list that this game's layout lacks.
func listAt[T any](r *reader, start, field, stride int, read func(at int) T) []T {
	if field == 0 || r.IsEmpty(start+field) {
		return nil
	}
	return bin1.List(r.File, start+field, stride, read)
}

// readReference keeps an index that the resource has no reference for, so that it is written back as it was.
func (r *reader) readReference(at int) bin1.Reference {
	reference := r.Reference(r.I32(at))
	reference.Place = r.I32(at) + 1
	return reference
}

func (r *reader) readHead(rootAt, sourceAt, scenesAt int) Head {
	r.scenes = bin1.List(r.File, scenesAt, 4, r.readReference)
	h := Head{
		Layout: r.Layout, Kind: r.I32(0), Root: r.readLocal(rootAt), Scenes: r.scenes, References: r.References,
		size: r.Size,
	}
	if sourceAt != 0 {
		h.source = r.String(sourceAt)
	}
	return h
}

// ReadTemplate reads a TEMP of any game.
func ReadTemplate(resource codec.Resource) (*Template, error) {
	r, err := open(resource, (*Layout).templateHalf)
	if err != nil {
		return nil, err
	}
	t := &Template{Head: r.readHead(8, r.template.source, r.template.scenes), Blueprint: r.readReference(4)}
	t.Entities = listAt(r, 0, r.template.made, r.made.size, r.readMade)
	t.Overrides = listAt(r, 0, r.template.overrides, r.overrideSize, func(at int) Override {
		return Override{r.readRef(at), r.readProperty(at + r.ref.size)}
	})
	return t, r.Err
}

const propertySize, platformPropertySize = 24, 32

func (r *reader) readMade(at int) Made {
	m := Made{Parent: r.readRef(at), Factory: r.readReference(at + r.made.kind)}
	m.Properties = listAt(r, at, r.made.properties, propertySize, r.readProperty)
	m.Properties = append(m.Properties, listAt(r, at, r.made.afterInit, propertySize, func(at int) Property {
		p := r.readProperty(at)
		p.AfterInit = true
		return p
	})...)
	m.Properties = append(m.Properties, listAt(r, at, r.made.platforms, platformPropertySize, func(at int) Property {
		p := r.readProperty(at)
		p.AfterInit = r.Bool(at + 28)
		if p.Platform == nil {
			p.Platform = &Platform{Number: r.I32(at + 24)}
		}
		return p
	})...)
	return m
}

// ReadBlueprint reads a TBLU of any game.
func ReadBlueprint(resource codec.Resource) (*Blueprint, error) {
	r, err := open(resource, (*Layout).blueprintHalf)
	if err != nil {
		return nil, err
	}
	at := r.blueprint
	b := &Blueprint{Head: r.readHead(4, at.source, at.scenes)}
	b.Entities = listAt(r, 0, at.named, r.named.size, r.readNamed)
	b.Pins = listAt(r, 0, at.pins, r.pinSize, r.readPin)
	b.Inputs = listAt(r, 0, at.inputs, r.pinSize, r.readPin)
	b.Outputs = listAt(r, 0, at.outputs, r.pinSize, r.readPin)
	b.Deleted = listAt(r, 0, at.deleted, r.ref.size, r.readRef)
	b.FarAdded = listAt(r, 0, at.farAdded, r.farPinSize(), r.readFarPin)
	b.FarRemoved = listAt(r, 0, at.farRemoved, r.farPinSize(), r.readFarPin)
	return b, r.Err
}

const aliasSize, exposedSize, interfaceSize, subsetSize = 40, 48, 24, 40

func (r *reader) readNamed(at int) Named {
	l := &r.named
	return Named{
		Parent: r.readRef(at), Blueprint: r.readReference(at + l.kind), ID: r.U64(at + l.id),
		Name: r.String(at + l.name), EditorOnly: l.editorOnly != 0 && r.Bool(at+l.editorOnly),
		Aliases:    listAt(r, at, l.aliases, aliasSize, r.readAlias),
		Exposed:    listAt(r, at, l.exposed, exposedSize, r.readExposed),
		Interfaces: listAt(r, at, l.interfaces, interfaceSize, r.readInterface),
		Subsets:    listAt(r, at, l.subsets, subsetSize, r.readSubset),
	}
}

func (r *reader) readRef(at int) Ref {
	entity := Ref{Index: r.I32(at + r.ref.index), Exposed: r.String(at + r.ref.exposed)}
	if entity.Index == Outside {
		entity.ID = r.U64(at + r.ref.id)
		if scene := r.I32(at + r.ref.scene); scene >= 0 && scene < len(r.scenes) {
			entity.Scene = r.scenes[scene].ID
		}
	}
	return entity
}

func (r *reader) readLocal(at int) Ref { return Ref{Index: r.I32(at)} }

func (r *reader) readAlias(at int) Alias {
	return Alias{Property: r.String(at), Target: r.readLocal(at + 16), Name: r.String(at + 24)}
}

func (r *reader) readExposed(at int) Group {
	if r.oneExposed {
		return Group{Name: r.String(at), Members: []Ref{r.readRef(at + 16)}}
	}
	return Group{Name: r.String(at), IsList: r.Bool(at + 16), Members: bin1.List(r.File, at+24, r.ref.size, r.readRef)}
}

func (r *reader) readInterface(at int) Group {
	return Group{Name: r.String(at), Members: []Ref{r.readLocal(at + 16)}}
}

func (r *reader) readSubset(at int) Group {
	return Group{Name: r.String(at), Members: bin1.List(r.File, at+16, 4, r.readLocal)}
}

func (r *reader) readPin(at int) Pin {
	p := Pin{From: r.readLocal(at), To: r.readLocal(at + 4), Output: r.String(at + 8), Input: r.String(at + 24)}
	if r.hasConstants() {
		p.Constant, _ = r.readValue(at + 40)
	}
	return p
}

func (r *reader) readFarPin(at int) Pin {
	rest := at + 2*r.ref.size
	p := Pin{From: r.readRef(at), To: r.readRef(at + r.ref.size), Output: r.String(rest), Input: r.String(rest + 16)}
	p.Constant, _ = r.readValue(rest + 32)
	return p
}
