package hashlist

import (
	"bytes"
	"context"
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/idindex"
	"github.com/packice/packice/core/internal/base/memory"
	"github.com/packice/packice/core/internal/base/savedtext"
)

// MaxSize is the longest text that a list may have. The largest real one is a third of it.
const MaxSize = 1 << 30

const (
	idDigits = 16
	// An ID, a dot, a short type, a comma and a line ending.
	shortestLine = idDigits + 3
	maxEntries   = 1 << 24
)

// Sniff reports whether a file that begins with these bytes is a list in plain text.
// Comments may come first, and so may labels, which end in a colon, as in a mod's own list.
func Sniff(head []byte) bool {
	text, _ := savedtext.Read(head) // Parse is the one to report a line that is not valid text.
	for line := range bytes.Lines(text) {
		line = bytes.TrimSpace(line)
		if _, _, _, isEntry := parseLine(line); isEntry {
			return true
		}
		if len(line) > 0 && line[0] != '#' && line[len(line)-1] != ':' {
			return false
		}
	}
	return false
}

// Parse reads "ID.TYPE,text" lines, and passes over any others. The list takes
// data for its own, and rearranges it. progress may be nil.
func Parse(ctx context.Context, data []byte, progress func(done, total int64)) (*List, error) {
	if len(data) > MaxSize {
		return nil,
			fault.New(fault.ErrUnsupported, "Use the list of one game.", "the list is longer than %d MiB", MaxSize>>20)
	}
	// The lines are split here, so that a bare CR does not cost a copy of the list.
	data = bytes.TrimRight(savedtext.Unicode(data), "\x00")
	var notText error
	if !utf8.Valid(data) {
		notText = savedtext.Check(data)
	}
	p := parser{&List{starts: []uint32{0}, folded: data[:0]}}
	total := len(data)
	for lines := 0; len(data) > 0; lines++ {
		if lines%(1<<14) == 0 {
			if err := p.checkpoint(ctx, total-len(data), total, progress); err != nil {
				return nil, err
			}
		}
		end, plain := scanLine(data)
		p.add(data[:end], plain)
		data = data[end:]
		for len(data) > 0 && endsLine(data[0]) {
			data = data[1:]
		}
	}
	if len(p.ids) == 0 {
		const fix = "Use hash_list.txt, latest-hashes.7z or hash_list.sml. Save a list of your own as UTF-8."
		return nil, fault.New(fault.ErrFormat, fix, "not a hash list: no line has the form ID.TYPE,path")
	}
	if notText != nil {
		return nil, notText
	}
	p.buildIndex()
	return p.List, nil
}

type parser struct {
	*List
}

func (p *parser) checkpoint(ctx context.Context, done, total int, progress func(done, total int64)) error {
	if progress != nil {
		progress(int64(done), int64(total))
	}
	if len(p.ids) > maxEntries {
		return fault.New(fault.ErrUnsupported, "Use the list of one game.", "the list has more than %d lines",
			maxEntries)
	}
	// Estimate the final number of entries from the part read so far, and allocate that at once. Growing by doubling
	// would leave the old arrays behind, and WebAssembly never gives memory back.
	if done > 0 && cap(p.ids)-len(p.ids) < 1<<14 {
		expected := min(len(p.ids)*total/done*9/8+1<<14, total/shortestLine+1, 2*maxEntries)
		// Each entry takes an ID, a type, a start and three slots of the index.
		if err := memory.Need(int64(expected)*(8+4+4+12), "the list's index"); err != nil {
			return err
		}
		p.ids = withRoom(p.ids, expected)
		p.types = withRoom(p.types, expected)
		p.starts = withRoom(p.starts, expected+1)
	}
	return ctx.Err()
}

func withRoom[T any](values []T, capacity int) []T {
	if cap(values) >= capacity {
		return values
	}
	return append(make([]T, 0, capacity), values...)
}

// scanLine finds the end of the first line, eight bytes at a time. plain is true
// if its text is sure to hold only ASCII and no capitals, as nearly all do.
func scanLine(data []byte) (end int, plain bool) {
	const ones, highs, textStart = 0x0101010101010101, 0x8080808080808080, idDigits + 6
	var odd uint64
	if len(data) >= textStart && data[textStart-1] == ',' && !slices.ContainsFunc(data[:textStart], endsLine) {
		end = textStart
	} else {
		odd = highs
	}
	for ; end+8 <= len(data); end += 8 {
		word := binary.LittleEndian.Uint64(data[end:])
		// Subtracting 14 from each byte borrows from the top bit wherever the byte is '\r' or lower. The line may end
		// in this word, so the loop below takes over.
		if controls := (word - ones*('\r'+1)) &^ word & highs; controls != 0 {
			break
		}
		// Set the top bit of each byte that is not ASCII, or that is at least 'A' and not above 'Z'.
		odd |= word | (word+ones*(0x80-'A'))&^(word+ones*(0x7F-'Z'))
	}
	for ; end < len(data) && !endsLine(data[end]); end++ {
		if c := data[end]; c >= 0x80 || c-'A' < 26 {
			odd = highs
		}
	}
	return end, odd&highs == 0
}

func endsLine(c byte) bool { return c == '\n' || c == '\r' }

// add appends a line's entry to the list. To save memory, folded is built in the very array that is being parsed. That
// is safe because each text is shorter than its line, so writing never catches up with reading.
func (p *parser) add(line []byte, plain bool) {
	id, kind, text, ok := parseLine(bytes.TrimSpace(line))
	if !ok {
		return
	}
	start := len(p.folded)
	p.folded = append(append(p.folded, text...), '\n')
	if !plain {
		p.fold(p.folded[start : len(p.folded)-1])
	}
	p.ids = append(p.ids, id)
	p.types = append(p.types, kind)
	p.starts = append(p.starts, uint32(len(p.folded)))
}

func (p *parser) fold(text []byte) {
	if !bytes.ContainsFunc(text, func(r rune) bool { return 'A' <= r && r <= 'Z' }) {
		return
	}
	if p.spelled == nil {
		p.spelled = map[uint32]string{}
	}
	p.spelled[uint32(len(p.ids))] = string(text)
	for i, c := range text {
		if c-'A' < 26 {
			text[i] += 'a' - 'A'
		}
	}
}

func parseLine(line []byte) (id rrid.ID, kind rpkg.Type, text []byte, ok bool) {
	if len(line) < idDigits+2 || line[idDigits] != '.' {
		return 0, 0, nil, false
	}
	for _, c := range line[:idDigits] {
		switch {
		case c-'0' < 10:
			id = id<<4 | rrid.ID(c-'0')
		case (c|0x20)-'a' < 6:
			id = id<<4 | rrid.ID((c|0x20)-'a'+10)
		default:
			return 0, 0, nil, false
		}
	}
	// A path may contain commas, so split at the first one only.
	name, text, _ := bytes.Cut(line[idDigits+1:], []byte{','})
	name = bytes.TrimSpace(name)
	text = bytes.TrimPrefix(bytes.TrimSpace(text), []byte(HintMark))
	return id, rpkg.TypeOf(string(name)), text, len(name) <= 4
}

func (l *List) buildIndex() {
	l.index = idindex.New(l.ids)
	for i := range l.ids {
		if i%idindex.Batch == 0 {
			l.index.Warm(l.ids[i:min(i+idindex.Batch, len(l.ids))])
		}
		earlier := l.index.Put(i)
		if earlier >= 0 && (l.Text(i) == "" || l.At(earlier).Verified()) {
			l.index.Put(earlier)
		}
	}
}
