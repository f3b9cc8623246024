package explorer

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/packice/packice/core/internal/query/check"
)

// HelpReport is what Check and Mods say, as Markdown to paste into a help channel.
func (s *Session) HelpReport(ctx context.Context, _ struct{}) (string, error) {
	checked, err := s.check(ctx)
	if err != nil {
		return "", err
	}
	if s.isLoose() {
		return checked.Markdown(), nil
	}
	page, err := s.Mods(ctx, ModsRequest{Learn: true})
	if err != nil || len(page.Mods) == 0 {
		return checked.Markdown(), err
	}
	var out strings.Builder
	line := func(format string, texts ...string) {
		var escaped []any
		for _, text := range texts {
			escaped = append(escaped, check.AsMarkdownText(text))
		}
		fmt.Fprintf(&out, format+"\n", escaped...)
	}
	line("\n**Mods: %s**\n", page.Summary)
	if page.Deploy != nil {
		line("%s\n", strings.TrimSpace(page.Deploy.Text+" "+page.Deploy.Deployed))
	}
	for _, loss := range page.Losses {
		line("- %s\n  Fix: %s", loss.Title, loss.Advice)
	}
	if page.MoreLosses != "" {
		line("- %s", page.MoreLosses)
	}
	line("\nLoad order, in which the last wins:")
	for i, mod := range page.Mods {
		line(strconv.Itoa(i+1)+". %s%s", mod.Name, standingInReport(mod))
	}
	return checked.Markdown() + out.String(), nil
}

// standingInReport is what follows a mod's name: its version, and whatever keeps it from working.
func standingInReport(mod ModRow) (text string) {
	if len(mod.Files) == 0 {
		text = " " + mod.Caption
	}
	var notes []string
	if !mod.On {
		notes = append(notes, "off")
	}
	for _, badge := range mod.Badges {
		notes = append(notes, badge.Text)
	}
	if notes != nil {
		text += " (" + strings.Join(notes, ", ") + ")"
	}
	for _, file := range mod.Files {
		if file.Note != "" && mod.On {
			text += ". " + strings.TrimPrefix(file.Name+": ", mod.Name+": ") + file.Note
		}
	}
	return text
}
