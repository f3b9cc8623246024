// Package codecs is the table of every codec. Viewers read through it, and the stage edits through it.
package codecs

import (
	"slices"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/document"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/format/material"
	"github.com/packice/packice/core/internal/format/mesh"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/smalltypes"
	"github.com/packice/packice/core/internal/format/sound"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/format/texture"
)

// All are tried in order, until one that matches can read the resource.
var All = []codec.Codec{
	// These go by the type. They come first because a short binary resource can look like text by chance.
	text.Codec,
	text.LineCodec,
	texture.TGACodec,
	texture.Codec,
	quickentity.Codec,
	mesh.Codec,
	material.Codec,
	sound.Codec,
	smalltypes.Codec,

	// These go by a signature, whatever the type.
	texture.FileCodec,
	sound.FileCodec,

	// A TEXD has no layout to check, and the pixels of a flat colour can look like text.
	texture.MipsCodec,
	document.Codec,

	// This one only edits.
	gamejson.Codec,
}

// Applying returns the codec that has an operation, or nil if none has.
func Applying(operation string) *codec.Codec {
	for i := range All {
		if slices.Contains(All[i].Operations, operation) {
			return &All[i]
		}
	}
	return nil
}

// Drafting returns the codec that lets the viewer change resources of a type, or nil if there is none.
func Drafting(kind string) *codec.Codec {
	for i := range All {
		if All[i].Draft != nil && All[i].Matches(codec.Resource{Type: kind}, nil) {
			return &All[i]
		}
	}
	return nil
}

// PlacesOf returns the rules for comparing resources of a type place by place, or nil if there are none.
func PlacesOf(kind string) *codec.PlaceRules {
	for _, c := range All {
		if c.Places != nil && c.Matches(codec.Resource{Type: kind}, nil) {
			return c.Places
		}
	}
	return nil
}

// TreeOf opens a resource for comparing place by place. It is nil for one that has no places, or cannot be read.
func TreeOf(r codec.Resource) codec.Tree {
	rules := PlacesOf(r.Type)
	if rules == nil || rules.Open == nil {
		return nil
	}
	tree, err := rules.Open(r)
	if err != nil {
		return nil
	}
	return tree
}
