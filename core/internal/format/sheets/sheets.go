// Package sheets reads and writes the files that translators work in: CSV, PO, and other tools' JSON.
// A workbook is a set of tables here; package workbook has its format.
package sheets

import (
	"bytes"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/savedtext"
	"github.com/packice/packice/core/internal/base/signature"
)

// MaxSize is about ten times a sheet of all that Hitman 3 says, with its translation.
const MaxSize = 256 << 20

// Sheet is what one file holds.
type Sheet struct {
	File string
	Rows []Row
	// Omitted lists the parts of the file that could not be read as rows.
	Omitted []Omission
}

// Omission is a part of a file that is left out, such as a worksheet.
type Omission struct {
	Place string
	Why   *fault.Error
}

// Update says what an update of the game did to a row. It is "" if nothing happened.
type Update string

// The updates, as they are written in a sheet.
const (
	New     Update = "new"
	Changed Update = "changed"
	Gone    Update = "gone"
)

// Row is one string.
type Row struct {
	// Key is as it was written, and may be anything.
	Key                 string
	Name, Resource      string
	Source, Translation string
	// NoSource is true where the file does not say what was translated.
	NoSource bool
	// Language is that of the source, or "".
	Language string
	// OldTranslation is a translation that needs to be reviewed. OldSource is the text that it was made from, if the
	// game's text has changed since.
	OldSource, OldTranslation string
	Update                    Update
	// Recording is the name of a voice line's file, and Length says how long it plays. Only a recording script has
	// them, and they are never read back.
	Recording, Length string

	// Place is where in the file it is, such as "line 12".
	Place string
	// Damage says why the row cannot be used, or is nil.
	Damage *fault.Error
}

// Format is a kind of file.
type Format string

// The formats. JSON is only read.
const (
	CSV      Format = "csv"
	Workbook Format = "xlsx"
	PO       Format = "po"
	JSON     Format = "json"
)

var formats = map[string]Format{".csv": CSV, ".tsv": CSV, ".xlsx": Workbook, ".xlsm": Workbook, ".po": PO, ".pot": PO}

// FormatOf goes by a file's name. It is "" for one that is no sheet.
func FormatOf(name string) Format {
	name = strings.ToLower(name)
	if strings.HasSuffix(name, ".locr.json") {
		return JSON
	}
	return formats[path.Ext(name)]
}

// Sniff reports whether a file of any name begins like a table of translations, as Excel's "Unicode text" does.
// Sorting can move the headings far down, so a string's key in the first line counts too.
func Sniff(head []byte) bool {
	const searched = 64 << 10
	// The head may end in the middle of a character. Text that is not valid is refused when the whole file is read.
	decoded, _ := savedtext.Read(head[:min(len(head), searched)])
	text := string(decoded)
	firstLine, _, _ := strings.Cut(text, "\n")
	_, hasHeadings := separatorOf(text)
	return hasHeadings || keyCell.MatchString(firstLine)
}

// Write writes CSV or PO. language is that of the sources.
func Write(out io.Writer, format Format, rows []Row, language string) error {
	if format == PO {
		return writePO(out, rows, language)
	}
	return writeCSV(out, rows)
}

// Read reads anything but a workbook. An error names the file.
func Read(name string, data []byte) (Sheet, error) {
	s, err := read(name, data)
	if err != nil {
		return Sheet{}, fault.In(name, err)
	}
	s.File = name
	markGarbled(s.Rows)
	return s, nil
}

// ErrOtherWorkbook refuses a spreadsheet's own format.
var ErrOtherWorkbook = fault.New(fault.ErrUnsupported, "Save it as .xlsx, or as CSV in UTF-8.",
	"it looks like a workbook, but it is not an .xlsx file")

func read(name string, data []byte) (Sheet, error) {
	const oldOffice = "\xD0\xCF\x11\xE0"
	if signature.Of(data) == signature.Zip || bytes.HasPrefix(data, []byte(oldOffice)) {
		return Sheet{}, ErrOtherWorkbook
	}
	if FormatOf(name) == "" && !Sniff(data) {
		return Sheet{}, fault.New(fault.ErrFormat, "Give an .xlsx, .csv, .po or .locr.json file.",
			"it is not a translation sheet")
	}
	text, err := savedtext.Read(data)
	if err != nil {
		return Sheet{}, err
	}
	switch FormatOf(name) {
	case PO:
		return readPO(string(text))
	case JSON:
		rows, err := readLOCRJSON(name, text)
		return Sheet{Rows: rows}, err
	}
	return readCSV(string(text))
}

func onLine(line int) string { return fmt.Sprint("line ", line) }
