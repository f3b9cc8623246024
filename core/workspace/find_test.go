package workspace_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/workspace"
)

func TestFindTask(t *testing.T) {
	const plank, nail = "[assembly:/plank.prim].prim", "[assembly:/nail.prim].prim"
	files := glacier("", fmt.Sprintf("chunk0.rpkg\nadds %s\nneeds %s\nneeds %s\nadds %[2]s\nadds %[3]s\nadds %s\n"+
		"needs %[3]s\nchunk0patch1.rpkg\nadds %[4]s",
		crate, crane, plank, nail))
	w := must(workspace.Open(t.Context(), workspace.Options{}, workspace.Input{Files: filetree.New(files...)}))
	defer w.Close()
	id, text := w.Glacier.ParseID, w.Glacier.Scheme.Text
	w.Names = must(hashlist.Parse(t.Context(),
		fmt.Appendf(nil, "%v.PRIM,%s\n%v.PRIM,wood\n0000000000000005.PRIM,\n", id(crate), text(crate), id(plank)), nil))
	w.AddPaths(map[rrid.ID]string{id(crate): text(crate), id(crane): text(crane)})

	task := must(w.FindTask(t.Context()))
	prim := w.Names.At(0).Type
	equal(t, "known", task.Known, []hashlist.Entry{
		{ID: id(crate), Type: prim, Text: text(crate)}, {ID: id(crane), Type: prim, Text: text(crane)},
	})
	equal(t, "targets", task.Targets, []hashlist.Entry{
		{ID: id(plank), Type: prim, Text: "wood"}, {ID: id(nail), Type: prim},
	})
	equal(t, "references", task.References, [][2]rrid.ID{{id(crate), id(plank)}})

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := w.FindTask(ended)
	fails(t, err, context.Canceled, "")
}

func TestFindTaskNeedsAGlacierGame(t *testing.T) {
	w := must(workspace.Open(t.Context(), workspace.Options{},
		workspace.Input{Files: filetree.New(c4("A.pak\n  Sky.tex")...)}))
	defer w.Close()
	_, err := w.FindTask(t.Context())
	fails(t, err, fault.ErrUsage, "no RRIDs")
}
