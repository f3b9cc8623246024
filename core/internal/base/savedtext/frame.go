package savedtext

import "strings"

// frame is a file cut in three: mark + body + tail.
type frame struct {
	encoding Encoding
	mark     string // The byte order mark, if any.
	body     string
	tail     string // Trailing NULs, and the odd last byte of UTF-16.
}

// line is one line, both as stored and as read.
type line struct {
	raw      string
	text     string
	encoding Encoding
	ending   string // "\n", "\r\n", "\r", or "" on the last line.
}

func frameOf(data []byte) frame {
	file := string(data)
	encoding, mark := sniff(file)
	rest := file[len(mark):]
	size := encoding.unitSize()
	end := len(rest) - len(rest)%size
	for end > 0 && encoding.unit(rest, end-size) == 0 {
		end -= size
	}
	return frame{encoding: encoding, mark: mark, body: rest[:end], tail: rest[end:]}
}

func sniff(file string) (encoding Encoding, mark string) {
	switch {
	case strings.HasPrefix(file, "\xEF\xBB\xBF"):
		return UTF8, file[:3]
	case strings.HasPrefix(file, "\xFF\xFE"):
		return UTF16LE, file[:2]
	case strings.HasPrefix(file, "\xFE\xFF"):
		return UTF16BE, file[:2]
	}

	// Without a mark, UTF-16 shows by the NUL in each Latin character.
	const sampleSize = 4 << 10
	sample := strings.TrimRight(file[:min(len(file), sampleSize)], "\x00")
	var nuls [2]int
	for i := range len(sample) {
		if sample[i] == 0 {
			nuls[i%2]++
		}
	}
	switch quarter := len(sample) / 4; {
	case nuls[1]-nuls[0] >= max(quarter, 1):
		return UTF16LE, ""
	case nuls[0]-nuls[1] >= max(quarter, 1):
		return UTF16BE, ""
	}
	return UTF8, ""
}

// lines yields at least one line. A body that ends in a line ending has an
// empty last line.
func (f frame) lines(yield func(line) bool) {
	for rest := f.body; ; {
		var l line
		l.raw, l.ending, rest = f.cutLine(rest)
		l.text, l.encoding = f.encoding.decode(l.raw)
		if !yield(l) || l.ending == "" {
			return
		}
	}
}

func (f frame) cutLine(raw string) (first, ending, rest string) {
	size := f.encoding.unitSize()
	for at := 0; at < len(raw); at += size {
		switch f.encoding.unit(raw, at) {
		case '\n':
			return raw[:at], "\n", raw[at+size:]
		case '\r':
			if next := at + size; next < len(raw) && f.encoding.unit(raw, next) == '\n' {
				return raw[:at], "\r\n", raw[next+size:]
			}
			return raw[:at], "\r", raw[at+size:]
		}
	}
	return raw, "", ""
}
