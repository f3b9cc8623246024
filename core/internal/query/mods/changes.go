package mods

// This file answers "what does this mod change?", for a mod of any kind.

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/query/contents"
)

// Changed is a resource that a mod touches.
type Changed struct {
	Resource
	Files []string
	// Older is the copy that loads without the mod, if there is one and it is open. Its Package is nil otherwise.
	Older resourcedata.Resource

	// newer is the mod's last copy, if it has one, and patches are those that it makes after that.
	newer   source
	patches []*deploy.Step
}

// IsNew reports whether the mod adds the resource, as far as the open files show.
func (c Changed) IsNew() bool { return c.How == replaces && c.Older.Package == nil }

// HasCopy reports whether the mod brings the whole resource.
func (c Changed) HasCopy() bool { return c.newer.Package != nil }

// ChangesOf lists the resources that a mod changes, if it is on. Its new resources come last.
func (r Report) ChangesOf(mod string) (all []Changed) {
	j, p := r.judge, r.judge.byID[mod]
	switch {
	case p == nil:
	case p.Placed != nil:
		all = j.changesOfSteps(p)
	case p.Kind == C4:
		for _, resource := range p.Resources {
			all = append(all, Changed{Resource: resource})
		}
	default:
		all = j.changesOfPackages(p)
	}
	rank := func(c Changed) int { return slices.Index([]string{patches, replaces, deletes}, c.How) }
	sorting.Stable(all, func(a, b Changed) int { return cmp.Or(falseFirst(a.IsNew(), b.IsNew()), rank(a)-rank(b)) })
	return all
}

func (j *judge) changesOfSteps(p *participant) (all []Changed) {
	places := map[rrid.ID]int{}
	for _, step := range j.steps() {
		// A TBLU or a TEXD is shown with its other half.
		if step.Mod != p.Placed || step.Of != 0 {
			continue
		}
		id := step.Target.ID
		if _, isListed := places[id]; !isListed {
			older, _ := deploy.GameCopy(j.g, id)
			places[id], all = len(all), append(all, Changed{
				Resource: Resource{Key{id: id}, step.Type, patches}, Older: older,
			})
		}
		c := &all[places[id]]
		c.Files = slices.Compact(append(c.Files, step.File))
		if step.Whole == nil {
			c.patches = append(c.patches, step)
		} else if step.Copy.Package != nil {
			c.How, c.patches, c.newer = replaces, nil, j.sourceOf(&touch{mod: p, step: step, copy: step.Copy})
		}
	}
	return all
}

func (j *judge) changesOfPackages(p *participant) (all []Changed) {
	j.eachEntry(&participant{packages: p.packages}, func(id rrid.ID, pkg *mount.Package, index int) {
		c := Changed{Files: []string{pkg.OnDisk}}
		c.ID = Key{id: id}
		c.How, c.Type = j.describeEntry(id, pkg, index)
		if older, found := contents.AsOf(j.g.Glacier, id, pkg, false); found {
			c.Older = resourcedata.Of(j.g.Glacier, older)
		}
		if index != deleted {
			c.newer = j.inPackage(resourcedata.Resource{Package: pkg, Index: index})
		}
		all = append(all, c)
	})
	return all
}

// CopyIn is a mod's own copy of a resource.
func (r Report) CopyIn(mod, name string) (contents.Copy, bool) {
	p := r.judge.byID[mod]
	id, isID := rrid.Parse(name)
	if p == nil || !isID || r.judge.g.Glacier == nil {
		return contents.Copy{}, false
	}
	if step := r.judge.copies[modsResource{p, id}]; step != nil {
		s, _ := r.judge.inMod(p, id)
		return contents.InPackage(s.Resource, r.judge.resource(s, nil), p.Name+": "+step.File), true
	}
	for _, pkg := range slices.Backward(slices.Concat(p.displaced, p.packages)) {
		for i := pkg.Len() - 1; i >= 0; i-- {
			if s := r.judge.inPackage(resourcedata.Resource{Package: pkg, Index: i}); pkg.ID(i) == id {
				return contents.InPackage(s.Resource, r.judge.resource(s, nil), pkg.OnDisk), true
			}
		}
	}
	return contents.Copy{}, false
}

// Inside lists the old and the new value of everything that a mod changes in one resource.
func (r Report) Inside(ctx context.Context, c Changed) (changes []codec.Change, err error) {
	j := r.judge
	if c.HasCopy() && c.Older.Package != nil {
		older := contents.InGame(j.g, c.Older.Package.Copy(c.Older.Index), nil)
		changes, err = contents.Changes(ctx, older,
			contents.InPackage(c.newer.Resource, j.resource(c.newer, nil), c.Files[0]))
	}
	if c.patches == nil || err != nil {
		return changes, err
	}
	return append(changes, j.patched(c)...), ctx.Err()
}

// patched takes the old values from the copy that the patches start from. Of a place that they set twice, it gives only
// the last value.
func (j *judge) patched(c Changed) []codec.Change {
	base := j.baseOf(c)
	var writes []codec.Write
	places := map[string]int{}
	for _, step := range c.patches {
		for operation := range step.Operations {
			if _, hasFailed := step.FailureOf(operation); hasFailed {
				continue
			}
			for _, w := range step.Writes(operation) {
				if at, isListed := places[placeKey(w.Place)]; isListed {
					writes[at] = w
				} else {
					places[placeKey(w.Place)], writes = len(writes), append(writes, w)
				}
			}
		}
	}
	// Most users read English, and a manifest's languages are otherwise in the order of the alphabet.
	isEnglish := func(w codec.Write) bool { return strings.HasPrefix(w.Key, "english/") }
	sorting.Stable(writes, func(a, b codec.Write) int { return falseFirst(isEnglish(b), isEnglish(a)) })
	changes := make([]codec.Change, len(writes))
	for i, w := range writes {
		changes[i] = changeOf(w, base)
	}
	return changes
}

// baseOf is the mod's own copy, or else the one that another mod has staged, or else the game's. It may be nil.
func (j *judge) baseOf(c Changed) codec.Tree {
	if c.HasCopy() {
		return j.open(c.newer).tree
	}
	first := c.patches[0]
	var staged *touch
	if s := j.byRRID[c.ID.id]; s != nil {
		for _, inChunk := range s.contests {
			for _, t := range inChunk.touches[:max(0,
				slices.IndexFunc(inChunk.touches, func(t *touch) bool { return t.step == first }))] {
				if t.how == replaces && t.step != nil {
					staged = t
				}
			}
		}
	}
	if staged != nil {
		return j.treeOf(staged)
	}
	return j.gameTree(c.ID.id)
}

func changeOf(w codec.Write, base codec.Tree) codec.Change {
	change := codec.ValueChange(cmp.Or(w.Label, w.Key), nil, w.Value)
	if base != nil {
		change = codec.ValueChange(change.Where, base.At(w.Place), w.Value)
		if caption := base.Caption(w.Place); caption != "" {
			change.Where += " (" + caption + ")"
		}
	}
	switch {
	case change.OldText != nil || w.IsItem() && w.Value != nil:
	case base == nil:
		change.OldText = new("(not known)")
	case w.Value == nil:
		change.OldText = new("(nothing)")
	}
	return change
}
