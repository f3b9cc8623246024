package check

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/packice/packice/core/words"
)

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
