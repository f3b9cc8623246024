package deploy

// This file converts mods' files. Each of a mod's folders becomes a package that exists only as a table, so that its
// resources are read and compared as the game's are.

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/parallel"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/game/stage"
)

// Prepared is an edit whose file has been converted. It stays the same while the mod is open and the type table is.
type Prepared struct {
	*smf.Edit
	// Copy is set for a replacement, and Operations for a patch.
	Copy       resourcedata.Resource
	StandIn    string
	Operations []codec.Edit
	// KeepsReferences is true of a replacement that has no side file.
	KeepsReferences bool
	// ReallyIs is kept here by a check that has read the copy. It names the kind of file that the copy is, if that is
	// not what its type needs.
	ReallyIs *string

	source *edit.Source
	// failures are those that it has wherever it is applied.
	failures []Failure
	writes   [][]codec.Write
}

// Writes says what one of its operations does.
func (p *Prepared) Writes(operation int) []codec.Write {
	if p.writes == nil {
		p.writes = make([][]codec.Write, len(p.Operations))
	}
	if p.writes[operation] == nil {
		p.writes[operation] = p.Edit.Writes(operation, p.Operations[operation])
	}
	return p.writes[operation]
}

type preparedMod struct {
	types *typetable.Table
	parts map[*smf.Content][]*Prepared
}

// prepare converts what is in use and has not been converted yet, and forgets the mods that have been closed.
func (m *memory) prepare(ctx context.Context, g *game.Game, progress game.Progress) error {
	if m.prepared == nil {
		m.prepared = map[*smf.Mod]*preparedMod{}
	}
	open := map[*smf.Mod]bool{}
	for _, mod := range g.Folder.Mods {
		open[mod] = true
	}
	var pending []*smf.Placed
	for _, p := range g.Framework {
		if known := m.prepared[p.Mod]; known == nil || known.types != g.Names.Types {
			m.prepared[p.Mod] = &preparedMod{g.Names.Types, map[*smf.Content][]*Prepared{}}
		}
		isNew := func(part *smf.Content) bool { return m.prepared[p.Mod].parts[part] == nil }
		if p.On && slices.ContainsFunc(p.Parts(), isNew) {
			pending = append(pending, p)
		}
	}
	maps.DeleteFunc(m.prepared, func(mod *smf.Mod, _ *preparedMod) bool { return !open[mod] })
	return parallel.Each(ctx, len(pending), progress, func(i int) error {
		known := m.prepared[pending[i].Mod]
		for _, part := range pending[i].Parts() {
			if known.parts[part] != nil {
				continue
			}
			prepared := preparePart(ctx, pending[i].Mod, part, known.types)
			if err := ctx.Err(); err != nil {
				return err
			}
			known.parts[part] = prepared
		}
		return nil
	})
}

func preparePart(ctx context.Context, mod *smf.Mod, part *smf.Content, types *typetable.Table) []*Prepared {
	all := make([]*Prepared, len(part.Edits))
	converted := unpacked.Package{Header: rpkg.Header{Version: 1, Layout: rpkg.Classic}}
	var inConverted []*Prepared
	opened := map[*filetree.File]*mount.Package{}
	for i := 0; i < len(all) && ctx.Err() == nil; i++ {
		p := &Prepared{Edit: &part.Edits[i], Operations: part.Edits[i].Inside}
		all[i] = p
		switch {
		case p.Sound != nil:
			operation, err := p.Sound()
			if p.succeeded(err) {
				p.Operations = []codec.Edit{operation}
			}
		case p.Whole == nil:
		case p.Whole.Package != nil:
			var err error
			if opened[p.Whole.Package] == nil {
				opened[p.Whole.Package], err = OpenAlone(ctx, *p.Whole.Package)
			}
			if p.succeeded(err) {
				p.hold(resourcedata.Resource{Package: opened[p.Whole.Package], Index: p.Whole.Index})
			}
		default:
			if made, err := p.Whole.Make(types); p.succeeded(err) {
				p.take(made)
				converted.Resources, inConverted = append(converted.Resources, made.Resource), append(inConverted, p)
			}
		}
	}
	if inConverted != nil {
		reader, err := stage.Unwritten(converted)
		holder := &mount.Package{Reader: reader, File: mod.Folder, OnDisk: mod.Folder}
		for i, p := range inConverted {
			if p.succeeded(err) {
				p.hold(resourcedata.Resource{Package: holder, Index: i})
			}
		}
	}
	return all
}

// succeeded reports whether err is nil. If it is not, it records that the file could not be converted.
func (p *Prepared) succeeded(err error) bool {
	// A TBLU or a TEXD fails together with its other half, which records the error.
	if err == nil || p.Of != 0 {
		return err == nil
	}
	// A limit of Packice's, or a disk that fails, says nothing of what the framework would do.
	outcome := Unknown
	if errors.Is(err, fault.ErrDamaged) {
		outcome = Unreadable
	}
	p.failures = append(p.failures, Failure{WholeStep, outcome, fault.In("", err)})
	return false
}

// Converting is the operation of a failure in a file that was converted all the same.
const Converting = -2

func (p *Prepared) take(made smf.Made) {
	p.StandIn, p.KeepsReferences = made.StandIn, made.Bare && p.Whole.IsRaw && p.Phase == smf.Files
	for _, problem := range made.Problems {
		p.failures = append(p.failures, Failure{Converting, outcomeOf(problem), fault.In("", problem)})
	}
}

func (p *Prepared) hold(c resourcedata.Resource) {
	p.Copy = c
	p.source = held(edit.HeldResource{Resource: c, StandIn: p.StandIn, KeepsReferences: p.KeepsReferences})
}

func held(r edit.HeldResource) *edit.Source { return &edit.Source{Kind: edit.Held, Held: &r} }

// OpenAlone opens a package that is no part of the mounted game. Its file stays open, since its resources may be read
// until the program ends.
func OpenAlone(ctx context.Context, file filetree.File) (*mount.Package, error) {
	g, err := mount.Open(ctx, filetree.New(file), mount.Options{})
	switch {
	case err != nil:
		return nil, err
	case len(g.Problems) > 0:
		return nil, g.Problems[0]
	case len(g.Packages) == 0:
		return nil, fault.New(fault.ErrFormat, "Download the mod again.", "it is not a package")
	}
	return g.Packages[0], nil
}
