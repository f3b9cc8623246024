package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/query/check"
)

func (c *cli) check() *cobra.Command {
	var options check.Options
	cmd := &cobra.Command{
		Use:     "check DIR",
		Short:   "Say why a mod does not load, and how to fix it",
		Example: "  packice check Runtime\n  packice check packagedefinition.txt",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			// Unreadable packages are findings here, not warnings.
			g, err := c.mount(cmd.Context(), args[0], c.overlay)
			if err != nil {
				return err
			}
			defer g.Close()
			report, err := check.Run(cmd.Context(), g, options)
			if err != nil {
				return err
			}
			return c.answer(report.Errors == 0, report, func(p printer) { printReport(p, report) })
		},
	}
	c.addModsFrom(cmd)
	cmd.Flags().BoolVar(&options.All, "all", false, "check the references of official packages too")
	return cmd
}

func printReport(p printer, report check.Report) {
	p.row(report.Headline + ".")
	p.row(report.Checked)
	printFindings(p, report.Findings)
}

// mostNamed is how many files a finding's message names. Any list of sounds that is longer is printed in full below it.
const mostNamed = 5

func printFindings(p printer, findings []finding.Finding) {
	for _, f := range findings {
		heading := fmt.Sprintf("%s: %s", f.Severity, f.Code)
		if f.Line > 0 {
			heading += fmt.Sprintf(" (definition, line %d)", f.Line)
		}
		p.row()
		p.row(heading)
		p.row("  " + f.Message)
		if f.Code == finding.SoundUnmatched && len(f.Files) > mostNamed {
			for _, file := range f.Files {
				p.row("    " + file)
			}
		}
		p.row("  Fix: " + f.Hint)
	}
}
