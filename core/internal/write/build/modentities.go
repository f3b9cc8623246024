package build

// This file writes an entity as a patch of the game's, or as JSON if it is new.

import (
	"context"
	"errors"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/game/stage"
)

// namesInEdits gathers the names of properties and strings that the user has written out. A resource keeps only their
// CRCs.
func namesInEdits(s *stage.Stage, opened *Opened) labels.Labels {
	var text strings.Builder
	for _, r := range s.Resources {
		for _, made := range r.Edits {
			if made.Operation == quickentity.Patch && made.ID == r.ID {
				text.WriteString(made.Value + "\n")
			}
		}
	}
	names := labels.OfWords(text.String())
	for _, texts := range opened.manifest().Get("localisation").Members() {
		for key := range texts.Members() {
			names[labels.LineKey(key)] = key
		}
	}
	return names
}

// entityPair is an entity that a change is one half of.
type entityPair struct {
	change
	template, blueprint rrid.ID
	// unnamed has the properties that have been spelled as their CRCs.
	unnamed map[uint32]bool
}

// pairOf reports false for a TBLU that no edit ties to a TEMP, and for a TEMP that cannot be read.
func (w *modWriter) pairOf(c change) (entityPair, bool) {
	p := entityPair{change: c, template: c.ID, unnamed: map[uint32]bool{}}
	if c.Contents.Type.String() == "TBLU" {
		at := slices.IndexFunc(c.Edits, func(made stage.Made) bool { return made.With == c.ID })
		if at < 0 {
			return p, false
		}
		p.template = c.Edits[at].ID
	}
	result, found := c.resultOf(p.template)
	if !found {
		return p, false
	}
	template, err := entity.ReadTemplate(w.resource(result))
	if err != nil {
		return p, false
	}
	p.blueprint = template.Blueprint.ID
	return p, !w.covered[c.target(p.template)]
}

// hasPropertyList reports whether the names of properties are loaded. It looks for one that every such list has,
// because the loaded list may be of strings' names instead.
func (w *modWriter) hasPropertyList() bool {
	return w.base.Names.Labels[crc32.ChecksumIEEE([]byte("m_mTransform"))] != ""
}

// readEntity returns nil if a half is absent or cannot be read.
func (w *modWriter) readEntity(p entityPair, find func(rrid.ID) (resourcedata.Resource, bool)) *quickentity.Document {
	template, hasTemplate := find(p.template)
	blueprint, hasBlueprint := find(p.blueprint)
	if !hasTemplate || !hasBlueprint {
		return nil
	}
	r := w.resource(template)
	r.Other = new(w.resource(blueprint))
	if read, err := entity.ReadTemplate(r); err != nil || read.Blueprint.ID != p.blueprint {
		return nil
	}
	listed := r.Label
	r.Label = func(key uint32) string {
		name := listed(key)
		// The framework spells a property that the list lacks as its CRC, and so must a patch.
		if name == "" && !w.hasPropertyList() {
			name = w.knownNames[key]
		}
		if crc32.ChecksumIEEE([]byte(name)) != key {
			p.unnamed[key] = true
		}
		return name
	}
	d, err := quickentity.Read(r)
	if err != nil {
		return nil
	}
	return d
}

func (w *modWriter) addEntity(ctx context.Context, c change) error {
	p, isPair := w.pairOf(c)
	if !isPair {
		return nil
	}
	after := w.readEntity(p, c.resultOf)
	if after == nil {
		return nil
	}
	if _, inGame := c.startOf(p.template); !inGame {
		w.addNewEntity(ctx, p, after)
		return nil
	}
	// The framework makes all of a mod's patches to one entity in one chunk, and makes each in the TBLU as it then is.
	if before := w.readEntity(p, c.startOf); before != nil && !w.patched[p.template] && !w.patched[p.blueprint] {
		return w.addEntityPatch(p, before, after)
	}
	return nil
}

func (w *modWriter) cover(p entityPair) {
	w.covered[p.target(p.template)], w.covered[p.target(p.blueprint)] = true, true
}

func (w *modWriter) addEntityPatch(p entityPair, before, after *quickentity.Document) error {
	operations, err := quickentity.Diff(before, after)
	switch {
	case errors.Is(err, typetable.ErrNeeded):
		return err
	case err != nil || len(operations) == 0:
		return nil //nolint:nilerr // What a patch cannot say goes into the mod as raw resources.
	}
	_, hasTheirs, err := w.otherModsCopy(p.change, p.template)
	if err != nil {
		return err
	}
	if hasTheirs && p.Source() != nil {
		theirs := w.readEntity(p, func(id rrid.ID) (resourcedata.Resource, bool) {
			return winnerIn(w.base, p.target(id))
		})
		if theirs != nil {
			// What cannot be spelled here is not among our operations either.
			others, _ := quickentity.Diff(before, theirs)
			count := len(operations)
			operations = without(operations, others, (*jsontree.Value).Key)
			w.noteLeftOut(p.change, count-len(operations))
		}
	}
	if err := w.needNames(p, operations); err != nil {
		return err
	}
	if len(operations) > 0 {
		w.addFile(p.change, p.template, "entity.patch.json", after.PatchFile(operations))
		w.patched[p.template], w.patched[p.blueprint] = true, true
	}
	w.cover(p)
	return nil
}

// needNames refuses a patch that names a property by its CRC-32 only because no list of names is loaded. The framework
// would look for the property by its name, and stop.
func (w *modWriter) needNames(p entityPair, operations []*jsontree.Value) error {
	if w.hasPropertyList() {
		return nil
	}
	var text strings.Builder
	for _, operation := range operations {
		if operation.Get("AddEntity") == nil {
			text.WriteString(operation.String())
		}
	}
	for _, key := range slices.Sorted(maps.Keys(p.unnamed)) {
		if strings.Contains(text.String(), `"`+strconv.FormatUint(uint64(key), 10)+`"`) {
			return fault.New(fault.ErrUsage,
				"Choose “Get names” on the Resources tab, or load ZHMTools' list of property names as you would a "+
					"hash list. Or build patches instead.",
				"the framework needs the name of its changed property %s", labels.KeyText(key))
		}
	}
	return nil
}

// addNewEntity writes JSON only if converting that gives the same entity back.
func (w *modWriter) addNewEntity(ctx context.Context, p entityPair, d *quickentity.Document) {
	if _, isOurs := p.stagedCopy(p.blueprint); !isOurs || w.covered[p.target(p.blueprint)] {
		return
	}
	file, err := d.JSON()
	// QuickEntity takes a short number for a name, and hashes it.
	isShort := func(key uint32) bool { return key < 1<<24 }
	if err != nil || slices.ContainsFunc(slices.Collect(maps.Keys(p.unnamed)), isShort) {
		return
	}
	again, err := quickentity.Parse(file.Clone(), d.Types)
	if err != nil || len(again.Check()) > 0 {
		return
	}
	if lost, err := quickentity.Diff(d, again); err == nil && len(lost) == 0 {
		w.addFile(p.change, p.template, smf.EntityFile, w.inAuthorsWords(ctx, p.template, file, d.Types))
		w.cover(p)
	}
}
