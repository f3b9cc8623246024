package workspace

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"

	"github.com/packice/packice/core/fault"

	"github.com/packice/packice/core/glacier/bulk"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/savedtext"
)

// HashLines writes an "ID,path" line for each line of a text that is not blank,
// with the IDs that [Hash] would give, and returns how many. progress may be nil.
func HashLines(ctx context.Context, out io.Writer, text []byte, scheme *rrid.Scheme, progress Progress) (int, error) {
	const batch = 1024
	if !plainASCII(text) {
		if !savedtext.IsText(text) {
			return 0, fault.New(fault.ErrFormat, "Give a text file with one path a line.", "it is not text")
		}
		text = []byte(savedtext.Decode(text))
	}
	var (
		hasher             bulk.Hasher
		lines              []bulk.Span
		rewritten, written []byte
		top                rrid.ID
		count              int
	)
	room, ids := make([]bulk.Span, batch), make([]rrid.ID, batch)
	for at := 0; at < len(text); {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		lines, at = hasher.Lines(text, at, room)
		source, paths := text, lines[:0]
		rewritten = rewritten[:0]
		for _, line := range lines {
			if line = cleaned(text, line); line.Length == 0 {
				continue
			}
			if scheme != nil {
				start := len(rewritten)
				rewritten = append(rewritten, scheme.Text(string(line.In(text)))...)
				source, top, line = rewritten, rrid.ID(scheme.Top())<<56, bulk.Span{Start: uint32(start), Length: uint32(len(rewritten) - start)}
			}
			paths = append(paths, line)
		}
		hasher.Hash(source, paths, ids)
		written = written[:0]
		for i, path := range paths {
			written, _ = (top | ids[i]).AppendText(written) // it cannot fail
			written = append(append(append(written, ','), path.In(source)...), '\n')
		}
		if _, err := out.Write(written); err != nil {
			return 0, err
		}
		if count += len(paths); progress != nil {
			progress(int64(at), int64(len(text)))
		}
	}
	return count, nil
}

// cleaned is resid.Clean, which most lines do not need.
func cleaned(text []byte, line bulk.Span) bulk.Span {
	typed := line.In(text)
	if len(typed) > 0 && typed[0] == '[' && typed[len(typed)-1] >= '0' && typed[len(typed)-1] < 0x80 {
		return line
	}
	clean := []byte(resid.Clean(string(typed)))
	return bulk.Span{Start: line.Start + uint32(bytes.Index(typed, clean)), Length: uint32(len(clean))}
}

// plainASCII reports whether a text needs no decoding: it is ASCII with no NUL, and no line ends in a bare CR.
func plainASCII(text []byte) bool {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for at := 0; at < len(text); at += 8 {
		if at+8 <= len(text) {
			word := binary.LittleEndian.Uint64(text[at:])
			if returns := word ^ ones*'\r'; (word|(word-ones)|(returns-ones))&highs == 0 {
				continue
			}
		}
		for i := at; i < min(at+8, len(text)); i++ {
			if c := text[i]; c == 0 || c >= 0x80 || c == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
				return false
			}
		}
	}
	return true
}
