package deploy

// This file lets a mod's patches be looked at when the resources that they patch are not open.

import (
	"bytes"
	"io"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/game/stage"
)

// standIn is the source of a resource that is in memory.
func standIn(kind string, data []byte, note string) *edit.Source {
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
	reader, err := stage.Unwritten(unpacked.Package{
		Header:    rpkg.Header{Version: 1, Layout: rpkg.Classic},
		Resources: []unpacked.Resource{unpacked.NewResource(1, rpkg.TypeOf(kind), uint32(len(data)), open)},
	})
	if err != nil {
		return nil
	}
	return held(edit.HeldResource{
		Resource: resourcedata.Resource{Package: &mount.Package{Reader: reader}}, StandIn: note,
	})
}

// emptyFor is a resource with nothing in it, to which a patch can add. It is nil if the patch needs more than that.
func (m *memory) emptyFor(step *Step) *edit.Source {
	const hitman3Languages = 10
	var kind string
	var data []byte
	switch {
	case step.Type == "LOCR":
		kind, data = "strings", text.NewLOCR(text.Hitman, []byte{0}, make([][]text.Line, hitman3Languages))
	case len(step.Operations) == 0:
		return nil
	case step.Operations[0].Operation == gamejson.ListResource:
		kind, data = "index", gamejson.NewIndex()
	case step.Operations[0].Operation != gamejson.MergeItems:
		return nil
	case step.ID == smf.Repository:
		kind, data = "repository", []byte("[]")
	default:
		kind, data = "unlockables", gamejson.NewUnlockables([]byte("[]"))
	}
	if m.empty == nil {
		m.empty = map[string]*edit.Source{}
	}
	if m.empty[kind] == nil {
		m.empty[kind] = standIn(step.Type, data,
			"This has only what the mods bring, as the game's own copy is not open.")
	}
	return m.empty[kind]
}

// standInForPatches lists each resource that is only patched, with the operations of its patches as its text.
func (p *planner) standInForPatches() {
	var firsts []*Step
	listed := map[edit.Target]*jsontree.Value{}
	for _, step := range p.unapplied {
		if _, isStaged := p.staged[step.Target]; isStaged || len(step.Type) != 4 {
			continue
		}
		if listed[step.Target] == nil {
			listed[step.Target], firsts = jsontree.NewObject(), append(firsts, step)
		}
		operations := listed[step.Target].Within(step.Mod.Name+": "+step.File, jsontree.List)
		for _, operation := range step.Inside {
			operations.Add(jsontree.Trusted(bytes.TrimSpace([]byte(operation.Value))))
		}
	}
	var edits []edit.Edit
	for _, step := range firsts {
		source := standIn(step.Type, listed[step.Target].Indented(),
			"This is what the mods would do to it. Open the game too, to see the result.")
		if source != nil {
			edits = append(edits, replacing(step.Target, source))
		}
	}
	p.newLayer(nil, edits, 0)
}
