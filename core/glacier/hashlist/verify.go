package hashlist

import (
	"context"

	"github.com/packice/packice/core/glacier/bulk"
	"github.com/packice/packice/core/glacier/rrid"
)

// Verify is [Entry.Verified] for every entry at once, which is many times faster in a browser.
func (l *List) Verify(ctx context.Context) ([]bool, error) {
	const batch = 4096
	var hasher bulk.Hasher
	verified := make([]bool, l.Len())
	spans := make([]bulk.Span, 0, batch)
	hashed := make([]rrid.ID, batch)
	for first := 0; first < l.Len(); first += batch {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		spans = spans[:0]
		for i := first; i < min(first+batch, l.Len()); i++ {
			spans = append(spans, bulk.Span{Start: l.starts[i], Length: l.starts[i+1] - l.starts[i] - 1})
		}
		hasher.Hash(l.folded, spans, hashed)
		for i, span := range spans {
			verified[first+i] = span.Length > 0 && hashed[i] == l.ids[first+i]<<8>>8
		}
	}
	return verified, nil
}
