package workbook

import (
	"archive/zip"
	"bufio"
	"cmp"
	"context"
	"encoding/xml"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/words"
)

const (
	schemas       = "http://schemas.openxmlformats.org/"
	mainNamespace = schemas + "spreadsheetml/2006/main"
	relationTypes = schemas + "officeDocument/2006/relationships"
	contentType   = "application/vnd.openxmlformats-officedocument.spreadsheetml."
)

const contentTypesPart = `<Types xmlns="` + schemas + `package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="` + contentType + `sheet.main+xml"/>
<Override PartName="/xl/styles.xml" ContentType="` + contentType + `styles+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="` + contentType + `worksheet+xml"/>
</Types>`

const rootRelationsPart = `<Relationships xmlns="` + schemas + `package/2006/relationships">
<Relationship Id="rId1" Type="` + relationTypes + `/officeDocument" Target="xl/workbook.xml"/>
</Relationships>`

// workbookPart takes the name of the worksheet.
const workbookPart = `<workbook xmlns="` + mainNamespace + `" xmlns:r="` + relationTypes + `">
<bookViews><workbookView/></bookViews>
<sheets><sheet name="%s" sheetId="1" r:id="rId1"/></sheets>
</workbook>`

const workbookRelationsPart = `<Relationships xmlns="` + schemas + `package/2006/relationships">
<Relationship Id="rId1" Type="` + relationTypes + `/worksheet" Target="worksheets/sheet1.xml"/>
<Relationship Id="rId2" Type="` + relationTypes + `/styles" Target="styles.xml"/>
</Relationships>`

// The styles are numbered by their places in cellXfs. Number format 49 is Text.
const bodyStyle, headingStyle = "1", "2"

const stylesPart = `<styleSheet xmlns="` + mainNamespace + `">
<fonts count="2">
<font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font>
</fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="3">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyAlignment="1">
<alignment vertical="top" wrapText="1"/>
</xf>
<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`

// worksheetStart keeps the headings in view while the rows scroll.
const worksheetStart = `<worksheet xmlns="` + mainNamespace + `">
<sheetViews><sheetView tabSelected="1" workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
</sheetView></sheetViews>
`

var widths = map[string]int{"key": 28, "name": 24, "source language": 16, "resource": 30, "update": 10}

// Write gives every cell the format of text, so that nothing typed into one becomes a number or a formula.
// The table's first row is its headings. progress may be nil.
func Write(ctx context.Context, out io.Writer, table sheets.Table, progress func(done, total int64)) error {
	if len(table.Cells) > maxRows {
		return fault.New(fault.ErrUnsupported, "Save it as CSV or as a PO file.",
			"it would have more than the %s rows that a worksheet holds", words.Number(maxRows))
	}
	archive := zip.NewWriter(out)
	for _, part := range []struct{ name, text string }{
		{"[Content_Types].xml", contentTypesPart},
		{"_rels/.rels", rootRelationsPart},
		{"xl/workbook.xml", fmt.Sprintf(workbookPart, markupEscapes.Replace(table.Name))},
		{"xl/_rels/workbook.xml.rels", workbookRelationsPart},
		{"xl/styles.xml", stylesPart},
	} {
		if err := writePart(archive, part.name, func(w *bufio.Writer) { put(w, part.text) }); err != nil {
			return err
		}
	}
	err := writePart(archive, "xl/worksheets/sheet1.xml", func(w *bufio.Writer) {
		writeWorksheet(ctx, w, table.Cells, progress)
	})
	return cmp.Or(err, ctx.Err(), archive.Close())
}

// writePart gives write a buffer, which remembers the first error until it is flushed.
func writePart(archive *zip.Writer, name string, write func(*bufio.Writer)) error {
	// A fixed date makes the same table give the same bytes.
	earliest := time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)
	part, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: earliest})
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(part, 64<<10)
	put(w, xml.Header)
	write(w)
	return w.Flush()
}

var markupEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

// writeWorksheet puts each text in its cell. A table of shared strings would have to be held in memory.
func writeWorksheet(ctx context.Context, w *bufio.Writer, rows [][]string, progress func(done, total int64)) {
	put(w, worksheetStart, "<cols>")
	for i, heading := range rows[0] {
		fmt.Fprintf(w, `<col min="%d" max="%[1]d" width="%d" style="%s" customWidth="1"/>`,
			i+1, cmp.Or(widths[heading], 60), bodyStyle)
	}
	put(w, "</cols><sheetData>")
	style := headingStyle
	for i := 0; i < len(rows) && ctx.Err() == nil; i++ {
		if progress != nil && i%1000 == 0 {
			progress(int64(i), int64(len(rows)))
		}
		number := strconv.Itoa(i + 1)
		put(w, `<row r="`, number, `">`)
		for column, text := range rows[i] {
			// An empty cell takes the style of its column.
			if text != "" {
				writeCell(w, columnName(column)+number, style, text)
			}
		}
		put(w, "</row>")
		style = bodyStyle
	}
	put(w, "</sheetData></worksheet>")
}

func writeCell(w *bufio.Writer, reference, style, text string) {
	open := "<t>"
	if strings.TrimSpace(text) != text || strings.Contains(text, "\n") {
		open = `<t xml:space="preserve">`
	}
	put(w, `<c r="`, reference, `" s="`, style, `" t="inlineStr"><is>`)
	put(w, open, markupEscapes.Replace(escape(text)), "</t></is></c>")
}

func put(w *bufio.Writer, pieces ...string) {
	for _, piece := range pieces {
		_, _ = w.WriteString(piece) // An error waits for Flush.
	}
}
