package sample

import (
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"slices"
)

// encodePNG writes a paletted image of under 64 KiB as one stored deflate block.
// image/png would add its decoder and a compressor to the wasm.
func encodePNG(width int, pixels, palette []byte) []byte {
	be, le := binary.BigEndian, binary.LittleEndian
	var rows []byte
	for row := range slices.Chunk(pixels, width) {
		rows = append(append(rows, 0), row...) // 0: no filter
	}
	stream := le.AppendUint16(le.AppendUint16([]byte{0x78, 0x01, 0x01}, uint16(len(rows))), ^uint16(len(rows)))
	stream = be.AppendUint32(append(stream, rows...), adler32.Checksum(rows))
	dimensions := be.AppendUint32(be.AppendUint32(nil, uint32(width)), uint32(len(pixels)/width))

	out := []byte("\x89PNG\r\n\x1a\n")
	out = appendChunk(out, "IHDR", append(dimensions, 8, 3, 0, 0, 0)) // 8 bits, paletted
	out = appendChunk(out, "PLTE", palette)
	out = appendChunk(out, "IDAT", stream)
	return appendChunk(out, "IEND", nil)
}

func appendChunk(out []byte, name string, data []byte) []byte {
	out = binary.BigEndian.AppendUint32(out, uint32(len(data)))
	start := len(out)
	out = append(append(out, name...), data...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}
