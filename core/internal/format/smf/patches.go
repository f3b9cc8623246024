package smf

// This file has the other kinds of file that patch a resource.

import (
	"cmp"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/format/sound"
)

func operation(name string, value *jsontree.Value) codec.Edit {
	return codec.Edit{Operation: name, Value: string(value.Append(nil))}
}

// patch records that the file patches a resource, and returns the edit.
func (f *file) patch(id rrid.ID, kind, chunk string, inside ...codec.Edit) *Edit {
	f.Edits = append(f.Edits, Edit{ID: id, Type: kind, Chunk: chunk, File: f.name, Inside: inside})
	return &f.Edits[len(f.Edits)-1]
}

func (f *file) readJSONPatch() error {
	content, err := f.parse()
	if err != nil {
		return err
	}
	if content.Get("patch").Kind() != jsontree.List {
		return fault.New(fault.ErrDamaged, askAuthor, "it has no list called patch")
	}
	var inside []codec.Edit
	for _, value := range content.Get("patch").Items() {
		inside = append(inside, operation(gamejson.PatchJSON, value))
	}
	id, err := f.identify(content, "file")
	f.patch(id, cmp.Or(content.Get("type").Text(), "JSON"), f.chunk(), inside...)
	return err
}

func mergesInto(id rrid.ID, kind string) func(*file) error {
	return func(f *file) error {
		content, err := f.parse()
		if err == nil && content.Kind() != jsontree.Object {
			err = fault.New(fault.ErrDamaged, askAuthor, "it is not an object of items by their IDs")
		}
		f.patch(id, kind, firstChunk, operation(gamejson.MergeItems, content))
		return err
	}
}

func (f *file) readSound() error {
	if id, number, ok := f.nameParts("0056778EFC29F027~0.sfx.wem"); ok {
		files, name := f.mod.files, f.name
		e := f.patch(id, "WWEV", f.chunk())
		e.Phase, e.Sound = Sounds, func() (codec.Edit, error) {
			data, err := filetree.ReadAll(files, name, codec.MaxSize)
			return codec.Edit{Operation: sound.SetSound, Place: number, Value: string(data)}, err
		}
	}
	return nil
}

func (f *file) readDelta() error {
	if id, kind, ok := f.nameParts("0056778EFC29F027~TEMP.delta"); ok {
		f.patch(id, strings.ToUpper(kind), f.chunk()).NotReproduced = Delta
	}
	return nil
}

// Delta is the [Edit.NotReproduced] of a patch of bytes, which fails unless the resource is as the game has it.
const Delta = "a delta"
