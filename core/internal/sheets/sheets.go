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
}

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
	// OldTranslation awaits a second look. OldSource is what it was made from, if that has changed since.
	OldSource, OldTranslation string

	// Place is where in the file it is, such as "line 12".
	Place string
	// Damage is a clause that says why it cannot be used, or "".
	Damage string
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

// FormatOf goes by a file's name. It is "" for one that is no sheet.
func FormatOf(name string) Format {
	name = strings.ToLower(name)
	if strings.HasSuffix(name, ".locr.json") {
		return JSON
	}
	return map[string]Format{".csv": CSV, ".tsv": CSV, ".xlsx": Workbook, ".xlsm": Workbook, ".po": PO, ".pot": PO}[path.Ext(name)]
}

// Sniff reports whether a file of any name begins like a table of translations, as Excel's "Unicode text" does.
func Sniff(head []byte) bool {
	// The head may end in the middle of a character, and text that is not valid is refused when it is read.
	text, _ := savedtext.Read(head)
	_, found := separatorOf(text)
	return found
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
	rows, err := read(name, data)
	if err != nil {
		return Sheet{}, fault.In(name, err)
	}
	return Sheet{name, rows}, nil
}

// ErrOtherWorkbook refuses a spreadsheet's own format.
var ErrOtherWorkbook = fault.New(fault.ErrUnsupported, "Save it as .xlsx, or as CSV in UTF-8.", "it is a workbook that is not named as an .xlsx, or is of another kind")

func read(name string, data []byte) ([]Row, error) {
	const oldOffice = "\xD0\xCF\x11\xE0"
	if signature.Of(data) == signature.Zip || bytes.HasPrefix(data, []byte(oldOffice)) {
		return nil, ErrOtherWorkbook
	}
	if FormatOf(name) == "" && !Sniff(data) {
		return nil, fault.New(fault.ErrFormat, "Give an .xlsx, .csv, .po or .locr.json file.", "it is not a sheet of text")
	}
	text, err := savedtext.Read(data)
	if err != nil {
		return nil, err
	}
	switch FormatOf(name) {
	case PO:
		return readPO(string(text))
	case JSON:
		return readLOCRJSON(name, text)
	}
	return readCSV(text)
}

func onLine(line int) string { return fmt.Sprint("line ", line) }
