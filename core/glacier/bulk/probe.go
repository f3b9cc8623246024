package bulk

import (
	"crypto/md5"
	"encoding"
	"encoding/binary"
	"hash"
	"slices"

	"github.com/packice/packice/core/glacier/rrid"
)

// savableHash is what crypto/md5 offers for saving its state.
type savableHash interface {
	hash.Hash
	encoding.BinaryAppender
	encoding.BinaryUnmarshaler
}

// Prober tries lower-case candidate paths against targets. Each goroutine needs its own.
type Prober struct {
	// Tried counts the candidates so far.
	Tried int64

	targets *Targets
	hit     func(path string, id rrid.ID)
	hasher  Hasher
	md5     savableHash
	saved   []byte
	prefix  Prefix
	sum     [md5.Size]byte
	scratch []uint32
	// Whole candidates wait here until there is a batch.
	text  []byte
	spans []Span
	ids   [batch]rrid.ID
}

// NewProber returns a prober that calls hit for each candidate that hashes to a target. hit must not use the prober.
func NewProber(targets *Targets, hit func(path string, id rrid.ID)) *Prober {
	return &Prober{targets: targets, hit: hit, md5: md5.New().(savableHash)}
}

// Try tries the parts joined together. The answer may wait for [Prober.Flush].
func (p *Prober) Try(parts ...string) {
	start := len(p.text)
	for _, part := range parts {
		p.text = append(p.text, part...)
	}
	p.queue(start)
}

func (p *Prober) queue(start int) {
	p.Tried++
	p.spans = append(p.spans, Span{uint32(start), uint32(len(p.text) - start)})
	if len(p.spans) == batch {
		p.Flush()
	}
}

// Flush tries the candidates that are waiting.
func (p *Prober) Flush() {
	p.text = slices.Grow(p.text, Slack)
	p.hasher.Hash(p.text, p.spans, p.ids[:])
	for i, span := range p.spans {
		if p.targets.mayHold(uint32(p.ids[i])) {
			p.report(p.ids[i], "", span.In(p.text))
		}
	}
	p.text = p.text[:0]
	p.spans = p.spans[:0]
}

func (p *Prober) report(hashed rrid.ID, prefix string, ending []byte) {
	if at := p.targets.byHash.Find(hashed); at >= 0 {
		p.hit(prefix+string(ending), p.targets.ids[at])
	}
}

// TryEndings tries a prefix before each ending. It hashes the prefix once, and
// with a few dozen endings or more is several times faster than Try.
func (p *Prober) TryEndings(prefix string, endings *Endings) {
	if endings.count < Lanes {
		for i := range endings.count {
			start := len(p.text)
			p.text = append(append(p.text, prefix...), endings.at(i)...)
			p.queue(start)
		}
		return
	}
	p.Tried += int64(endings.count)
	p.saved = append(p.saved[:0], prefix...)
	p.md5.Reset()
	p.md5.Write(p.saved)
	// crypto/md5 cannot fail to save or restore its own state.
	p.saved, _ = p.md5.AppendBinary(p.saved[:0])
	if kernel != nil {
		p.tryWithKernel(prefix, endings)
		return
	}
	for i := range endings.count {
		_ = p.md5.UnmarshalBinary(p.saved)
		p.md5.Write(endings.at(i))
		sum := p.md5.Sum(p.sum[:0])
		if second := binary.BigEndian.Uint32(sum[4:]); p.targets.mayHold(second) {
			p.report(idOf(binary.BigEndian.Uint32(sum), second), prefix, endings.at(i))
		}
	}
}

func (p *Prober) tryWithKernel(prefix string, e *Endings) {
	// The saved state is four bytes of signature, the four words, and the unfinished block padded with zeros.
	for i := range p.prefix.State {
		p.prefix.State[i] = binary.BigEndian.Uint32(p.saved[4+4*i:])
	}
	copy(p.prefix.Tail[:], p.saved[20:])
	p.prefix.Length = uint32(len(prefix))
	first := &p.hasher.first
	second := &p.hasher.second
	passed := &p.hasher.order
	for at := 0; at < e.count; at += batch {
		n := min(batch, len(e.starts)-at)
		if quicker, can := kernel.(sweeper); can {
			rows := e.rows()
			p.scratch = slices.Grow(p.scratch[:0], rows.scratch)[:rows.scratch]
			quicker.Sweep(&p.prefix, rows.words[rows.batches[at/batch]:], p.scratch, e.lengths[at:][:n], first[:n],
				second[:n])
		} else {
			kernel.Digest(&p.prefix, e.text, e.starts[at:][:n], e.lengths[at:][:n], first[:n], second[:n])
		}
		for _, i := range passed[:kernel.Sift(&p.targets.filter, second[:min(n, e.count-at)], passed[:])] {
			p.report(idOf(first[i], second[i]), prefix, e.at(at+int(i)))
		}
	}
}
