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

const (
	languageHeader = "X-Game-Language: "
	// updateComment begins a comment that PO editors show to the translator.
	updateComment = "#. update: "
)

var poEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

func poQuote(text string) string { return `"` + poEscapes.Replace(text) + `"` }

// writePO writes gettext's format, with each key as a msgctxt. A translation that awaits a second look is fuzzy.
func writePO(w io.Writer, rows []Row, language string) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, "msgid \"\"\nmsgstr \"\"\n")
	for _, header := range []string{
		"Project-Id-Version: Game text", "PO-Revision-Date: ", "Last-Translator: ", "Language-Team: ", "Language: ",
		"MIME-Version: 1.0",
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
		if row.Update != "" {
			fmt.Fprintln(out, updateComment+string(row.Update))
		}
		translation := row.Translation
		if row.OldTranslation != "" {
			translation = row.OldTranslation
			fmt.Fprintln(out, "#, fuzzy")
		}
		if row.OldSource != "" {
			fmt.Fprintln(out, "#| msgid", poQuote(row.OldSource))
		}
		fmt.Fprintf(out, "msgctxt %s\nmsgid %s\nmsgstr %s\n", poQuote(row.Key), poQuote(row.Source),
			poQuote(translation))
	}
	return out.Flush()
}

// poEntry has its texts by keyword. Those of a "#|" comment begin with "|".
type poEntry struct {
	texts  map[string]*strings.Builder
	last   *strings.Builder
	fuzzy  bool
	update Update
	line   int
}

func (e *poEntry) text(keyword string) string {
	if e.texts[keyword] == nil {
		return ""
	}
	return e.texts[keyword].String()
}

// hasOtherForms reports whether a plural form after the first is translated.
func (e *poEntry) hasOtherForms() bool {
	for keyword, text := range e.texts {
		if strings.HasPrefix(keyword, "msgstr[") && text.Len() > 0 {
			return true
		}
	}
	return false
}

type poReader struct {
	rows     []Row
	language string
	entry    poEntry
	// obsolete has the line of each translation that is commented out with "#~".
	obsolete []int
}

var (
	errObsolete = fault.New(fault.ErrUnsupported, `To use an obsolete entry, remove the "#~" from its lines.`,
		`it is marked as obsolete`)
	errPlural = fault.New(fault.ErrUnsupported, "Give it one msgstr.",
		"it has plural forms, which the game does not support")
)

func readPO(text string) (Sheet, error) {
	var r poReader
	number := 0
	for line := range strings.Lines(text) {
		number++
		if !r.take(strings.TrimSpace(line), number) {
			return Sheet{}, fault.New(fault.ErrDamaged,
				`Put each text between quotation marks, with \" for one within it and \\ for a backslash.`,
				"line %d is not valid in a PO file", number)
		}
	}
	if r.isInEntry() {
		return Sheet{}, fault.New(fault.ErrDamaged, "The file may have been cut short. Save or copy it again.",
			"the entry on line %d has no msgstr", r.entry.line)
	}
	r.finish()
	if r.rows == nil && r.obsolete == nil {
		return Sheet{}, fault.New(fault.ErrFormat, "Save or copy the file again.", "it has no entries")
	}
	s := Sheet{Rows: r.rows}
	for _, line := range r.obsolete {
		s.Omitted = append(s.Omitted, Omission{onLine(line), errObsolete})
	}
	return s, nil
}

// isInEntry reports whether an entry has begun and has yet to reach its msgstr.
func (r *poReader) isInEntry() bool { return r.entry.line != 0 && r.entry.texts["msgstr"] == nil }

var (
	poKeyword           = regexp.MustCompile(`^(msgctxt|msgid|msgid_plural|msgstr|msgstr\[\d\])$`)
	obsoleteTranslation = regexp.MustCompile(`^#~\s*msgstr\b`)
)

// take reports whether it understood the line.
func (r *poReader) take(line string, number int) bool {
	if line == "" {
		return true
	}
	if r.entry.texts["msgstr"] != nil && line[0] != '"' && !strings.HasPrefix(line, "msgstr[") {
		r.finish()
	}
	if strings.HasPrefix(line, "#~") {
		if r.isInEntry() {
			return false
		}
		if obsoleteTranslation.MatchString(line) {
			r.obsolete = append(r.obsolete, number)
		}
		// The comments above an obsolete entry are its own, and not the next one's.
		r.entry = poEntry{}
		return true
	}
	line, previous := strings.CutPrefix(line, "#|")
	if strings.HasPrefix(line, "#") {
		r.entry.fuzzy = r.entry.fuzzy || strings.HasPrefix(line, "#,") && strings.Contains(line, "fuzzy")
		if update, found := strings.CutPrefix(line, updateComment); found {
			r.entry.update = Update(update)
		}
		return true
	}
	quote := strings.IndexByte(line, '"')
	if quote < 0 {
		return false
	}
	text, err := strconv.Unquote(line[quote:])
	keyword := strings.TrimSpace(line[:quote])
	if err != nil || !utf8.ValidString(text) || keyword == "" && r.entry.last == nil ||
		keyword != "" && !poKeyword.MatchString(keyword) {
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
	row := Row{
		Key: e.text("msgctxt"), Source: e.text("msgid"), Translation: e.text("msgstr"),
		Language: r.language, Update: e.update, Place: onLine(e.line),
	}
	if row.Key+row.Source == "" {
		if _, after, given := strings.Cut(row.Translation, languageHeader); given {
			r.language, _, _ = strings.Cut(after, "\n")
		}
		return
	}
	if e.hasOtherForms() {
		row.Damage = errPlural
	}
	if e.fuzzy {
		row.OldSource = e.text("|msgid")
		row.OldTranslation = row.Translation
		row.Translation = ""
	}
	r.rows = append(r.rows, row)
}
