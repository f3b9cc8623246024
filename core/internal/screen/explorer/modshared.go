package explorer

// This file has the resources that two or more mods touch, and the table of each.

import (
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/mods"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/words"
)

// SharedRow is a resource that two or more mods touch.
type SharedRow struct {
	Listed Listed `json:"listed"`
	Type   string `json:"type"`
	IsLost bool   `json:"isLost"`
	// Text says what is lost, or names the mods if nothing is.
	Text  string   `json:"text"`
	Links []IDLink `json:"links,omitempty"`
}

func (s *Session) addShared(ctx context.Context, page *ModsPage, report mods.Report, request ModsRequest) error {
	all := report.Shared()
	for _, shared := range all {
		if shared.IsLost {
			page.LostCount++
		}
	}
	page.HarmlessCount = len(all) - page.LostCount
	all = slices.DeleteFunc(all, func(shared mods.Shared) bool {
		return !shared.IsLost && !request.WithHarmless ||
			request.Mod != "" && !slices.Contains(shared.Mods(), request.Mod)
	})
	found, err := rows.Filter(ctx, s.table.Naming(), request.Text, all, func(shared mods.Shared) rows.Item {
		return rows.Item{Name: shared.ID.String(), Type: shared.Type}
	})
	page.Shared, page.MoreShared = []SharedRow{}, request.More(len(found))
	for _, shared := range FirstOf(found, request.Extent) {
		name, text := shared.ID.String(), describeShared(report, shared)
		page.Shared = append(page.Shared, SharedRow{
			s.listed(name, "", ""), shared.Type, shared.IsLost, text, s.linksAbout([]string{name}, text),
		})
	}
	return err
}

func describeShared(report mods.Report, shared mods.Shared) string {
	conflicts := shared.Conflicts()
	if len(conflicts) == 0 {
		var names []string
		for _, id := range shared.Mods() {
			names = append(names, report.Name(id))
		}
		return words.List(names) + " share " + shared.Label() + ", and nothing is lost."
	}
	text := conflicts[0].Message + conflicts[0].Hiding
	if rest := len(conflicts) - 1; rest > 0 {
		text += " It has " + words.Count(rest, "more conflict") + "."
	}
	return text
}

// ModTablesRequest asks for the rows of a shared resource's tables that have a text in them.
type ModTablesRequest struct {
	Extent
	Name string `json:"name"`
	Text string `json:"text"`
}

// ModTable is one resource in one chunk, with a row for each contested place and a column for the game and each mod.
type ModTable struct {
	mods.ContestTable
	// Pairs has, for each column that has a whole copy, that copy beside the last column's that has one.
	// Any other has nil.
	Pairs []*Pair `json:"pairs"`
	// Links has one for each row.
	Links []ContestLinks `json:"links"`
	More  string         `json:"more"`
}

// ContestLinks are the IDs in the texts of a row.
type ContestLinks struct {
	Place   []IDLink   `json:"place,omitempty"`
	Caption []IDLink   `json:"caption,omitempty"`
	Cells   [][]IDLink `json:"cells"`
}

// ModTables answers "what is lost?" for one resource.
func (s *Session) ModTables(ctx context.Context, request ModTablesRequest) ([]ModTable, error) {
	report, err := s.modsReport(ctx)
	if err != nil {
		return nil, err
	}
	text := strings.ToLower(strings.TrimSpace(request.Text))
	tables := []ModTable{}
	linker := s.linkerOf(ctx, Subject{Choice: game.Choice{Name: request.Name}})
	for _, table := range report.Tables(request.Name) {
		found := slices.DeleteFunc(table.Rows, func(row mods.ContestRow) bool { return !mentions(row, text) })
		table.Rows = FirstOf(found, request.Extent)
		links := make([]ContestLinks, len(table.Rows))
		for n, row := range table.Rows {
			links[n] = ContestLinks{Place: linker.Links(row.Place), Caption: linker.Links(row.Caption)}
			for i := range row.Cells {
				row.Cells[i].Text = cut(row.Cells[i].Text, longestText)
				links[n].Cells = append(links[n].Cells, append([]IDLink{}, linker.Links(row.Cells[i].Text)...))
			}
		}
		tables = append(tables, ModTable{table, s.columnPairs(table), links, request.More(len(found))})
	}
	return tables, ctx.Err()
}

func mentions(row mods.ContestRow, text string) bool {
	has := func(whole string) bool { return strings.Contains(strings.ToLower(whole), text) }
	return has(row.Place) || has(row.Caption) ||
		slices.ContainsFunc(row.Cells, func(cell mods.ContestCell) bool { return has(cell.Text) })
}

func (s *Session) columnPairs(table mods.ContestTable) []*Pair {
	pairs := make([]*Pair, len(table.Columns))
	var last *Subject
	for i, column := range slices.Backward(table.Columns) {
		subject := Subject{Choice: game.Choice{Name: table.ID, Source: column.Mod}, In: inMod}
		if column.Mod == "" {
			subject = Subject{Choice: game.Choice{Name: table.ID, Source: column.File}}
		}
		switch {
		case !column.HasCopy || s.Game() == nil:
		case last == nil:
			last = &subject
		default:
			pairs[i] = &Pair{subject, *last}
		}
	}
	return pairs
}

// LossCard is all that is lost between two mods.
type LossCard struct {
	Title  string       `json:"title"`
	Advice string       `json:"advice"`
	Lines  []OverlapRow `json:"lines"`
	More   string       `json:"more"`
}

// OverlapRow is one resource that two mods touch.
type OverlapRow struct {
	Listed Listed   `json:"listed"`
	Text   string   `json:"text"`
	Links  []IDLink `json:"links,omitempty"`
	Files  string   `json:"files"`
	// Between has the IDs of the two.
	Between []string `json:"between"`
}

func (s *Session) lossCard(report mods.Report, loss mods.Loss) LossCard {
	const mostLines = 8
	card := LossCard{Title: report.Name(loss.First) + ", then " + report.Name(loss.Second), Advice: loss.Advice}
	overlaps := loss.Overlaps
	for _, o := range overlaps[:min(len(overlaps), mostLines)] {
		card.Lines = append(card.Lines, OverlapRow{
			Listed: s.listed(o.ID.String(), "", ""), Text: o.Message + o.Hiding,
			Links: s.linksAbout([]string{o.ID.String()}, o.Message),
			Files: o.FirstFile + " → " + o.SecondFile, Between: []string{loss.First, loss.Second},
		})
	}
	if rest := len(overlaps) - mostLines; rest > 0 {
		card.More = "They also conflict in " + words.Count(rest, "more resource") + "."
	}
	return card
}
