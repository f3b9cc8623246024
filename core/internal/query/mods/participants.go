package mods

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
)

// participant is a mod, with its edits by resource.
type participant struct {
	Mod
	// number is the patch that it ends up in.
	number  int
	touches map[rrid.ID][]*touch
}

// touch is all that one mod does to one resource in one chunk.
type touch struct {
	kind, chunk string
	// whole is its last replacement, or nil. Its patches apply after that. A deletion is a replacement with no bytes.
	whole   *smf.Edit
	patches []*smf.Edit
	// changes is by outermost place, once it has been asked for.
	changes map[string][]change
}

// change knows the file that makes it.
type change struct {
	smf.Change
	file string
}

// participants are in the order that their work is applied.
func participants(g *game.Game) []*participant {
	var all []*participant
	for _, placed := range g.Framework {
		p := newParticipant(Mod{ID: placed.ID, Name: placed.Name, Version: placed.Version, Enabled: placed.On,
			Kind: Framework, Placed: placed}, smf.DeployedPatch)
		if placed.PackagesOnly {
			p.Kind = FrameworkPackages
			p.Note = "It holds only packages, which the framework unpacks before any other mod."
		}
		p.add(placed.Edits, "")
		all = append(all, p)
	}
	for _, mod := range g.Mods() {
		if p := byHand(g, mod); p != nil {
			all = append(all, p)
		}
	}
	if p := staged(g); p != nil {
		all = append(all, p)
	}
	slices.SortStableFunc(all, func(a, b *participant) int { return cmp.Or(a.number-b.number, a.stage()-b.stage()) })
	return all
}

func newParticipant(m Mod, number int) *participant {
	m.Resources = []Resource{}
	return &participant{Mod: m, number: number, touches: map[rrid.ID][]*touch{}}
}

// stage orders those of one number.
func (p *participant) stage() int {
	return slices.Index([]string{ByHand, FrameworkPackages, Framework}, p.Kind)
}

// byHand is nil for the framework's own output, whose mods are listed instead.
func byHand(g *game.Game, mod game.Mod) *participant {
	p := newParticipant(Mod{ID: mod.Name, Name: mod.Name, Kind: ByHand}, 0)
	var notes []string
	take := func(file intake.File, name mount.Name) {
		p.Enabled = true
		p.number = max(p.number, name.Number)
		p.add(g.EditsOf(file), name.Partition)
	}
	for _, file := range mod.Replaced {
		name, _ := mount.ParseName(file.Path)
		take(file, name)
		notes = append(notes, "Another download has a "+file.Path+" too. To install both, renumber one.")
	}
	for _, pkg := range g.Glacier.Packages {
		isItsFile := func(f intake.File) bool { return f.Path == pkg.OnDisk }
		switch {
		case g.IsStaged(pkg), !slices.ContainsFunc(mod.Packages, isItsFile):
			continue
		case g.HasFramework() && g.IsDeployed(pkg):
			return nil
		case pkg.Status == mount.Loaded:
			p.add(deletionsOf(g, pkg), pkg.Name.Partition)
			take(g.FileOf(pkg), pkg.Name)
		default:
			p.number = max(p.number, pkg.Name.Number)
			notes = append(notes, pkg.File+" does not load: "+pkg.WhyNotLoaded()+".")
		}
		p.Packages = append(p.Packages, pkg.OnDisk)
	}
	if p.number == 0 {
		return nil
	}
	p.Note = strings.Join(append([]string{fmt.Sprintf("Its patch number, %d, decides its place.", p.number)},
		notes[:min(len(notes), 3)]...), " ")
	return p
}

// staged is the project that is applied to the game, or nil if none is.
func staged(g *game.Game) *participant {
	const name = "Your project"
	p := newParticipant(Mod{ID: name, Name: name, Kind: ByHand, Enabled: true, Note: "It is only a preview."}, 0)
	for _, pkg := range g.Glacier.Packages {
		if g.IsStaged(pkg) && pkg.Status == mount.Loaded {
			p.number = max(p.number, pkg.Name.Number)
			p.add(deletionsOf(g, pkg), pkg.Name.Partition)
			p.add(smf.ReaderEdits(pkg.Reader, pkg.File, ""), pkg.Name.Partition)
		}
	}
	if len(p.touches) == 0 {
		return nil
	}
	return p
}

// deletionsOf has an edit for each resource that a package deletes, and does not bring again itself.
func deletionsOf(g *game.Game, pkg *mount.Package) (edits []smf.Edit) {
	for _, id := range pkg.Deletions {
		deletion := smf.Edit{ID: id, How: smf.Replace, File: pkg.OnDisk}
		bringsAgain := false
		for c := range g.Glacier.Copies(id) {
			holder, i := g.Glacier.Locate(c)
			deletion.Type = holder.Type(i).String()
			bringsAgain = bringsAgain || holder == pkg
		}
		if !bringsAgain {
			edits = append(edits, deletion)
		}
	}
	return edits
}

func isDeletion(edit *smf.Edit) bool {
	return edit != nil && edit.How == smf.Replace && edit.Bytes == nil
}

// add takes edits in the order that they are applied. chunk is for those of a package, which do not know theirs.
func (p *participant) add(edits []smf.Edit, chunk string) {
	lowest := lowestChunks(edits)
	for i := range edits {
		edit := &edits[i]
		t := p.touch(edit, cmp.Or(chunk, lowest[edit], edit.Chunk))
		if edit.How == smf.Replace {
			t.whole = edit
		} else {
			t.patches = append(t.patches, edit)
		}
	}
}

// lowestChunks follows the framework in putting all of a mod's patches to one entity in the lowest chunk that they
// name.
func lowestChunks(edits []smf.Edit) map[*smf.Edit]string {
	byEntity := map[rrid.ID][]*smf.Edit{}
	for i, edit := range edits {
		if edit.How == smf.Merge && (edit.Type == "TEMP" || edit.Type == "TBLU") {
			byEntity[edit.ID] = append(byEntity[edit.ID], &edits[i])
		}
	}
	lowest := map[*smf.Edit]string{}
	for _, patches := range byEntity {
		first := slices.MinFunc(patches, func(a, b *smf.Edit) int {
			return mount.Name{Partition: a.Chunk}.Chunk() - mount.Name{Partition: b.Chunk}.Chunk()
		})
		for _, edit := range patches {
			lowest[edit] = first.Chunk
		}
	}
	return lowest
}

func (p *participant) touch(edit *smf.Edit, chunk string) *touch {
	touches := p.touches[edit.ID]
	listed := slices.ContainsFunc(touches, func(t *touch) bool {
		return edit.How == smf.Replace && t.whole != nil || edit.How != smf.Replace && t.patches != nil
	})
	if !listed {
		how := edit.How.String()
		if isDeletion(edit) {
			how = "delete"
		}
		p.Resources = append(p.Resources, Resource{edit.ID, edit.Type, how})
	}
	at := slices.IndexFunc(touches, func(t *touch) bool { return t.chunk == chunk })
	if at >= 0 {
		return touches[at]
	}
	t := &touch{kind: edit.Type, chunk: chunk}
	p.touches[edit.ID] = append(touches, t)
	return t
}

func (t *touch) has(how smf.How) bool {
	return slices.ContainsFunc(t.patches, func(edit *smf.Edit) bool { return edit.How == how })
}

// file is one that stands for it.
func (t *touch) file() string {
	if t.whole != nil {
		return t.whole.File
	}
	return t.patches[0].File
}

// everywhere is the outermost place of a change to the whole of a resource.
const everywhere = "\x00"

func (t *touch) byPlace() map[string][]change {
	if t.changes != nil {
		return t.changes
	}
	t.changes = map[string][]change{}
	for _, edit := range t.patches {
		for _, c := range edit.Changes() {
			outermost := everywhere
			if len(c.Place) > 0 {
				outermost = c.Place[0]
			}
			t.changes[outermost] = append(t.changes[outermost], change{c, edit.File})
		}
	}
	return t.changes
}

func (p *participant) standing(overlaps []Overlap) Mod {
	lost, won, gone := map[rrid.ID]bool{}, map[rrid.ID]bool{}, map[rrid.ID]bool{}
	for _, o := range overlaps {
		switch {
		case o.Loser == p.ID:
			lost[o.ID] = true
			if o.Verdict != Clash {
				gone[o.ID] = true
			}
		case o.Loser != "" && (o.First == p.ID || o.Second == p.ID):
			won[o.ID] = true
		}
	}
	m := p.Mod
	m.Lost = len(lost)
	m.Wins = len(won)
	m.WhollyLost = len(gone) > 0 && len(gone) == len(p.touches)
	return m
}
