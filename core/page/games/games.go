// Package games is the table of the module that opens games, real or made up.
package games

import (
	"github.com/packice/packice/core/internal/screen/editor"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/finder"
	"github.com/packice/packice/core/internal/screen/names"
	"github.com/packice/packice/core/internal/screen/playground"
	"github.com/packice/packice/core/internal/screen/translator"
	"github.com/packice/packice/core/page"
	"github.com/packice/packice/core/page/hashes"
)

// Table can hash too, for the manual's examples.
func Table(h page.Host) page.Table {
	store := names.New(h)
	s := explorer.New(h, store)
	e := editor.New(h, s.Game)
	f := finder.New(h, store, s)
	t := translator.New(h, s.Game)
	store.OnDrop = func() {
		s.DropNames()
		t.DropNames()
	}
	return hashes.Sharing(h, store).With(page.Table{
		"open":         page.NewMethod(s.Open),
		"restore":      page.NewMethod(s.Restore),
		"adjust":       page.NewMethod(s.Adjust),
		"resume":       page.NewMethod(s.Resume),
		"consequences": page.NewMethod(s.Consequences),

		"prepare": page.NewMethod(s.Prepare),
		"rows":    page.NewMethod(s.Rows),
		"groups":  page.NewMethod(s.Groups),
		"export":  page.NewMethod(s.Export),
		"detail":  page.NewMethod(s.Detail),
		"usedBy":  page.NewMethod(s.UsedBy),
		"story":   page.NewMethod(s.Story),

		"view":        page.NewMethod(s.View),
		"outline":     page.NewMethod(s.Outline),
		"fields":      page.NewMethod(s.Fields),
		"picture":     page.NewMethod(s.Picture),
		"model":       page.NewMethod(s.Model),
		"saveAs":      page.NewMethod(s.SaveAs),
		"gallery":     page.NewMethod(s.Gallery),
		"thumbnail":   page.NewMethod(s.Thumbnail),
		"changes":     page.NewMethod(s.Changes),
		"modContents": page.NewMethod(s.ModContents),
		"loadLabels":  page.NewMethod(s.LoadLabels),

		"check":             page.NewMethod(s.Check),
		"conflicts":         page.NewMethod(s.Conflicts),
		"mods":              page.NewMethod(s.Mods),
		"changeMods":        page.NewMethod(s.ChangeMods),
		"saveConfig":        page.NewMethod(s.SaveConfig),
		"compare":           page.NewMethod(s.Compare),
		"exportDifferences": page.NewMethod(s.ExportDifferences),

		"measure":    page.NewMethod(s.Measure),
		"extract":    page.NewMethod(s.Extract),
		"packFolder": page.NewMethod(s.PackFolder),
		"pick":       page.NewMethod(s.Pick),
		"addStep":    page.NewMethod(s.AddStep),
		"keepSteps":  page.NewMethod(s.KeepSteps),
		"items":      page.NewMethod(s.Items),
		"packables":  page.NewMethod(s.Packables),
		"plan":       page.NewMethod(s.Plan),
		"build":      page.NewMethod(s.Build),

		"definition": page.NewMethod(s.Definition),
		"editOpen":   page.NewMethod(e.Open),
		"editReview": page.NewMethod(e.Review),
		"editApply":  page.NewMethod(editor.Apply),
		"editSave":   page.NewMethod(e.Save),

		"textLoad":   page.NewMethod(t.Load),
		"textSave":   page.NewMethod(t.Save),
		"textStatus": page.NewMethod(t.Status),
		"textRows":   page.NewMethod(t.Rows),
		"textLine":   page.NewMethod(t.Line),
		"textEdit":   page.NewMethod(t.Edit),
		"textFill":   page.NewMethod(t.Fill),
		"textSeen":   page.NewMethod(t.Acknowledge),
		"textClear":  page.NewMethod(t.Clear),
		"textUndo":   page.NewMethod(t.Undo),
		"textImport": page.NewMethod(t.Import),
		"textSheet":  page.NewMethod(t.Sheet),
		"textBuild":  page.NewMethod(t.Build),

		"findTask":     page.NewMethod(f.Task),
		"findEstimate": page.NewMethod(f.Estimate),
		"findStart":    page.NewMethod(f.Start),
		"findStep":     page.NewMethod(f.Step),

		"play":     page.NewMethod(playground.Play),
		"download": page.NewMethod(playground.Download(h)),
	})
}
