package entity

// This file is the short way to make up an entity, for samples and tests.

import (
	"hash/crc32"

	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/binjson"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/typetable"
)

// Draft is an entity to write. The first of a list is the root.
type Draft struct {
	ID   uint64
	Name string
	// Parent is a place in the list, or -1.
	Parent      int
	Properties  []Setting
	Connections []Wiring
}

// Setting is a property. Value is a bool, an int32, a float32, a [3]float32, a string, a [Local], a [Reference]
// or a [Value].
type Setting struct {
	Name  string
	Value any
}

// Type is the name of its value's type.
func (s Setting) Type() string { return valueOf(s.Value).Type }

// Local is an entity by its place in the list.
type Local int

// Reference is a resource by its place among the TEMP's references.
type Reference int

// Wiring sends an output to another entity's input.
type Wiring struct {
	Output string
	To     int
	Input  string
}

// WriteTemplate gives a TEMP. blueprint is the place of its TBLU among its references.
func WriteTemplate(l *Layout, drafts []Draft, blueprint int) []byte {
	t := Template{Head: Head{Layout: l}, Blueprint: bin1.Reference{Place: blueprint + 1}}
	for _, d := range drafts {
		m := Made{Parent: Ref{Index: d.Parent}}
		for _, setting := range d.Properties {
			m.Properties = append(m.Properties,
				Property{Key: crc32.ChecksumIEEE([]byte(setting.Name)), Value: valueOf(setting.Value)})
		}
		t.Entities = append(t.Entities, m)
	}
	return t.Write(AsRead)
}

func valueOf(setting any) Value {
	plain := func(typeName string, fields ...any) Value {
		b := binjson.NewBlock(typetable.Plain(typeName))
		copy(b.Data, codec.Put(nil, fields...))
		return Value{Type: typeName, Block: b}
	}
	switch v := setting.(type) {
	case Value:
		return v
	case bool:
		return plain("bool", v)
	case int32:
		return plain("int32", v)
	case float32:
		return plain("float32", v)
	case [3]float32:
		return plain("SVector3", v)
	case string:
		value := plain("ZString")
		value.Block.PutString(0, v)
		return value
	case Local:
		return Value{Type: typetable.EntityRef, Refs: []Ref{{Index: int(v)}}}
	case Reference:
		value := plain(typetable.ResourceID, int32(0), int32(v))
		value.Block.Fields = []bin1.Field{{Kind: bin1.ResourceField}}
		return value
	}
	return Value{}
}

// WriteBlueprint gives a TBLU.
func WriteBlueprint(l *Layout, drafts []Draft) []byte {
	b := Blueprint{Head: Head{Layout: l}}
	for i, d := range drafts {
		b.Entities = append(b.Entities, Named{Parent: Ref{Index: d.Parent}, ID: d.ID, Name: d.Name})
		for _, c := range d.Connections {
			b.Pins = append(b.Pins, Pin{From: Ref{Index: i}, To: Ref{Index: c.To}, Output: c.Output, Input: c.Input})
		}
	}
	return b.Write(AsRead)
}
