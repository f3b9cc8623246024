// Package games is the table of the module that opens games, real or made up.
package games

import (
	"github.com/packice/packice/core/internal/screen/builder"
	"github.com/packice/packice/core/internal/screen/editor"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/finder"
	"github.com/packice/packice/core/internal/screen/names"
	"github.com/packice/packice/core/internal/screen/playground"
	"github.com/packice/packice/core/internal/screen/projects"
	"github.com/packice/packice/core/internal/screen/reviser"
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
	desk := projects.New(h, s)
	t := translator.New(h, desk)
	b := builder.New(h, s, desk, t)
	r := reviser.New(s, desk, t)
	s.Staged = b.Staged
	store.OnDrop = func() {
		s.DropNames()
		t.DropNames()
		desk.DropNames()
		b.DropNames()
		r.DropNames()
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

		"findingStory": page.NewMethod(s.FindingStory),
		"helpReport":   page.NewMethod(s.HelpReport),

		"searchInside": page.NewMethod(s.SearchInside),
		"hits":         page.NewMethod(s.Hits),

		"view":        page.NewMethod(s.View),
		"outline":     page.NewMethod(s.Outline),
		"fields":      page.NewMethod(s.Fields),
		"picture":     page.NewMethod(s.Picture),
		"model":       page.NewMethod(s.Model),
		"materials":   page.NewMethod(s.Materials),
		"meshTexture": page.NewMethod(s.ModelTexture),
		"waveHeader":  page.NewMethod(s.WaveHeader),
		"saveAs":      page.NewMethod(s.SaveAs),
		"gallery":     page.NewMethod(s.Gallery),
		"thumbnail":   page.NewMethod(s.Thumbnail),
		"changes":     page.NewMethod(s.Changes),
		"modContents": page.NewMethod(s.ModContents),
		"modChanges":  page.NewMethod(s.ModChanges),
		"loadLabels":  page.NewMethod(s.LoadLabels),

		"check":             page.NewMethod(s.Check),
		"modTables":         page.NewMethod(s.ModTables),
		"mods":              page.NewMethod(s.Mods),
		"changeMods":        page.NewMethod(s.ChangeMods),
		"saveConfig":        page.NewMethod(s.SaveConfig),
		"saveRenumbered":    page.NewMethod(s.SaveRenumbered),
		"compare":           page.NewMethod(s.Compare),
		"exportDifferences": page.NewMethod(s.ExportDifferences),

		"measure":    page.NewMethod(s.Measure),
		"extract":    page.NewMethod(s.Extract),
		"packFolder": page.NewMethod(s.PackFolder),
		"packables":  page.NewMethod(s.Packables),

		"projectLoad":     page.NewMethod(desk.Load),
		"projectMissing":  page.NewMethod(desk.Missing),
		"projectChanges":  page.NewMethod(desk.Changes),
		"projectSave":     page.NewMethod(desk.Save),
		"projectAct":      page.NewMethod(desk.Act),
		"projectOutdated": page.NewMethod(desk.MarkOutdated),
		"projectExport":   page.NewMethod(desk.Export),
		"projectImport":   page.NewMethod(desk.Import),
		"projectMigrate":  page.NewMethod(desk.Migrate),
		"showProject":     page.NewMethod(s.ShowProject),

		"draftStatus":  page.NewMethod(r.Status),
		"draftOutline": page.NewMethod(r.Outline),
		"draftForm":    page.NewMethod(r.Form),
		"draftAct":     page.NewMethod(r.Act),
		"draftSuggest": page.NewMethod(r.Suggest),

		"addFiles":       page.NewMethod(b.AddFiles),
		"pick":           page.NewMethod(b.Pick),
		"editItem":       page.NewMethod(b.EditItem),
		"items":          page.NewMethod(b.Items),
		"plan":           page.NewMethod(b.Plan),
		"builtResources": page.NewMethod(b.BuiltResources),
		"build":          page.NewMethod(b.Build),

		"planPicture":   page.NewMethod(b.PlanPicture),
		"plannedPixels": page.NewMethod(b.PlannedPixels),
		"pictureStrips": page.NewMethod(b.PictureStrips),
		"finishPicture": page.NewMethod(b.FinishPicture),
		"addTexture":    page.NewMethod(b.AddTexture),
		"forgetPicture": page.NewMethod(b.ForgetPicture),
		"picturesFor":   page.NewMethod(b.PicturesFor),

		"replaceSound":   page.NewMethod(b.ReplaceSound),
		"replacedSounds": page.NewMethod(b.ReplacedSounds),
		"revertSound":    page.NewMethod(b.RevertSound),

		"definition": page.NewMethod(s.Definition),
		"editOpen":   page.NewMethod(e.Open),
		"editReview": page.NewMethod(e.Review),
		"editApply":  page.NewMethod(editor.Apply),
		"editSave":   page.NewMethod(e.Save),

		"textStatus": page.NewMethod(t.Status),
		"textRows":   page.NewMethod(t.Rows),
		"textLine":   page.NewMethod(t.Line),
		"textEdit":   page.NewMethod(t.Edit),
		"textFill":   page.NewMethod(t.Fill),
		"textSeen":   page.NewMethod(t.Acknowledge),
		"textImport": page.NewMethod(t.Import),
		"textSheet":  page.NewMethod(t.Sheet),

		"findTask":     page.NewMethod(f.Task),
		"findEstimate": page.NewMethod(f.Estimate),
		"findStart":    page.NewMethod(f.Start),
		"findStep":     page.NewMethod(f.Step),

		"play":     page.NewMethod(playground.Play),
		"download": page.NewMethod(playground.Download(h)),
	})
}
