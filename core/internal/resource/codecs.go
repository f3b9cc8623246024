package resource

import (
	"github.com/packice/packice/core/internal/resource/codec"
	"github.com/packice/packice/core/internal/resource/document"
	"github.com/packice/packice/core/internal/resource/entity"
	"github.com/packice/packice/core/internal/resource/hexdump"
	"github.com/packice/packice/core/internal/resource/mesh"
	"github.com/packice/packice/core/internal/resource/small"
	"github.com/packice/packice/core/internal/resource/sound"
	"github.com/packice/packice/core/internal/resource/text"
	"github.com/packice/packice/core/internal/resource/texture"
)

// codecs are tried in order. The first two go by the bytes, whatever the type, and the last matches anything.
var codecs = []codec.Codec{
	texture.FileCodec,
	document.Codec,
	text.Codec,
	text.LineCodec,
	texture.Codec,
	texture.MipsCodec,
	entity.Codec,
	mesh.Codec,
	sound.Codec,
	small.Codec,
	hexdump.Codec,
}
