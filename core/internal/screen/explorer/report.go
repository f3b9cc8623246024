package explorer

import (
	"context"
	"fmt"
	"strings"

	"github.com/packice/packice/core/internal/query/check"
	"github.com/packice/packice/core/internal/screen/host"
)

// HelpReport is what Check and Mods say, as Markdown to paste into a help channel.
func (s *Session) HelpReport(ctx context.Context, _ struct{}) (string, error) {
	if err := s.needOpen(); err != nil {
		return "", err
	}
	checked, err := check.Run(ctx, s.game, check.Options{Progress: host.Stage(s.host, "Checking")})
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
	for _, mod := range page.Mods {
		state := ""
		if !mod.On {
			state = " (off)"
		}
		line("1. %s%s: %s", mod.Name, state, mod.Caption)
	}
	return checked.Markdown() + out.String(), nil
}
