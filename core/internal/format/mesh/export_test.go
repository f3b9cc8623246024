package mesh

import "github.com/packice/packice/core/internal/format/codec"

// Alone decodes one mesh of a PRIM, whichever levels it is in.
func Alone(prim []byte, index int) codec.Geometry {
	return join([]*mesh{&must(readMeshes(prim))[index]})
}
