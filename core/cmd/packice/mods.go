package main

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/check"
	"github.com/packice/packice/core/internal/query/mods"
	"github.com/packice/packice/core/words"
)

func (c *cli) mods() *cobra.Command {
	var setup smf.Setup
	var withTables bool
	cmd := &cobra.Command{
		Use:   "mods INPUT...",
		Short: "Say which mods break each other, field by field, and suggest an order",
		Example: `  packice mods "C:\Games\HITMAN 3" -o config.json
  packice mods Downloads
  packice mods chair.zip pack.7z --options all`,
		Args: cobra.MinimumNArgs(1),
	}
	out := addDestination(cmd,
		"write the suggested order to this file: a new config.json if the framework is open, or else a list")
	cmd.Flags().StringSliceVar(&setup.Order, "order", nil, "try these mods in this load order, written as `ID,ID`")
	cmd.Flags().StringVar(&setup.Every, "options", "default", "`WHICH` options are on: default, all or none")
	cmd.Flags().BoolVar(&withTables, "tables", false, "show each mod's value for every field that is in conflict")
	c.addModsFrom(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		overlay := c.overlay
		overlay.with = slices.Concat(args[1:], overlay.with)
		actual, err := c.open(cmd.Context(), args[0], overlay)
		if err != nil {
			return err
		}
		defer actual.Close()
		g, err := rearranged(actual, setup)
		if err != nil {
			return err
		}
		progress, erase := showProgress("Comparing the mods")
		report, err := mods.Analyse(cmd.Context(), g, progress)
		erase()
		if err != nil {
			return err
		}
		result := modsResult{Report: report, Findings: []finding.Finding{}}
		for _, problem := range report.Problems() {
			result.Findings = append(result.Findings, problem.Finding)
		}
		if withTables {
			result.Tables = tablesOfLosses(report)
		}
		warnAll(report.Skipped())
		for _, problem := range report.Unreadable {
			warn(problem)
		}
		if out.path != "" {
			if err := writeOrder(out, g, report.SuggestedOrder); err != nil {
				return err
			}
		}
		return c.print(result, func(p printer) { printMods(p, result) })
	}
	return cmd
}

type modsResult struct {
	mods.Report
	Findings []finding.Finding   `json:"findings"`
	Tables   []mods.ContestTable `json:"tables,omitzero"`
}

func tablesOfLosses(report mods.Report) []mods.ContestTable {
	tables := []mods.ContestTable{}
	for _, shared := range report.Shared() {
		if shared.IsLost {
			tables = append(tables, report.Tables(shared.ID.String())...)
		}
	}
	return tables
}

func printTable(p printer, table mods.ContestTable) {
	p.row()
	p.row(strings.Join(strings.Fields(table.ID+" "+table.Path+" "+table.Chunk), " "))
	heading := []any{"PLACE"}
	for _, column := range table.Columns {
		heading = append(heading, column.Name)
	}
	p.row(heading...)
	for _, row := range table.Rows {
		if row.Caption != "" {
			row.Place += " (" + row.Caption + ")"
		}
		cells := []any{row.Place}
		for _, cell := range row.Cells {
			const longest = 60
			if text := []rune(cell.Text); len(text) > longest {
				cell.Text = string(text[:longest]) + "…"
			}
			if cell.State != "" {
				cell.Text += " [" + cell.State + "]"
			}
			cells = append(cells, cmp.Or(cell.Text, "-"))
		}
		p.row(cells...)
	}
}

func rearranged(g *game.Game, setup smf.Setup) (*game.Game, error) {
	switch setup.Every {
	case "default":
		setup.Every = ""
	case "all", "none":
	default:
		return nil, fault.New(fault.ErrUsage, "Choose default, all or none.", "--options is %q", setup.Every)
	}
	for _, id := range setup.Order {
		if !slices.ContainsFunc(g.Framework, func(p *smf.Placed) bool { return p.ID == id }) {
			return nil, fault.New(fault.ErrUsage, "Run 'packice mods' without --order to see the IDs. To move a "+
				"package mod, use --rename.", "no framework mod has the ID %q", id)
		}
	}
	return g.Rearrange(setup), nil
}

// writeOrder never puts a plain list in a file that is named as the framework's own would be.
func writeOrder(out *destination, g *game.Game, order []string) error {
	if g.Folder.Config == nil && !strings.EqualFold(filepath.Ext(out.path), ".json") {
		return out.write([]byte(mods.OrderList(g, order)))
	}
	config, err := mods.Config(g, order)
	if err != nil {
		return err
	}
	if note := mods.ToAddNote(g); note != "" {
		warn(note)
	}
	return out.write(config)
}

func printMods(p printer, r modsResult) {
	if slices.ContainsFunc(r.Findings,
		func(f finding.Finding) bool { return mods.StopsDeploy(mods.Problem{Finding: f}) }) {
		p.row("The deploy would stop.")
	}
	p.row(r.Summary)
	if len(r.Mods) > 0 {
		p.row()
		p.row("ID", "VERSION", "STATE", "RESOURCES", "WINS", "LOSES", "NOTE")
	}
	for _, m := range r.Mods {
		p.row(m.ID, cmp.Or(m.Version, "-"), map[bool]string{true: "on", false: "off"}[m.Enabled], len(m.Resources),
			m.Wins, m.Lost, m.Note)
	}
	printFindings(p, check.BySeverity(r.Findings))
	for _, hiding := range r.Hidings() {
		p.row()
		p.row(hiding.Overlaps[0].Hiding)
		if rest := len(hiding.Overlaps) - 1; rest > 0 {
			p.row("  The same goes for " + words.Count(rest, "more resource") + ".")
		}
	}
	for _, table := range r.Tables {
		printTable(p, table)
	}
	if len(r.Moves)+len(r.Remaining) > 0 {
		p.row()
		p.row(map[bool]string{true: "A better order:", false: "No better order was found:"}[len(r.Moves) > 0])
	}
	for _, move := range r.Moves {
		p.row("  " + move.Text + " " + move.Reason)
	}
	for _, text := range r.Remaining {
		p.row("  " + text)
	}
}
