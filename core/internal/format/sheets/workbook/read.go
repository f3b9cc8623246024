package workbook

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"path"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/memory"
	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/words"
)

const tooMuch = "Remove the worksheets and columns that are not needed."

var (
	errUnreadable = fault.New(fault.ErrDamaged, "Save it again as .xlsx with no password, or as CSV in UTF-8.",
		"it is damaged, has a password, or is not an .xlsx workbook")
	errTooLarge = fault.New(fault.ErrUnsupported, tooMuch, "it holds more than %s MiB when unzipped",
		words.Number(MaxUnzipped>>20))
	errTooManyCells = fault.New(fault.ErrUnsupported, tooMuch, "it has more than %s cells", words.Number(MaxCells))
)

// reader holds what the worksheets of one workbook share.
type reader struct {
	// parts has the files of the ZIP by their names in lower case.
	parts  map[string]*zip.File
	shared []string
	// showsDigits says of each cell style whether it shows a whole number as it was typed.
	showsDigits []bool
	// cells and textSize count what has been read so far.
	cells, textSize int
	// done and total are the unzipped sizes of the parts that have been read, and of all of them.
	done, total int64
	progress    func(done, total int64)
}

// Read returns the cells of each worksheet, hidden ones included. If any part is damaged, the whole file is refused.
// progress may be nil.
func Read(ctx context.Context, data []byte, progress func(done, total int64)) ([]sheets.Table, error) {
	r := reader{parts: map[string]*zip.File{}, progress: progress}
	tables, err := r.read(ctx, data)
	_, isExplained := errors.AsType[*fault.Error](err)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && !isExplained:
		return nil, errUnreadable
	}
	return tables, err
}

func (r *reader) read(ctx context.Context, data []byte) ([]sheets.Table, error) {
	if err := r.open(data); err != nil {
		return nil, err
	}
	root, err := r.readRelations(ctx, "")
	if err != nil {
		return nil, err
	}
	book := root.targetOf("officeDocument")
	related, err := r.readRelations(ctx, book)
	if err != nil {
		return nil, err
	}
	if err := r.readStrings(ctx, related.targetOf("sharedStrings")); err != nil {
		return nil, err
	}
	if err := r.readStyles(ctx, related.targetOf("styles")); err != nil {
		return nil, err
	}
	tables := []sheets.Table{}
	err = r.readPart(ctx, r.parts[book], func(p *part, list xml.StartElement) error {
		if list.Name.Local != "sheets" {
			return nil
		}
		return p.children(func(sheet xml.StartElement) error {
			id := attribute(sheet, "id")
			table, err := r.readWorksheet(ctx, attribute(sheet, "name"), r.parts[related[id].target])
			// A part is read only once, however many sheets name it.
			delete(r.parts, related[id].target)
			tables = append(tables, table)
			return err
		})
	})
	return tables, err
}

func (r *reader) open(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	for _, file := range archive.File {
		r.parts[partName("", file.Name)] = file
		r.total += int64(min(file.UncompressedSize64, MaxUnzipped+1))
	}
	if r.total > MaxUnzipped {
		return errTooLarge
	}
	return memory.Need(r.total, "the workbook")
}

// partName resolves a name that is relative to a folder, or that begins with a slash.
func partName(folder, name string) string {
	name = strings.ToLower(strings.ReplaceAll(name, `\`, "/"))
	if !path.IsAbs(name) {
		name = path.Join("/", folder, name)
	}
	return name
}

// relation leads from one part to another. Its kind is the last word of its type, such as "styles".
type relation struct{ kind, target string }

// relations are by their IDs.
type relations map[string]relation

// targetOf returns the name of the part of a kind that a workbook has at most once, or "".
func (all relations) targetOf(kind string) string {
	for _, r := range all {
		if r.kind == kind {
			return r.target
		}
	}
	return ""
}

// readRelations reads those of a part, or those of the whole file if the name is "".
func (r *reader) readRelations(ctx context.Context, name string) (relations, error) {
	folder, file := path.Split(name)
	all := relations{}
	listing := r.parts[partName(folder, "_rels/"+file+".rels")]
	return all, r.readPart(ctx, listing, func(_ *part, e xml.StartElement) error {
		all[attribute(e, "Id")] = relation{path.Base(attribute(e, "Type")), partName(folder, attribute(e, "Target"))}
		return nil
	})
}

func (r *reader) readStrings(ctx context.Context, name string) error {
	if name == "" {
		return nil
	}
	return r.readPart(ctx, r.parts[name], func(p *part, item xml.StartElement) error {
		if item.Name.Local != "si" {
			return nil
		}
		if len(r.shared) == MaxCells {
			return errTooManyCells
		}
		text, err := p.richText()
		r.shared = append(r.shared, text)
		return err
	})
}

func (r *reader) readStyles(ctx context.Context, name string) error {
	if name == "" {
		return nil
	}
	// The built-in number formats 0, 1 and 49 are General, "0" and Text. LibreOffice defines its own copies of them.
	plain := map[string]bool{"": true, "0": true, "1": true, "49": true}
	return r.readPart(ctx, r.parts[name], func(p *part, list xml.StartElement) error {
		return p.children(func(item xml.StartElement) error {
			switch format := attribute(item, "numFmtId"); list.Name.Local {
			case "numFmts":
				code := attribute(item, "formatCode")
				plain[format] = strings.EqualFold(code, "General") || code == "0" || code == "@"
			case "cellXfs":
				r.showsDigits = append(r.showsDigits, plain[format])
			}
			return nil
		})
	})
}
