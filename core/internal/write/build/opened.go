package build

// This file saves a framework mod that was opened into a project. Each of its files goes into the new mod as it is,
// unless the project has changed a resource that the file makes. Only those resources are written again.

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/words"
)

// Opened is a framework mod that a project has taken in. Projects store it.
type Opened struct {
	ID string `json:"id"`
	// Batch and Folder find the mod in the project's store.
	Batch  string `json:"batch"`
	Folder string `json:"folder"`
	// Manifest is strict JSON.
	Manifest string `json:"manifest"`
	// Files has all the others.
	Files []OpenedFile `json:"files"`
	// Edits counts the edits that the mod gave each resource. Fewer are left if the user has withdrawn some.
	Edits map[rrid.ID]int `json:"edits"`
	// Others names the parts that did not become edits.
	Others []string `json:"others,omitempty"`
	// Layer has those edits as they now are.
	Layer *edit.Layer `json:"-"`
	// Waiting has the textures whose pictures have not become edits, because they have not been encoded.
	Waiting []rrid.ID `json:"-"`
}

// OpenedFile is one of a mod's files.
type OpenedFile struct {
	Path string `json:"path"`
	// Makes lists its resources, if it became edits. A side file has those of its resource.
	Makes []rrid.ID `json:"makes,omitempty"`
}

// manifest is nil if no mod was opened.
func (m *Opened) manifest() *jsontree.Value {
	if m == nil {
		return nil
	}
	manifest, _ := jsontree.Parse([]byte(m.Manifest)) // Saving refuses one that is damaged.
	return manifest
}

// Form is what the mod's manifest says of it.
func (m *Opened) Form() (name string, about About) {
	manifest := m.manifest()
	var authors []string
	for _, author := range manifest.Get("authors").Items() {
		authors = append(authors, author.Text())
	}
	return manifest.Get("name").Text(),
		About{strings.Join(authors, ", "), manifest.Get("description").Text(), manifest.Get("version").Text()}
}

// Source finds one of its files in the project's store.
func (m *Opened) Source(file string) *edit.Source {
	return &edit.Source{Kind: edit.File, Batch: m.Batch, Path: path.Join(m.Folder, file)}
}

// untouched finds the resources whose edits are exactly those that the mod gave. m may be nil.
// The user's edits do not count in a resource for which follows is true, since they are written after the mod's files.
func (m *Opened) untouched(s *stage.Stage, follows func(*stage.Resource) bool) map[rrid.ID]bool {
	if m == nil {
		return nil
	}
	left := map[rrid.ID]int{}
	for _, e := range m.Layer.Edits {
		left[e.ID]++
	}
	for _, id := range m.Waiting {
		left[id]++
	}
	isForeign := func(made stage.Made) bool { return made.By != m.Layer }
	isEdited := func(r *stage.Resource) bool { return slices.ContainsFunc(r.Meant(), isForeign) && !follows(r) }
	ids := map[rrid.ID]bool{}
	judge := func(id rrid.ID) { ids[id] = left[id] >= m.Edits[id] && !slices.ContainsFunc(s.WithID(id), isEdited) }
	for id := range m.Edits {
		judge(id)
	}
	for _, file := range m.Files {
		for _, id := range file.Makes {
			judge(id)
		}
	}
	// If one of a file's resources is touched, the file is dropped and all of them must be written again. That may
	// touch another file, so repeat until nothing changes.
	for settled := false; !settled; {
		settled = true
		for _, file := range m.Files {
			if file.isKept(ids) {
				continue
			}
			for _, id := range file.Makes {
				if ids[id] {
					ids[id], settled = false, false
				}
			}
		}
	}
	return ids
}

func (f OpenedFile) isKept(untouched map[rrid.ID]bool) bool {
	return !slices.ContainsFunc(f.Makes, func(id rrid.ID) bool { return !untouched[id] })
}

func (m *Opened) leftOutOfPatches() []string {
	if m == nil || m.Others == nil {
		return nil
	}
	return []string{"Patches leave out these parts of " + m.ID + ": " + words.List(m.Others) +
		". To keep them, save a framework mod."}
}

// Options names the mod's options. m may be nil.
func (m *Opened) Options() (names []string) {
	for _, option := range m.manifest().Get("options").Items() {
		names = append(names, option.Get("name").Text())
	}
	return names
}

// folderPath is a folder's name in a manifest, which may be written as on Windows, as a path.
func folderPath(typed string) string { return path.Clean(strings.ReplaceAll(typed, `\`, "/")) }

// carry takes over an opened mod's manifest and files. m may be nil.
func (w *modWriter) carry(ctx context.Context, m *Opened, untouched map[rrid.ID]bool) error {
	if m == nil {
		return nil
	}
	w.manifest = m.manifest()
	if w.manifest.Kind() != jsontree.Object {
		return fault.In(m.ID, fault.New(fault.ErrDamaged, "Add the mod again.", "its manifest is damaged"))
	}
	for _, file := range m.Files {
		if !file.isKept(untouched) {
			continue
		}
		linked, err := w.link(ctx, file.Path, m.Source(file.Path))
		if err != nil {
			return fault.In(path.Join(m.ID, file.Path), err)
		}
		w.files = append(w.files, linked)
	}
	w.dropStrings(func(id rrid.ID) bool { return m.Edits[id] > 0 && !untouched[id] })
	w.chooseFolder(m)
	return nil
}

func (w *modWriter) link(ctx context.Context, name string, source *edit.Source) (filetree.File, error) {
	folder, inside, err := w.store.File(ctx, source)
	if err != nil {
		return filetree.File{}, err
	}
	return filetree.Link(name, folder, inside)
}

// dropStrings takes the strings of the tables that are written afresh out of the manifest.
func (w *modWriter) dropStrings(isRewritten func(rrid.ID) bool) {
	if isRewritten(smf.Strings) {
		w.manifest.Delete("localisation")
	}
	overrides := w.manifest.Get("localisationOverrides")
	for name := range overrides.Clone().Members() {
		if id, _ := codec.IDOrPath(name); isRewritten(id) {
			overrides.Delete(name)
		}
	}
}

// dropFilesOf takes out the mod's own files for a resource whose change was to follow them, but has to be written
// whole. The whole resource has their work already.
func (w *modWriter) dropFilesOf(c change) {
	if c.withOwnFiles == nil {
		return
	}
	for _, own := range w.opened.Files {
		if slices.Contains(own.Makes, c.ID) {
			w.files = slices.DeleteFunc(w.files, func(file filetree.File) bool { return file.Path == own.Path })
		}
	}
}

// folderIn finds a folder of the mod in any letter case, and returns its name as the files have it, or "".
func (m *Opened) folderIn(typed string) string {
	folder := folderPath(typed)
	for _, file := range m.Files {
		if len(file.Path) > len(folder) && strings.EqualFold(file.Path[:len(folder)+1], folder+"/") {
			return file.Path[:len(folder)]
		}
	}
	return ""
}

// chooseFolder puts new files into the mod's first content folder, or else into one that it does not have.
func (w *modWriter) chooseFolder(m *Opened) {
	for _, typed := range w.manifest.Get("contentFolders").Items() {
		if folder := m.folderIn(typed.Text()); folder != "" {
			w.folder = folder
			return
		}
	}
	for m.folderIn(w.folder) != "" {
		w.folder = "more-" + w.folder
	}
}

// unlistEmptyFolders takes the folders that have lost all their files out of the manifest, since the mod manager would
// refuse them. m may be nil.
func (w *modWriter) unlistEmptyFolders(m *Opened) {
	if m == nil || w.manifest.Get("contentFolders") == nil {
		return
	}
	files, listed := slices.Concat(w.files, w.rawFiles), jsontree.NewList()
	for _, typed := range w.manifest.Get("contentFolders").Items() {
		folder := m.folderIn(typed.Text())
		isInside := func(file filetree.File) bool {
			return strings.HasPrefix(strings.ToLower(file.Path), strings.ToLower(folder)+"/")
		}
		if folder == "" || slices.ContainsFunc(files, isInside) {
			listed.Add(typed)
		}
	}
	w.manifest.Set("contentFolders", listed)
}
