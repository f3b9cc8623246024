package translate

// This file lists the voice lines for actors to record.

import (
	"context"
	"fmt"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/internal/format/sound"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// RecordingScript has a row for each recording of each voice line, with the name that a dub gives its file. A recording
// that the game does not load has no length. progress may be nil.
func (f *Fit) RecordingScript(ctx context.Context, progress game.Progress) ([]sheets.Row, error) {
	recordings, err := f.Text.AllRecordings(ctx, f.Language, progress)
	if err != nil {
		return nil, err
	}
	g := f.Text.Game.Glacier
	var rows []sheets.Row
	var loaded []resourcedata.Resource
	var rowOf []int
	// Copies of one resource share their rows, and may share their recordings.
	listed := map[int][]rrid.ID{}
	for place, ids := range recordings {
		at := f.RowOf(place)
		for _, id := range ids {
			if slices.Contains(listed[at], id) {
				continue
			}
			listed[at] = append(listed[at], id)
			row := f.sheetRow(&f.Rows[at])
			row.Recording = id.String() + ".wem"
			if c, found := g.Winner(id, nil); found {
				if g.Entry(c).Type.String() == "WWES" {
					row.Recording = id.String() + ".WWES.wem"
				}
				loaded, rowOf = append(loaded, resourcedata.Of(g, c)), append(rowOf, len(rows))
			}
			rows = append(rows, row)
		}
	}
	if rows == nil {
		return nil, fault.New(fault.ErrUsage, "Open the game's whole Runtime folder.",
			"none of the text that is open has a recording")
	}
	err = resourcedata.Heads(ctx, loaded, sound.HeadSize, progress, func(i int, head []byte) {
		if wem, err := sound.Describe(head); err == nil {
			rows[rowOf[i]].Length = fmt.Sprintf("%.2f s", wem.Seconds)
		}
	})
	return rows, err
}
