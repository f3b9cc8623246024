// Package encoders is the table of the module that compresses pixels into blocks. It is apart from the others so that
// it is not in the first download, and so that the page can run one on each core.
package encoders

import (
	"context"

	"github.com/packice/packice/core/internal/format/bcn"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/page"
)

// EncodeRequest is some whole rows of pixels, which lie in a lent file.
type EncodeRequest struct {
	Handle int    `json:"handle"`
	Offset int64  `json:"offset"`
	Length int    `json:"length"`
	Width  int    `json:"width"`
	Format string `json:"format"`
}

// Table has one method, which writes a strip's blocks to the call's output.
func Table(h page.Host) page.Table {
	return page.Table{"encodeStrip": page.NewMethod(func(_ context.Context, strip EncodeRequest) (bool, error) {
		rgba := make([]byte, strip.Length)
		if _, err := h.ReadAt(strip.Handle, rgba, strip.Offset); err != nil {
			return false, err
		}
		blocks, err := bcn.Encode(strip.Format, rgba, strip.Width)
		if err == nil {
			_, err = host.Output(h).Write(blocks)
		}
		return true, err
	})}
}
