package deploy

// This file puts the mods' edits in the framework's order, and gives each its chunk and the copy that it starts from.

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
)

type planner struct {
	g      *game.Game
	memory *memory
	// isWhole is true if all of the game is open, so that a resource which is not found does not exist.
	isWhole bool

	steps   []*Step
	layers  []*edit.Layer
	planned map[*edit.Layer]plannedStep
	// staged has the resources in the framework's staging folders. The value is false for a stand-in, which takes the
	// place of a game's copy that is not open.
	staged map[edit.Target]bool
	ported map[edit.Target]bool
	// chunks has the chunk in which each resource was first staged, and rebuilt that in which its sounds are gathered.
	chunks, rebuilt map[rrid.ID]string
	contracts       map[string]rrid.ID
	// unapplied has the patches that there was nothing to apply to.
	unapplied []*Step
}

// plannedStep is a step and its layer, whose last edits are the step's operations.
type plannedStep struct {
	step  *Step
	layer *edit.Layer
	first int
}

func (p plannedStep) operationOf(e *edit.Edit) int {
	for i := range p.layer.Edits {
		if &p.layer.Edits[i] == e {
			return i - p.first
		}
	}
	return WholeStep
}

func newPlanner(g *game.Game, m *memory) *planner {
	return &planner{
		g: g, memory: m, isWhole: g.IsWhole(), planned: map[*edit.Layer]plannedStep{},
		staged: map[edit.Target]bool{}, ported: map[edit.Target]bool{},
		chunks: map[rrid.ID]string{}, rebuilt: map[rrid.ID]string{},
	}
}

// plan follows the framework: each mod in turn goes through the early phases, and then all mods go through each late
// phase together.
func (p *planner) plan(ctx context.Context) error {
	mods := slices.DeleteFunc(slices.Clone(p.g.Framework), func(mod *smf.Placed) bool { return !mod.On })
	// The mods that hold only packages are unpacked before all others.
	mods = slices.Concat(
		slices.DeleteFunc(slices.Clone(mods), func(mod *smf.Placed) bool { return !mod.PackagesOnly }),
		slices.DeleteFunc(mods, func(mod *smf.Placed) bool { return mod.PackagesOnly }))
	var late []*Step
	for _, mod := range mods {
		steps := p.stepsOf(mod)
		from := func(phase smf.Phase) int {
			at, _ := slices.BinarySearchFunc(steps, phase, func(s *Step, phase smf.Phase) int {
				return int(s.Phase - phase)
			})
			return at
		}
		p.takeAll(steps[:from(smf.EntityPatches)])
		p.takeEntityPatches(steps[from(smf.EntityPatches):from(smf.Blobs)])
		p.takeAll(steps[from(smf.Blobs):from(smf.Dependencies)])
		if err := p.port(ctx, mod); err != nil {
			return err
		}
		p.takeAll(steps[from(smf.Dependencies):from(smf.Destinations)])
		late = append(late, steps[from(smf.Destinations):]...)
	}
	sorting.Stable(late, func(a, b *Step) int { return int(a.Phase - b.Phase) })
	p.takeAll(late)
	p.standInForPatches()
	return ctx.Err()
}

func chunkNumber(partition string) int { return mount.Name{Partition: partition}.Chunk() }

// stepsOf sorts a mod's edits by their phases, and its content files by their chunks and paths, whatever their folders.
func (p *planner) stepsOf(mod *smf.Placed) (steps []*Step) {
	for _, part := range mod.Parts() {
		for _, prepared := range p.memory.prepared[mod.Mod].parts[part] {
			steps = append(steps, &Step{
				Mod: mod, Prepared: prepared, Target: edit.Target{ID: prepared.ID, Partition: prepared.Chunk},
				Failures: slices.Clip(prepared.failures),
			})
		}
	}
	sorting.Stable(steps, func(a, b *Step) int { return CompareEdits(a.Edit, b.Edit) })
	return steps
}

// CompareEdits orders one mod's edits as the framework does.
func CompareEdits(a, b *smf.Edit) int {
	if a.Phase != b.Phase || a.File == b.File {
		return int(a.Phase - b.Phase)
	}
	return cmp.Or(chunkNumber(a.FolderChunk)-chunkNumber(b.FolderChunk), compareNaturally(a.File, b.File))
}

// takeEntityPatches gathers a mod's patches to each entity in the chunk of the first. The entity must be whole after
// the last of them, and need not be between two.
func (p *planner) takeEntityPatches(steps []*Step) {
	var entities []rrid.ID
	byEntity := map[rrid.ID][]*Step{}
	for _, step := range steps {
		template := cmp.Or(step.Of, step.ID)
		if byEntity[template] == nil {
			entities = append(entities, template)
		}
		byEntity[template] = append(byEntity[template], step)
	}
	for _, template := range entities {
		patches := byEntity[template]
		for _, step := range patches {
			step.Target.Partition = patches[0].Chunk
		}
		before := len(p.layers)
		p.takeAll(patches)
		if len(p.layers) > before {
			last := p.layers[len(p.layers)-1]
			end := last.Edits[len(last.Edits)-1]
			end.Edit = codec.Edit{Operation: quickentity.EndPatch}
			if end.With != 0 {
				last.Edits = append(last.Edits, end)
			}
		}
	}
}

func (p *planner) takeAll(steps []*Step) {
	for _, step := range steps {
		if existing, found := p.contract(step.Contract); found {
			if step.Whole == nil {
				continue
			}
			step.Target.ID = existing
		}
		p.steps = append(p.steps, step)
		switch {
		case step.Whole != nil:
			p.replace(step)
		case step.Of == 0:
			p.patch(step)
		default:
			// This is a TBLU, and its TEMP came just before it.
			template := p.steps[len(p.steps)-2]
			step.Applied, step.isFresh = template.Applied, template.isFresh
		}
	}
}

// contract finds the game's own resource for a contract, which a mod's then replaces.
func (p *planner) contract(name string) (rrid.ID, bool) {
	if name == "" {
		return 0, false
	}
	if p.contracts == nil {
		p.contracts = map[string]rrid.ID{}
		if index, found := GameCopy(p.g, smf.ContractIndex); found {
			// If it cannot be read, the edits that add to it say so.
			listed, _ := gamejson.Contracts(Resource(index, p.g, ""))
			maps.Copy(p.contracts, listed)
		}
	}
	id, found := p.contracts[name]
	return id, found
}

func (p *planner) newLayer(step *Step, edits []edit.Edit, first int) {
	if edits == nil {
		return
	}
	layer := &edit.Layer{Edits: edits, KeepUnchanged: true, MustApply: true}
	p.layers = append(p.layers, layer)
	if step != nil {
		p.planned[layer] = plannedStep{step, layer, first}
	}
}

func replacing(target edit.Target, source *edit.Source) edit.Edit {
	return edit.Edit{Target: target, Edit: codec.Edit{Operation: edit.Replace}, Source: source}
}

func (p *planner) markStaged(target edit.Target, isReal bool) {
	p.staged[target] = isReal
	delete(p.ported, target)
	p.chunks[target.ID] = cmp.Or(p.chunks[target.ID], target.Partition)
}

func (p *planner) replace(step *Step) {
	if step.source != nil {
		step.Applied = true
		p.markStaged(step.Target, true)
		p.newLayer(step, []edit.Edit{replacing(step.Target, step.source)}, 1)
	}
}

// patch adds a layer for a patch. It starts from the copy that is staged in its chunk, or else from the game's.
func (p *planner) patch(step *Step) {
	p.chooseChunk(step)
	var edits []edit.Edit
	step.Applied = true
	for _, id := range slices.Compact([]rrid.ID{step.ID, cmp.Or(step.With, step.ID)}) {
		target := edit.Target{ID: id, Partition: step.Target.Partition}
		isReal, isStaged := p.staged[target]
		if isStaged && !step.isFresh {
			step.Applied = step.Applied && isReal
			continue
		}
		step.isFresh = step.isFresh || id == step.ID
		if c, found := GameCopy(p.g, id); found {
			edits = append(edits, replacing(target, p.memory.sourceOf(c)))
			continue
		}
		if !p.doWithout(step, target, &edits) {
			return
		}
	}
	for _, e := range edits {
		p.markStaged(e.Target, step.Applied)
	}
	p.markStaged(step.Target, step.Applied)
	first := len(edits)
	for _, operation := range step.Operations {
		edits = append(edits, edit.Edit{Target: step.Target, Edit: operation, With: step.With})
	}
	p.newLayer(step, edits, first)
}

// chooseChunk moves a patch to the chunk that the framework puts it in, and decides whether it discards what is staged.
func (p *planner) chooseChunk(step *Step) {
	id := step.ID
	switch step.Phase {
	case smf.Sounds, smf.Localisation:
		step.isFresh = p.rebuilt[id] == ""
		p.rebuilt[id] = cmp.Or(p.rebuilt[id], step.Chunk)
		step.Target.Partition = p.rebuilt[id]
	case smf.Overrides:
		step.Target.Partition = cmp.Or(p.chunks[id], "chunk0")
		if c, found := GameCopy(p.g, id); found {
			step.Target.Partition = c.Package.Name.Partition
		}
	}
}

// ErrNotInGame is the kind of a failure of a patch whose resource the game lacks.
var ErrNotInGame = errors.New("the game lacks the resource")

// doWithout handles a patch whose resource is neither staged nor in the game. If the game is not open, some patches can
// start from an empty resource instead, which shows what they add. It reports whether this one can.
func (p *planner) doWithout(step *Step, target edit.Target, edits *[]edit.Edit) bool {
	step.Applied = false
	if p.isWhole {
		step.fail(WholeStep, Stops, fault.New(ErrNotInGame, "Get a newer version of the mod.",
			"the game has no resource %s", target.ID))
		return false
	}
	empty := p.memory.emptyFor(step)
	if empty == nil {
		p.unapplied = append(p.unapplied, step)
		return false
	}
	*edits = append(*edits, replacing(target, empty))
	return true
}
