package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/workspace"
)

func (c *cli) check() *cobra.Command {
	var options workspace.CheckOptions
	var modsFrom int
	cmd := &cobra.Command{
		Use:     "check DIR",
		Short:   "Say why a mod does not load, and how to fix it",
		Example: "  packice check Runtime\n  packice check packagedefinition.txt",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			// Unreadable packages are findings here, not warnings.
			w, err := c.mount(cmd, args[0])
			if err != nil {
				return err
			}
			defer w.Close()
			for _, note := range w.Notes {
				warn(note)
			}
			w.ModsFrom = modsFrom
			report, err := w.Check(cmd.Context(), options)
			if err != nil {
				return err
			}
			return c.answer(report.Errors == 0, report, func(p printer) { printReport(p, report) })
		},
	}
	addModsFrom(cmd, &modsFrom)
	cmd.Flags().BoolVar(&options.All, "all", false, "check the references of official packages too")
	return cmd
}

func printReport(p printer, report workspace.Report) {
	p.row(report.Headline + ".")
	p.row(report.Checked)
	for _, f := range report.Findings {
		heading := fmt.Sprintf("%s: %s", f.Severity, f.Code)
		if f.Line > 0 {
			heading += fmt.Sprintf(" (definition, line %d)", f.Line)
		}
		p.row()
		p.row(heading)
		p.row("  " + f.Message)
		p.row("  Fix: " + f.Hint)
	}
}
