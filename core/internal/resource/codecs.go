package resource

import (
	"github.com/packice/packice/core/internal/resource/codec"
	"github.com/packice/packice/core/internal/resource/hexdump"
	"github.com/packice/packice/core/internal/resource/picture"
	"github.com/packice/packice/core/internal/resource/plaintext"
)

// codecs are tried in order. The last matches anything.
var codecs = []codec.Codec{
	picture.Codec,
	plaintext.Codec,
	hexdump.Codec,
}
