package resourcedata

import (
	"context"

	"github.com/packice/packice/core/glacier/rpkg"
)

// Heads decodes the first n bytes of many resources, and reads little more than that of each. It goes through
// them in the order that they lie in their files. head is nil for one that cannot be read, and is valid until
// visit returns. Heads fails only if ctx ends. progress may be nil, and counts resources.
func Heads(
	ctx context.Context, resources []Resource, n int, progress func(done, total int64), visit func(i int, head []byte),
) error {
	f := fetcher{headSize: int64(n)}
	files := fileNumbers{}
	queue := make([]job, len(resources))
	for i, r := range resources {
		e := r.entry()
		queue[i] = job{int32(i), files.of(r), e.Offset, f.wanted(e)}
	}
	inFileOrder(queue)
	// A batch is short, because the reads between two heads are not counted in its size.
	const headsAtOnce = 256
	for len(queue) > 0 {
		batch := make([]Resource, min(nextBatch(queue, bytesOfSingles), headsAtOnce))
		for k := range batch {
			batch[k] = resources[queue[k].index]
		}
		heads := f.fetch(ctx, batch)
		if err := ctx.Err(); err != nil {
			return err
		}
		for k, stored := range heads {
			visit(int(queue[k].index), decodeHead(batch[k].entry(), stored, n))
		}
		queue = queue[len(batch):]
		if progress != nil {
			progress(int64(len(resources)-len(queue)), int64(len(resources)))
		}
	}
	return nil
}

// storedHeadSize is how many stored bytes are sure to hold the first n bytes of a resource. An LZ4 block may
// begin with one long run of literals, and spends a byte on each 255 of that run's length before the run starts.
func storedHeadSize(e rpkg.Entry, n int64) int64 {
	if e.Compressed() {
		n = 2*n + int64(e.Size)/255 + 16
	}
	return min(n, e.StoredSize())
}

func decodeHead(e rpkg.Entry, stored []byte, n int) []byte {
	compressed := e.Compressed()
	e.CompressedSize = 0
	stored, _ = e.Decode(stored, nil) // This only unscrambles, which cannot fail.
	if compressed {
		return lz4Head(stored, n)
	}
	return stored
}

// lz4Head decodes up to n bytes from the start of an LZ4 block. The LZ4 library can decode only a whole block.
// A block is a series of sequences. Each has a token, some literal bytes, and then a match that repeats earlier output.
func lz4Head(block []byte, n int) (head []byte) {
	// A length of 15 in the token goes on in the bytes that follow, up to the first that is not 255.
	length := func(start byte) int {
		total := int(start)
		for more := start == 15; more && len(block) > 0; block = block[1:] {
			total += int(block[0])
			more = block[0] == 255
		}
		return total
	}
	for len(block) > 0 && len(head) < n {
		token := block[0]
		block = block[1:]
		literals := length(token >> 4)
		literals = min(literals, len(block))
		head = append(head, block[:min(literals, n-len(head))]...)
		block = block[literals:]
		if len(block) < 2 {
			break
		}
		distance := int(block[0]) | int(block[1])<<8
		block = block[2:]
		if distance == 0 || distance > len(head) {
			break
		}
		const shortestMatch = 4
		for range min(length(token&15)+shortestMatch, n-len(head)) {
			head = append(head, head[len(head)-distance])
		}
	}
	return head
}
