package mods

// This file lays a contest out as a table: a row for each contested place, and a column for the game and for each mod.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/words"
)

// ContestTable is one resource in one chunk.
type ContestTable struct {
	ID    string `json:"id"`
	Path  string `json:"path,omitempty"`
	Chunk string `json:"chunk,omitempty"`
	// Columns are in the order that they are applied. The game's is first, if the game has the resource. A mod that
	// has no part in any row has none.
	Columns []ContestColumn `json:"columns"`
	// Rows has those in which something is lost first.
	Rows []ContestRow `json:"rows"`
}

// ContestColumn is the game or a mod.
type ContestColumn struct {
	// Mod is an ID, or "" for the game.
	Mod  string `json:"mod"`
	Name string `json:"name"`
	File string `json:"file"`
	// HasCopy is true if it brings the whole resource.
	HasCopy bool `json:"hasCopy"`
}

// ContestRow is a contested place, or the resource as a whole.
type ContestRow struct {
	Place string `json:"place"`
	// Caption names the entity or the item that the place is in, or is "".
	Caption string `json:"caption,omitempty"`
	IsLost  bool   `json:"isLost"`
	// Cells has one for each column.
	Cells []ContestCell `json:"cells"`
}

// ContestCell is what one column has at one place.
type ContestCell struct {
	Text string `json:"text"`
	// State is "" for the game, and for a mod that leaves the place alone. Otherwise it is wins, agrees, loses or
	// fails.
	State string `json:"state"`
}

// The values of [ContestCell.State].
const (
	wins   = "wins"
	agrees = "agrees"
	loses  = "loses"
	fails  = "fails"
)

// Tables has one for each chunk in which a resource is touched. It is nil if the resource is not shared.
func (r Report) Tables(name string) (tables []ContestTable) {
	at := slices.IndexFunc(r.judge.shared, func(s *shared) bool { return s.key.String() == name })
	if at < 0 {
		return nil
	}
	for _, c := range r.judge.shared[at].contests {
		tables = append(tables, r.judge.tableOf(c))
	}
	return tables
}

// tableMaker has a trial in which every copy has been opened that can be.
type tableMaker struct {
	*trial
	// game is the game's column, if it has one.
	game *source
	// lost has the conflicts by their places and losers.
	lost map[modsPlace]conflict
}

type modsPlace struct {
	mod   *participant
	place string
}

func placeKey(place []string) string { return strings.Join(place, "\x01") }

func (j *judge) tableOf(c *contest) ContestTable {
	deep := *c
	deep.isDeep = j.g.Glacier != nil
	played := &trial{judge: j, contest: &deep, touches: c.touches, isReal: true, opensAll: true}
	played.play()
	m := &tableMaker{trial: played, lost: map[modsPlace]conflict{}}
	table := ContestTable{ID: c.key.String(), Path: j.pathOf(c.key), Chunk: c.chunk, Rows: []ContestRow{}}
	if j.g.Glacier != nil {
		if s, found := j.unmodded(c.key.id); found && !j.g.IsMod(s.Package) {
			m.game = &s
			table.Columns = []ContestColumn{{Name: "The game", File: s.Package.OnDisk, HasCopy: true}}
		}
	}
	for _, first := range c.firsts {
		p, own := first.mod, c.touchesOf(first.mod)
		hasCopy := slices.ContainsFunc(own, func(t *touch) bool { return t.how == replaces })
		file := own[len(own)-1].file
		if !hasCopy && slices.ContainsFunc(own, func(t *touch) bool { return t.file != file }) {
			file = "several files"
		}
		table.Columns = append(table.Columns, ContestColumn{p.ID, p.Name, file, hasCopy})
	}
	for _, w := range m.contestedPlaces() {
		table.Rows = append(table.Rows, m.rowAt(w))
	}
	sorting.Stable(table.Rows, func(a, b ContestRow) int { return falseFirst(b.IsLost, a.IsLost) })
	isWhole := func(t *touch) bool { return t.how != patches || len(t.step.Operations) == 0 }
	if len(table.Rows) == 0 || slices.ContainsFunc(c.touches, isWhole) {
		table.Rows = slices.Insert(table.Rows, 0, m.wholeRow(c))
	}
	table.dropIdleColumns()
	return table
}

// dropIdleColumns leaves out the mods that have no part in any row. Most that patch the repository have none.
func (table *ContestTable) dropIdleColumns() {
	for i := len(table.Columns) - 1; i >= 0; i-- {
		if slices.ContainsFunc(table.Rows, func(row ContestRow) bool { return row.Cells[i] != ContestCell{} }) {
			continue
		}
		table.Columns = slices.Delete(table.Columns, i, i+1)
		for n := range table.Rows {
			table.Rows[n].Cells = slices.Delete(table.Rows[n].Cells, i, i+1)
		}
	}
}

// contestedPlaces has a write for each place where something is lost, or that two mods write to.
func (m *tableMaker) contestedPlaces() (places []codec.Write) {
	isListed := map[string]bool{}
	list := func(w codec.Write) {
		if key := placeKey(w.Place); !isListed[key] {
			isListed[key], places = true, append(places, w)
		}
	}
	for _, each := range m.conflicts {
		var writes []codec.Write
		switch {
		case each.lost != nil:
			writes = []codec.Write{each.lost.Write}
		case each.loser.how == replaces && each.other.how == replaces && m.contest.isDeep:
			// Without the game's copy it is not known which of the two has changed a place.
			a, b := m.treeOf(each.loser), m.treeOf(each.other)
			if a != nil && b != nil && each.loser.kind == each.other.kind &&
				m.changesOf(each.loser, m.contest.key.id) == nil {
				writes = a.WritesFrom(b)
			}
		}
		for _, w := range writes {
			m.lost[modsPlace{each.loser.mod, placeKey(w.Place)}] = each
			list(w)
		}
	}
	writers := map[string]*participant{}
	for _, c := range m.claims {
		key := placeKey(c.Place)
		if first := writers[key]; c.start == nil && first != nil && first != c.by.mod {
			list(c.Write)
		} else if c.start == nil {
			writers[key] = c.by.mod
		}
	}
	return places
}

func (m *tableMaker) rowAt(w codec.Write) ContestRow {
	row := ContestRow{Place: w.Label}
	if m.game != nil {
		cell := ContestCell{Text: "not known"}
		if tree := m.open(*m.game).tree; tree != nil {
			cell.Text, row.Caption = valueText(tree.At(w.Place), "nothing"), tree.Caption(w.Place)
		}
		row.Cells = append(row.Cells, cell)
	}
	decider, _ := m.latest(w.Place, nil)
	if row.Caption == "" && m.base != nil && m.base.start() != nil {
		row.Caption = m.base.start().Caption(w.Place)
	}
	for _, first := range m.contest.firsts {
		cell := m.cellAt(w.Place, first.mod, decider)
		row.Cells, row.IsLost = append(row.Cells, cell), row.IsLost || cell.State == loses || cell.State == fails
	}
	return row
}

func (m *tableMaker) cellAt(place []string, p *participant, decider *claim) ContestCell {
	lost, hasLost := m.lost[modsPlace{p, placeKey(place)}]
	if hasLost && lost.miss != nil {
		return ContestCell{valueText(lost.lost.Value, "removed"), fails}
	}
	own, _ := m.latest(place, p)
	if own == nil {
		return ContestCell{}
	}
	value, isKnown := m.valueIn(own, place)
	final, _ := m.valueIn(decider, place)
	cell := ContestCell{Text: valueText(value, "removed")}
	if own.start != nil {
		cell.Text = valueText(value, "nothing")
	}
	if !isKnown {
		cell.Text = map[string]string{deletes: "deleted"}[own.by.how]
		cell.Text = cmp.Or(cell.Text, "not known")
	}
	switch {
	case hasLost:
		cell.State = loses
	case own == decider:
		cell.State = wins
	case own.start != nil:
		// Its copy has the game's value here.
	case m.ledger.rules.SameValue(value, final):
		cell.State = agrees
	default:
		cell.State = loses
	}
	return cell
}

// valueText has a word in brackets for no value.
func valueText(value *jsontree.Value, absent string) string {
	if value == nil {
		return "(" + absent + ")"
	}
	return codec.ValueText(value)
}

// wholeRow says what each column does to the resource as a whole. It goes by the verdicts in the report.
func (m *tableMaker) wholeRow(c *contest) ContestRow {
	row := ContestRow{Place: "the whole resource"}
	if m.game != nil {
		row.Cells = []ContestCell{{Text: words.Count(m.game.Package.Entry(m.game.Index).Size, "byte")}}
	}
	losers := map[*participant]bool{}
	for _, each := range c.conflicts {
		losers[each.loser.mod] = losers[each.loser.mod] || each.verdict != Clash || each.lost == nil
	}
	for _, t := range c.firsts {
		p, cell := t.mod, ContestCell{Text: t.summary()}
		switch {
		case losers[p]:
			cell.State, row.IsLost = loses, true
		case m.base != nil && m.base.by.mod == p || len(c.firsts) == 1:
			cell.State = wins
		default:
			cell.State = agrees
		}
		row.Cells = append(row.Cells, cell)
	}
	return row
}

func (t *touch) summary() string {
	switch {
	case t.how == deletes:
		return "deleted"
	case t.how == patches:
		return cmp.Or(t.step.NotReproduced, "a patch")
	case t.step != nil && t.step.StandIn != "":
		return "its own copy"
	case t.copy.Package == nil:
		return "its own copy, of " + words.Count(t.c4.Size, "byte")
	}
	return "its own copy, of " + words.Count(t.copy.Package.Entry(t.copy.Index).Size, "byte")
}
