package project

// This file opens a Simple Mod Framework mod. What Packice understands of it becomes edits, and all its files are
// listed, so that the next saved mod can take over those that the user has not changed.

import (
	"context"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/sidefile"
	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/format/loosefile"
	"github.com/packice/packice/core/internal/format/receipt"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/words"
)

// Opened is the framework mod that the project holds, or nil.
func (p *Project) Opened() *build.Opened {
	for _, layer := range p.layers {
		if layer.Mod != nil {
			opened := *layer.Mod
			opened.Layer = &layer.Layer
			for _, picture := range layer.Pictures {
				opened.Waiting = append(opened.Waiting, picture.Target.ID)
			}
			return &opened
		}
	}
	return nil
}

// ModOrder says how the project is saved as a framework mod.
func (p *Project) ModOrder() build.Order {
	o := p.Options
	name, opened := strings.TrimSpace(o.ModName), p.Opened()
	if name == "" && opened != nil {
		name, _ = opened.Form()
	}
	if name == "" {
		name = p.Name
	}
	return build.Order{
		Build: p.Build(), Mod: name, LastID: p.ModID, Opened: opened,
		About: build.About{Author: o.ModAuthor, Description: o.ModDescription, Version: o.ModVersion},
	}
}

// readModsIn opens the mods of an input that is one, or that directly holds some.
func (r *reader) readModsIn(ctx context.Context, input intake.Input) error {
	sorted, err := intake.Sort(ctx, intake.Glacier, input)
	before := len(r.layers) + len(r.Problems)
	for _, part := range sorted.Parts {
		r.readPart(ctx, part)
	}
	if err == nil && len(r.layers)+len(r.Problems) == before {
		return fault.New(fault.ErrUsage, "Add the mod's whole folder, or its ZIP.",
			"it is only a part of a Simple Mod Framework mod")
	}
	return err
}

func (r *reader) readMod(ctx context.Context, mod *smf.Mod) error {
	manifest, err := mod.ManifestJSON()
	if err != nil {
		return err
	}
	for _, other := range slices.Concat(r.project.layers, r.layers) {
		if other.Mod != nil && (other.Mod.ID != mod.ID || other.Batch == r.Batch) {
			return fault.New(fault.ErrUsage, "Start a new project for it, or take the other out.",
				"a project can hold one framework mod, and this one has %s", other.Name)
		}
	}
	if err := smf.Load(ctx, []*smf.Mod{mod}, nil); err != nil {
		return err
	}
	opened := &build.Opened{ID: mod.ID, Batch: r.Batch, Folder: mod.At, Manifest: manifest.String()}
	m := &modReader{
		files: mod.Files(), layer: &Layer{Layer: edit.Layer{Name: mod.Name, KeepUnchanged: true}, Mod: opened},
		makes: map[string][]rrid.ID{},
	}
	if r.game != nil {
		m.game, m.types = r.game.Glacier, r.game.Names.Types
	}
	m.readEdits(ctx, mod)
	opened.Others = append(opened.Others, otherKeys(manifest)...)
	if err := m.listFiles(); err != nil {
		return err
	}
	if m.needTypes != nil {
		r.Notes = append(r.Notes, "To see or change "+words.List(m.needTypes)+", load the type table and add "+mod.Name+
			" again. Until then, a saved mod keeps those files as they are.")
	}
	r.addLayer(m.layer)
	return nil
}

// modReader makes a layer of one mod.
type modReader struct {
	files fs.FS
	// game and types may be nil.
	game  *mount.Game
	types *typetable.Table
	layer *Layer
	// makes has the resources of each file that has become edits, by its path in lower case.
	makes map[string][]rrid.ID
	// needTypes has the files that would have become edits, had the type table been loaded.
	needTypes []string
}

// readEdits takes what the mod does whatever its options are. A file becomes edits whole or not at all.
func (m *modReader) readEdits(ctx context.Context, mod *smf.Mod) {
	all := mod.TopEdits()
	sorting.Stable(all, func(a, b smf.Edit) int { return deploy.CompareEdits(&a, &b) })
	opened := m.layer.Mod
	opened.Edits = map[rrid.ID]int{}
	all = m.takePictures(all)
	edits, others := make([][]edit.Edit, len(all)), map[string]bool{}
	for i, e := range all {
		var isUnderstood bool
		edits[i], isUnderstood = m.editsOf(ctx, e)
		others[e.File] = others[e.File] || !isUnderstood && e.File != smf.ManifestFile
	}
	for i, e := range all {
		if others[e.File] || e.Phase == smf.Lines {
			continue
		}
		m.layer.Edits = append(m.layer.Edits, edits[i]...)
		opened.Edits[e.ID] += len(edits[i])
		m.makes[strings.ToLower(e.File)] = append(m.makes[strings.ToLower(e.File)], e.ID)
	}
	maps.DeleteFunc(others, func(_ string, isOther bool) bool { return !isOther })
	opened.Others = slices.Sorted(maps.Keys(others))
}

// takePictures lists each .texture.tga that replaces a texture of the game's as a picture to encode, and returns the
// edits of the other files. Any other has no copy to take its form from.
func (m *modReader) takePictures(all []smf.Edit) []smf.Edit {
	opened, isTaken := m.layer.Mod, map[string]bool{}
	for _, e := range all {
		file := strings.ToLower(e.File)
		if m.game == nil || e.Type != "TEXT" || !strings.HasSuffix(file, ".texture.tga") {
			continue
		}
		c, found := m.game.Winner(e.ID, m.game.Partition(e.Chunk))
		if !found || m.game.Entry(c).Type.String() != e.Type {
			continue
		}
		isTaken[e.File] = true
		m.layer.Pictures = append(m.layer.Pictures,
			GivenPicture{Path: opened.Source(e.File).Path, Target: edit.Target{ID: e.ID, Partition: e.Chunk}})
		opened.Edits[e.ID]++
		m.makes[file] = append(m.makes[file], e.ID)
		// The TEXD is not counted, as a small picture makes none. It goes with the TEXT.
		for texd := range m.game.Entry(c).References.All() {
			m.makes[file] = append(m.makes[file], texd.ID)
		}
	}
	return slices.DeleteFunc(all, func(e smf.Edit) bool { return isTaken[e.File] })
}

func (m *modReader) editsOf(ctx context.Context, e smf.Edit) (edits []edit.Edit, isUnderstood bool) {
	target := edit.Target{ID: e.ID, Partition: e.Chunk}
	switch {
	case e.NotReproduced != "" || e.Contract != "" || e.Phase == smf.Blobs:
		return nil, false
	case e.Sound != nil:
		operation, err := e.Sound()
		operation.Value = ""
		return []edit.Edit{{Target: target, Edit: operation, Source: m.layer.Mod.Source(e.File)}}, err == nil
	case e.Whole != nil && e.Whole.IsRaw:
		source, err := m.sourceOf(ctx, e.File)
		return []edit.Edit{edit.Replacing(target, source)}, err == nil
	case e.Whole != nil:
		source, isConverted := m.convertedSource(e)
		return []edit.Edit{edit.Replacing(target, source)}, isConverted
	}
	for _, inside := range e.Inside {
		if inside.Operation == gamejson.AddDestination {
			return nil, false
		}
		edits = append(edits, edit.Edit{Target: target, Edit: inside, With: e.With})
	}
	return edits, true
}

// convertedSource holds the resource that the framework would make of a file, if Packice can make exactly that.
func (m *modReader) convertedSource(e smf.Edit) (source edit.Source, isConverted bool) {
	made, err := e.Whole.Make(m.types)
	if e.Type == "TEMP" && m.types == nil && made.StandIn != "" {
		m.needTypes = append(m.needTypes, path.Base(e.File))
	}
	if err != nil || made.StandIn != "" || made.Problems != nil || e.Phase == smf.Lines {
		return source, false
	}
	in, err := made.Open()
	if err != nil {
		return source, false
	}
	defer in.Close()
	made.Bare = false
	source = edit.Source{Kind: edit.Inline, Path: e.File, Type: made.Type, Side: edit.SideOf(made.Resource)}
	source.Data, err = io.ReadAll(in)
	return source, err == nil
}

// sourceOf reads a raw resource's side file, if it has one.
func (m *modReader) sourceOf(ctx context.Context, name string) (edit.Source, error) {
	read, err := loosefile.Read(ctx, m.files, name, name+sidefile.Meta, name+sidefile.JSON)
	if err != nil {
		return edit.Source{}, err
	}
	if len(read) != 1 {
		return edit.Source{}, errNothingToBuild
	}
	resource, source := read[0], *m.layer.Mod.Source(name)
	source.Size, source.Type = resource.Size, resource.Type
	// The framework gives a resource with no side file no references.
	resource.Bare = false
	source.Side = edit.SideOf(resource)
	return source, nil
}

// listFiles leaves out the manifest and the receipt, which are written afresh.
func (m *modReader) listFiles() error {
	return fs.WalkDir(m.files, ".", func(name string, entry fs.DirEntry, err error) error {
		lower, isReceipt := strings.ToLower(name), path.Dir(name) == "." && receipt.IsName(name)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name == ".git":
			return fs.SkipDir
		case !entry.IsDir() && lower != smf.ManifestFile && !isReceipt:
			makes := m.makes[strings.TrimSuffix(lower, sidefile.Suffix(lower))]
			m.layer.Mod.Files = append(m.layer.Mod.Files, build.OpenedFile{Path: name, Makes: makes})
		}
		return nil
	})
}

// otherKeys names what a manifest does that patches cannot.
func otherKeys(manifest *jsontree.Value) (parts []string) {
	for _, key := range []string{
		"options", "scripts", "dependencies", "localisedLines", "packagedefinition", "thumbs", "peacockPlugins",
	} {
		if manifest.Get(key).Len() > 0 {
			parts = append(parts, "the manifest's "+key)
		}
	}
	return parts
}
