package check

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/words"
)

// Report is the answer of [Run].
type Report struct {
	// Headline is like "2 errors and 1 warning", "No problems found" or "Only partly checked". Notes are no problems.
	Headline string `json:"headline"`
	// Checked says what was checked, and what was skipped and why.
	Checked string `json:"checked"`
	// Partial is true if some of what was opened went unchecked.
	Partial  bool `json:"partial"`
	Errors   int  `json:"errors"`
	Warnings int  `json:"warnings"`
	// Findings are errors, then warnings, then notes. They are never nil.
	Findings []finding.Finding `json:"findings"`
}

// mostOfACode is where the rules that run over a definition's lines stop.
const mostOfACode = 100

func newReport(result Result) Report {
	count := map[finding.Severity]int{}
	onLines := map[finding.Code]int{}
	isCapped := map[finding.Severity]bool{}
	for _, f := range result.Findings {
		count[f.Severity]++
		if f.Line > 0 && f.Code != finding.PatchAboveLevel {
			onLines[f.Code]++
		}
		isCapped[f.Severity] = isCapped[f.Severity] || onLines[f.Code] == mostOfACode
	}
	var counted []string
	for _, severity := range []finding.Severity{finding.Error, finding.Warning} {
		switch {
		case isCapped[severity]:
			counted = append(counted, words.Number(count[severity])+" or more "+string(severity)+"s")
		case count[severity] > 0:
			counted = append(counted, words.Count(count[severity], string(severity)))
		}
	}
	allClear := "No problems found"
	if result.Partial {
		allClear = "Only partly checked"
	}
	return Report{
		Headline: cmp.Or(words.List(counted), allClear), Checked: result.Checked, Partial: result.Partial,
		Errors: count[finding.Error], Warnings: count[finding.Warning], Findings: result.Findings,
	}
}

const (
	maxMarkdownBytes = 8000
	maxMarkdownRunes = 600
)

// Markdown is the report for a chat or a bug tracker. It names files but not
// where they lie, and past about 8,000 bytes it only counts the findings left.
func (r Report) Markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "**Packice: %s**\n\n%s\n", AsMarkdownText(r.Headline), AsMarkdownText(r.Checked))
	if len(r.Findings) > 0 {
		out.WriteString("\n")
	}
	for i, f := range r.Findings {
		place := ""
		if f.Line > 0 {
			place = fmt.Sprintf(" (line %d)", f.Line)
		}
		item := fmt.Sprintf("- **%s** `%s`%s: %s\n  Fix: %s\n", f.Severity, f.Code, place, AsMarkdownText(f.Message),
			AsMarkdownText(f.Hint))
		if out.Len()+len(item) > maxMarkdownBytes {
			fmt.Fprintf(&out, "\n%s not shown.\n", words.Count(len(r.Findings)-i, "more finding"))
			break
		}
		out.WriteString(item)
	}
	return out.String()
}

// Chats find mentions and addresses even behind a backslash, so a zero-width space breaks those.
var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, ">", `\>`,
	"~", `\~`, "|", `\|`, "&", `\&`, "#", `\#`, "$", `\$`,
	"@", "@\u200b", "://", ":\u200b//", "www.", "www\u200b.")

// AsMarkdownText keeps names from files from becoming markup.
func AsMarkdownText(text string) string {
	short := fmt.Sprintf("%.*s", maxMarkdownRunes, text)
	if len(short) < len(text) {
		short += "…"
	}
	return markdownEscaper.Replace(strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, short))
}
