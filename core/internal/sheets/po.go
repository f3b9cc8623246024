package sheets

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/packice/packice/core/fault"
)

// PO is read by hand: the Go libraries for it give no line numbers, or never return from a blank line within a text.

const languageHeader = "X-Game-Language: "

var poEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

func poQuote(text string) string { return `"` + poEscapes.Replace(text) + `"` }

// writePO writes gettext's format, with each key as a msgctxt. A translation that awaits a second look is fuzzy.
func writePO(w io.Writer, rows []Row, language string) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, "msgid \"\"\nmsgstr \"\"\n")
	for _, header := range []string{
		"Project-Id-Version: Game text", "PO-Revision-Date: ", "Last-Translator: ", "Language-Team: ", "Language: ", "MIME-Version: 1.0",
		"Content-Type: text/plain; charset=UTF-8", "Content-Transfer-Encoding: 8bit", languageHeader + language,
	} {
		fmt.Fprintln(out, poQuote(header+"\n"))
	}
	for _, row := range rows {
		fmt.Fprintln(out)
		for _, comment := range []string{row.Name, row.Resource} {
			if comment != "" {
				fmt.Fprintln(out, "#.", poEscapes.Replace(comment))
			}
		}
		translation := row.Translation
		if row.OldTranslation != "" {
			translation = row.OldTranslation
			fmt.Fprintln(out, "#, fuzzy")
		}
		if row.OldSource != "" {
			fmt.Fprintln(out, "#| msgid", poQuote(row.OldSource))
		}
		fmt.Fprintf(out, "msgctxt %s\nmsgid %s\nmsgstr %s\n", poQuote(row.Key), poQuote(row.Source), poQuote(translation))
	}
	return out.Flush()
}

// poEntry has its texts by keyword. Those of a "#|" comment begin with "|".
type poEntry struct {
	texts map[string]*strings.Builder
	last  *strings.Builder
	fuzzy bool
	line  int
}

func (e *poEntry) text(keyword string) string {
	if e.texts[keyword] == nil {
		return ""
	}
	return e.texts[keyword].String()
}

type poReader struct {
	rows     []Row
	language string
	entry    poEntry
}

func readPO(text string) ([]Row, error) {
	var r poReader
	number := 0
	for line := range strings.Lines(text) {
		number++
		if !r.take(strings.TrimSpace(line), number) {
			return nil, fault.New(fault.ErrDamaged, `Put each text between quotation marks, with \" for one within it and \\ for a backslash.`, "line %d is not a line of a PO file", number)
		}
	}
	r.finish()
	return r.rows, nil
}

var poKeyword = regexp.MustCompile(`^(msgctxt|msgid|msgid_plural|msgstr|msgstr\[\d\])$`)

// take reports whether it understood the line.
func (r *poReader) take(line string, number int) bool {
	if line == "" {
		return true
	}
	if r.entry.texts["msgstr"] != nil && line[0] != '"' {
		r.finish()
	}
	// The comments above an obsolete entry are its own, and not the next one's.
	if strings.HasPrefix(line, "#~") {
		r.entry = poEntry{}
		return true
	}
	line, previous := strings.CutPrefix(line, "#|")
	if strings.HasPrefix(line, "#") {
		r.entry.fuzzy = r.entry.fuzzy || strings.HasPrefix(line, "#,") && strings.Contains(line, "fuzzy")
		return true
	}
	quote := strings.IndexByte(line, '"')
	if quote < 0 {
		return false
	}
	text, err := strconv.Unquote(line[quote:])
	keyword := strings.TrimSpace(line[:quote])
	if err != nil || !utf8.ValidString(text) || keyword == "" && r.entry.last == nil || keyword != "" && !poKeyword.MatchString(keyword) {
		return false
	}
	if keyword != "" && !r.begin(keyword, previous, number) {
		return false
	}
	r.entry.last.WriteString(text)
	return true
}

// begin refuses a keyword that the entry has had, which means that its msgstr is missing.
func (r *poReader) begin(keyword string, previous bool, number int) bool {
	e := &r.entry
	if e.texts == nil {
		e.texts = map[string]*strings.Builder{}
	}
	switch {
	case previous:
		keyword = "|" + keyword
	case keyword == "msgstr[0]":
		keyword = "msgstr"
	case e.line == 0:
		e.line = number
	}
	repeated := e.texts[keyword] != nil
	e.last = new(strings.Builder)
	e.texts[keyword] = e.last
	return !repeated
}

func (r *poReader) finish() {
	e := r.entry
	r.entry = poEntry{}
	row := Row{Key: e.text("msgctxt"), Source: e.text("msgid"), Translation: e.text("msgstr"), Language: r.language, Place: onLine(e.line)}
	if row.Key+row.Source == "" {
		if _, after, given := strings.Cut(row.Translation, languageHeader); given {
			r.language, _, _ = strings.Cut(after, "\n")
		}
		return
	}
	if e.fuzzy {
		row.OldSource = e.text("|msgid")
		row.OldTranslation = row.Translation
		row.Translation = ""
	}
	r.rows = append(r.rows, row)
}
