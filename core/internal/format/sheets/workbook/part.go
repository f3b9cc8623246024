package workbook

import (
	"archive/zip"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

// errMalformed means that a part is not what the format allows. [Read] puts it into words for the user.
var errMalformed = errors.New("malformed part")

// encoding/xml holds a whole token, and every open element, in memory. Real workbooks stay far below these bounds.
const (
	maxToken = 4 << 20
	maxDepth = 100
)

// part reads one XML part of a workbook as a stream. Namespaces are ignored, so strict and ordinary files read alike.
type part struct {
	data    io.LimitedReader
	decoder *xml.Decoder
	depth   int
	// tick is called every few thousand tokens. An error stops the reading.
	tick   func() error
	tokens int
}

// readPart calls visit for each child of the root element. It reads the part to its end, to check the ZIP's checksum.
func (r *reader) readPart(ctx context.Context, file *zip.File, visit func(*part, xml.StartElement) error) error {
	if file == nil {
		return errMalformed
	}
	data, err := file.Open()
	if err != nil {
		return err
	}
	defer data.Close()
	p := &part{data: io.LimitedReader{R: data}}
	p.decoder = xml.NewDecoder(&p.data)
	p.tick = func() error {
		if r.progress != nil {
			r.progress(r.done+p.decoder.InputOffset(), r.total)
		}
		return ctx.Err()
	}
	roots := 0
	err = p.children(func(xml.StartElement) error {
		roots++
		return p.children(func(child xml.StartElement) error { return visit(p, child) })
	})
	r.done += p.decoder.InputOffset()
	switch {
	case !errors.Is(err, io.EOF):
		return err
	case roots != 1 || p.data.N == 0:
		return errMalformed
	}
	return nil
}

func (p *part) next() (xml.Token, error) {
	const tokensBetweenTicks = 1 << 12
	p.tokens++
	if p.tokens%tokensBetweenTicks == 0 {
		if err := p.tick(); err != nil {
			return nil, err
		}
	}
	p.data.N = maxToken
	token, err := p.decoder.Token()
	switch token.(type) {
	case xml.StartElement:
		p.depth++
	case xml.EndElement:
		p.depth--
	}
	if p.depth > maxDepth {
		return nil, errMalformed
	}
	return token, err
}

// children reads to the end of the current element, and calls visit for each child.
// What visit leaves unread is skipped.
func (p *part) children(visit func(xml.StartElement) error) error {
	for depth := p.depth; p.depth >= depth; {
		token, err := p.next()
		if err != nil {
			return err
		}
		if child, isStart := token.(xml.StartElement); isStart && p.depth == depth+1 {
			if err := visit(child); err != nil {
				return err
			}
		}
	}
	return nil
}

// text reads to the end of the current element, and returns its text.
func (p *part) text() (string, error) {
	var text strings.Builder
	for depth := p.depth; p.depth >= depth; {
		token, err := p.next()
		if err != nil {
			return "", err
		}
		if data, isText := token.(xml.CharData); isText {
			text.Write(data)
		}
	}
	return text.String(), nil
}

// richText reads a string, which may be split into runs with different fonts. Phonetic guides are no part of it.
func (p *part) richText() (string, error) {
	var runs []string
	var visit func(xml.StartElement) error
	visit = func(child xml.StartElement) error {
		switch child.Name.Local {
		case "r":
			return p.children(visit)
		case "t":
			run, err := p.text()
			runs = append(runs, unescape(run))
			return err
		}
		return nil
	}
	err := p.children(visit)
	return strings.Join(runs, ""), err
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
