package translate

import "slices"

// This file copies a translation to the other rows that have the same source text.

func (r *Row) awaitsText() bool { return slices.Contains([]State{Untranslated, New, Changed}, r.State) }

// Equals lists the rows that say what one says, and have no translation.
func (f *Fit) Equals(at int) (rows []int) {
	for i := range f.Rows {
		if i != at && f.Rows[i].Source == f.Rows[at].Source && f.Rows[i].awaitsText() {
			rows = append(rows, i)
		}
	}
	return rows
}

// Fill gives a row's translation to its [Fit.Equals], and counts them.
func (f *Fit) Fill(at int) int {
	if !f.Rows[at].State.IsBuilt() {
		return 0
	}
	equals := f.Equals(at)
	for _, i := range equals {
		f.Edit(i, f.Rows[at].Text())
	}
	return len(equals)
}

// FillAll is [Fit.Fill] for each source text whose translations all agree.
func (f *Fit) FillAll() (filled int) {
	agreed := map[string]string{}
	for i := range f.Rows {
		row := &f.Rows[i]
		if text, met := agreed[row.Source]; row.State.IsBuilt() && met && text != row.Text() {
			agreed[row.Source] = ""
		} else if row.State.IsBuilt() {
			agreed[row.Source] = row.Text()
		}
	}
	for i := range f.Rows {
		if text := agreed[f.Rows[i].Source]; text != "" && f.Rows[i].awaitsText() {
			f.Edit(i, text)
			filled++
		}
	}
	return filled
}
