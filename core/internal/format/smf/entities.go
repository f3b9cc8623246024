package smf

// This file reads the two kinds of file that hold entities.

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/savedtext"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/typetable"
)

func (f *file) halvesOf(content *jsontree.Value) (template, blueprint rrid.ID, err error) {
	template, err = f.identify(content, "tempHash")
	blueprint, blueprintErr := f.identify(content, "tbluHash")
	return template, blueprint, cmp.Or(err, blueprintErr)
}

// entityFile converts an .entity.json when either half is first asked for, and again for another type table.
type entityFile struct {
	mod      *Mod
	name     string
	ids      [2]rrid.ID
	checksum uint32

	converted bool
	types     *typetable.Table
	halves    [2]Made
	err       error
}

func (f *file) readEntity() error {
	content, err := f.parse()
	if err != nil {
		return err
	}
	template, blueprint, err := f.halvesOf(content)
	e := &entityFile{mod: f.mod, name: f.name, checksum: f.checksum, ids: [2]rrid.ID{template, blueprint}}
	half := func(i int) *Whole {
		return &Whole{Make: func(types *typetable.Table) (Made, error) {
			if !e.converted || e.types != types {
				e.converted, e.types, e.err = true, types, e.convert(types)
			}
			return e.halves[i], e.err
		}}
	}
	f.replace(template, "TEMP", f.chunk(), half(0)).With = blueprint
	f.replace(blueprint, "TBLU", f.chunk(), half(1)).Of = template
	return err
}

// readAgain checks the JSON again only if the file has changed since the mod was loaded.
func (e *entityFile) readAgain() (*jsontree.Value, error) {
	data, err := filetree.ReadAll(e.mod.files, e.name, maxJSONSize)
	if err != nil {
		return nil, err
	}
	data = savedtext.Unicode(data)
	if crc32.ChecksumIEEE(data) != e.checksum {
		return jsontree.Parse(data)
	}
	return jsontree.Trusted(bytes.TrimSpace(data)), nil
}

func (e *entityFile) convert(types *typetable.Table) error {
	content, err := e.readAgain()
	if err != nil {
		return err
	}
	d, err := quickentity.Parse(content, types)
	if err != nil {
		return err
	}
	problems := d.Check()
	written := d.Write()
	for i, half := range []*codec.Applied{&written, written.Other} {
		e.halves[i] = inMemory(e.ids[i], []string{"TEMP", "TBLU"}[i], half.Data,
			slices.Collect(half.References.All())...)
		e.halves[i].StandIn = half.StandIn
	}
	for _, problem := range problems {
		e.halves[0].Problems = append(e.halves[0].Problems, quickentity.Outcome(problem.Why))
	}
	return nil
}

func (f *file) readEntityPatch() error {
	content, err := f.parse()
	if err != nil {
		return err
	}
	template, blueprint, err := f.halvesOf(content)
	if err != nil {
		return err
	}
	patch := Edit{ID: template, Type: "TEMP", Chunk: f.chunk(), Phase: EntityPatches, File: f.name, With: blueprint}
	if version, isStated := content.Get("patchVersion").Float(); isStated && version != quickentity.PatchVersion {
		patch.NotReproduced = fmt.Sprintf("an entity patch of version %v", version)
	} else {
		patch.Inside, err = patchOperations(content.Get("patch"))
	}
	f.Edits = append(f.Edits, patch, Edit{
		ID: blueprint, Type: "TBLU", Chunk: patch.Chunk, Phase: EntityPatches, File: f.name, Of: template,
	})
	return err
}

// patchOperations refuses the whole file for one operation that is malformed, as the framework does.
func patchOperations(list *jsontree.Value) (all []codec.Edit, err error) {
	if list.Kind() != jsontree.List {
		return nil, fault.New(fault.ErrDamaged, askAuthor, "it has no list called patch")
	}
	for i, value := range list.Items() {
		all = append(all, operation(quickentity.Patch, value))
		if _, err := quickentity.ParseOperation(value); err != nil {
			placed := fault.In("", err)
			placed.Cause = fmt.Sprintf("in operation %d, %s", i+1, placed.Cause)
			return nil, placed
		}
	}
	return all, nil
}
