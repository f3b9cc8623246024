package resource

import (
	"github.com/packice/packice/core/internal/resource/codec"
	"github.com/packice/packice/core/internal/resource/document"
	"github.com/packice/packice/core/internal/resource/entity"
	"github.com/packice/packice/core/internal/resource/mesh"
	"github.com/packice/packice/core/internal/resource/small"
	"github.com/packice/packice/core/internal/resource/sound"
	"github.com/packice/packice/core/internal/resource/text"
	"github.com/packice/packice/core/internal/resource/texture"
)

// codecs are tried in order, until one that matches can read the resource.
var codecs = []codec.Codec{
	// These go by the type. They come first because a short binary resource can look like text by chance.
	text.Codec,
	text.LineCodec,
	texture.Codec,
	entity.Codec,
	mesh.Codec,
	sound.Codec,
	small.Codec,

	// These go by a signature, whatever the type.
	texture.FileCodec,
	sound.FileCodec,

	// A TEXD has no layout to check, and the pixels of a flat colour can look like text.
	texture.MipsCodec,
	document.Codec,
}
