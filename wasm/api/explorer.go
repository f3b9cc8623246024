package api

import (
	"github.com/packice/packice/wasm/internal/builder"
	"github.com/packice/packice/wasm/internal/editor"
	"github.com/packice/packice/wasm/internal/explorer"
	"github.com/packice/packice/wasm/internal/finder"
	"github.com/packice/packice/wasm/internal/host"
	"github.com/packice/packice/wasm/internal/names"
	"github.com/packice/packice/wasm/internal/playground"
)

// Explorer is the module that opens games, real or made up. It can hash too, for the manual's examples.
func Explorer(h host.Host) Table {
	store := names.New(h)
	s := explorer.New(h, store)
	e := editor.New(h, s.Game)
	b := builder.New(h, s)
	f := finder.New(h, store, s)
	return merged(hashing(h, store), Table{
		"open":           method(s.Open),
		"rows":           method(s.Rows),
		"detail":         method(s.Detail),
		"preview":        method(s.Preview),
		"story":          method(s.Story),
		"play":           method(playground.Play),
		"download":       method(playground.Download(h)),
		"usedBy":         method(s.UsedBy),
		"groups":         method(s.Groups),
		"export":         method(s.Export),
		"check":          method(s.Check),
		"definition":     method(s.Definition),
		"editFind":       method(e.Find),
		"editOpen":       method(e.Open),
		"editReview":     method(e.Review),
		"editApply":      method(editor.Apply),
		"editSave":       method(e.Save),
		"assume":         method(s.Assume),
		"consequences":   method(s.Consequences),
		"conflicts":      method(s.Conflicts),
		"compare":        method(s.Compare),
		"measure":        method(s.Measure),
		"extract":        method(s.Extract),
		"packFolder":     method(s.PackFolder),
		"pick":           method(s.Pick),
		"holdsResources": method(builder.Holds),
		"plan":           method(b.Plan),
		"build":          method(b.Build),
		"findTask":       method(f.Task),
		"findEstimate":   method(f.Estimate),
		"findStart":      method(f.Start),
		"findStep":       method(f.Step),
		"adoptFinds":     method(f.Adopt),
	})
}
