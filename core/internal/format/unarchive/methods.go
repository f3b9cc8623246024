package unarchive

import (
	"io"

	"github.com/bodgit/sevenzip"

	"github.com/packice/packice/core/internal/base/lzma"
)

// Nearly every 7z is packed with LZMA or LZMA2, so the library is given faster decoders for those two.
func init() {
	sevenzip.RegisterDecompressor([]byte{0x03, 0x01, 0x01}, decompressor(lzma.NewReader))
	sevenzip.RegisterDecompressor([]byte{0x21}, decompressor(lzma.NewReader2))
}

func decompressor(open func(io.Reader, []byte, uint64) (io.Reader, error)) sevenzip.Decompressor {
	return func(properties []byte, size uint64, sources []io.ReadCloser) (io.ReadCloser, error) {
		if len(sources) != 1 {
			return nil, lzma.ErrDamaged
		}
		data, err := open(sources[0], properties, size)
		if err != nil {
			return nil, err
		}
		return struct {
			io.Reader
			io.Closer
		}{data, sources[0]}, nil
	}
}
