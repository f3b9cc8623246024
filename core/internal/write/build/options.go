package build

// This file makes the user's edits win over the options of an opened mod.
//
// The framework applies all of a mod's files in the order of their paths, whichever option lists them. So where an
// option changes a resource too, the user's edits go into a folder whose name sorts last. The mod's own files for that
// resource stay where they are, since its options are meant to win over those.

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/words"
)

// modOptions is what the options of an opened mod change. It is empty if there are none.
type modOptions struct {
	// own is the layer of the opened mod's own edits.
	own *edit.Layer
	// edits has the options' edits of each resource, and top has the edits that the mod always makes.
	edits map[rrid.ID][]optionEdit
	top   []smf.Edit
	// lastFolder sorts after all of the mod's files.
	lastFolder string
	// overruled names the options that set one of the places that the user has set, for each resource.
	overruled map[rrid.ID][]string
}

type optionEdit struct {
	smf.Edit
	option string
}

// readOptions reads the opened mod, if there is one, as the framework would.
func (w *modWriter) readOptions(ctx context.Context) error {
	m := w.opened
	if m.manifest().Get("options").Len() == 0 {
		return nil
	}
	files := []filetree.File{filetree.Bytes(smf.ManifestFile, []byte(m.Manifest))}
	o := modOptions{
		own: m.Layer, edits: map[rrid.ID][]optionEdit{}, lastFolder: "zz-edits", overruled: map[rrid.ID][]string{},
	}
	for _, file := range m.Files {
		// A file that is gone is reported if it has to be carried over.
		if linked, err := w.link(ctx, file.Path, m.Source(file.Path)); err == nil {
			files = append(files, linked)
		}
		top, _, _ := strings.Cut(file.Path, "/")
		if deploy.CompareEdits(&smf.Edit{File: top + "/"}, &smf.Edit{File: o.lastFolder + "/"}) >= 0 {
			o.lastFolder = top + "2"
		}
	}
	mod := smf.Open(m.ID, filetree.New(files...))
	if err := smf.Load(ctx, []*smf.Mod{mod}, nil); err != nil {
		return err
	}
	for option, e := range mod.OptionEdits {
		o.edits[e.ID] = append(o.edits[e.ID], optionEdit{e, option.Name})
	}
	o.top = mod.TopEdits()
	w.options = o
	return nil
}

func (o modOptions) isUsers(made stage.Made) bool { return made.By != o.own }

// contests reports whether the user and an option both change a resource, or the entity that it is one half of.
func (o modOptions) contests(r *stage.Resource) bool {
	return o.own != nil && slices.ContainsFunc(r.Meant(), func(made stage.Made) bool {
		return o.isUsers(made) && (o.edits[made.ID] != nil || o.edits[made.With] != nil)
	})
}

// canFollow reports whether the user's edits of a contested resource can be written as a patch that follows the mod's
// own files. Strings are not, since the manifest holds only one text for each.
func (o modOptions) canFollow(r *stage.Resource) bool {
	isReplaced := func(made stage.Made) bool {
		return o.isUsers(made) && (made.Operation == edit.Replace || made.Operation == text.SetText)
	}
	return o.contests(r) && !slices.ContainsFunc(r.Meant(), isReplaced)
}

// startFromOwnFiles makes the changes whose resources keep the mod's files start from what those files give.
func (w *modWriter) startFromOwnFiles(ctx context.Context, changes []change, kept map[rrid.ID]bool) error {
	games := map[*game.Game]*game.Game{}
	for i, c := range changes {
		if !kept[c.ID] {
			continue
		}
		if games[c.before] == nil {
			own := stage.New(c.before, w.store, []*edit.Layer{w.options.own}, nil)
			patches, err := own.Patches(ctx, stage.Options{})
			if err != nil {
				return err
			}
			games[c.before], err = patches.Mount(ctx)
			if err != nil {
				return err
			}
		}
		changes[i].withOwnFiles = games[c.before]
	}
	return nil
}

// folderOf is the content folder for a change's files.
func (w *modWriter) folderOf(c change) string {
	if w.options.contests(c.Resource) {
		return w.options.lastFolder
	}
	return w.folder
}

// chunkFolderOf is the chunk's folder for a file of some kind. A chunk's number sorts before the path, so a file that
// has the same effect in any chunk goes into the highest in which the mod changes its resource. That is true of merged
// items, and of an entity's patch that always follows another.
func (w *modWriter) chunkFolderOf(c change, id rrid.ID, kind string) string {
	top := slices.DeleteFunc(slices.Clone(w.options.top), func(e smf.Edit) bool { return e.ID != id })
	follows := kind == smf.EntityPatchFile && c.withOwnFiles != nil &&
		slices.ContainsFunc(top, func(e smf.Edit) bool { return e.Phase == smf.EntityPatches })
	if !w.options.contests(c.Resource) || kind != mergedKinds[id] && !follows {
		return c.chunk
	}
	for _, e := range w.options.edits[id] {
		top = append(top, e.Edit)
	}
	last := smf.Edit{FolderChunk: c.chunk}
	for _, e := range top {
		if e.FolderChunk != "" && deploy.CompareEdits(&smf.Edit{FolderChunk: e.FolderChunk, File: "/"}, &last) > 0 {
			last.FolderChunk = e.FolderChunk
		}
	}
	return last.FolderChunk
}

// overruleString gives the user's text to each option that sets the same string, since an option's text always wins
// over the one at the top of the manifest.
func (w *modWriter) overruleString(c change, s changedString) {
	if !w.options.contests(c.Resource) || c.SetBy(text.Place(s.language, s.key)) == w.options.own {
		return
	}
	for _, option := range w.manifest.Get("options").Items() {
		set := func(table *jsontree.Value, number func(string) uint32) {
			texts := table.Get(smf.LanguageWord(s.language))
			for key := range texts.Clone().Members() {
				if number(key) == s.key {
					texts.Set(key, jsontree.NewString(s.text))
					w.options.overrule(c.ID, option.Get("name").Text())
				}
			}
		}
		if c.ID == smf.Strings {
			set(option.Get("localisation"), labels.LineKey)
		}
		for name, table := range option.Get("localisationOverrides").Members() {
			if id, _ := codec.IDOrPath(name); id == c.ID {
				set(table, func(digits string) uint32 {
					number, _ := strconv.ParseInt(digits, 10, 64)
					return uint32(number)
				})
			}
		}
	}
}

func (o modOptions) overrule(id rrid.ID, option string) {
	if !slices.Contains(o.overruled[id], option) {
		o.overruled[id] = append(o.overruled[id], option)
	}
}

// judge says where the user's edits meet the options in the saved mod. It returns a warning for each resource in which
// they win, and a finding for each option's file that the framework applies later whatever the folders are called.
func (o modOptions) judge(saved *smf.Mod, changes []change) (warnings []string, lost []finding.Finding) {
	for _, ours := range saved.TopEdits() {
		if o.own == nil || !strings.HasPrefix(ours.File, o.lastFolder+"/") || ours.Of != 0 {
			continue
		}
		for _, theirs := range o.edits[ours.ID] {
			switch {
			case !overlap(ours, theirs.Edit):
			case deploy.CompareEdits(&ours, &theirs.Edit) > 0:
				o.overrule(ours.ID, theirs.option)
			default:
				lost = append(lost, finding.New(finding.EditFailed,
					fmt.Sprintf("With the option %s on, your change to %s is undone by %s, "+
						"which the framework always applies later.", theirs.option, ours.ID, theirs.File),
					"Make the change in that file too, and add the mod again.", theirs.File))
			}
		}
	}
	for _, c := range changes {
		if names := o.overruled[c.ID]; names != nil {
			warnings = append(warnings, fmt.Sprintf("What you changed in %s is also set by %s of %s: %s. "+
				"Your change wins whichever options are on.",
				c.ID, words.Count(len(names), "option"), o.own.Name, words.List(names)))
			delete(o.overruled, c.ID)
		}
	}
	return warnings, lost
}

// overlap reports whether two edits of one resource set the same place, or one sets a place inside the other's.
func overlap(a, b smf.Edit) bool {
	if a.Sound != nil && b.Sound != nil {
		return strings.EqualFold(path.Base(a.File), path.Base(b.File))
	}
	if a.Inside == nil || b.Inside == nil {
		return true
	}
	ours := placesOf(a)
	return slices.ContainsFunc(placesOf(b), func(theirs []string) bool {
		return slices.ContainsFunc(ours, func(place []string) bool {
			shared := min(len(place), len(theirs))
			return slices.Equal(place[:shared], theirs[:shared])
		})
	})
}

func placesOf(e smf.Edit) (places [][]string) {
	for i, operation := range e.Inside {
		for _, write := range e.Writes(i, operation) {
			places = append(places, write.Place)
		}
	}
	return places
}
