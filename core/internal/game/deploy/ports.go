package deploy

// This file copies the resources that a mod depends on into the chunk that needs them.

import (
	"context"
	"strconv"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// portMemory has what each dependency brings along, in one game's packages.
type portMemory struct {
	in      *mount.Game
	brought map[smf.Dependency][]resourcedata.Resource
}

// port stages a copy of each of a mod's dependencies, unless that resource is staged already.
func (p *planner) port(ctx context.Context, mod *smf.Placed) error {
	known := &p.memory.ports
	if known.in != p.g.Glacier {
		*known = portMemory{p.g.Glacier, map[smf.Dependency][]resourcedata.Resource{}}
	}
	var edits []edit.Edit
	for _, section := range mod.Sections() {
		for _, d := range section.Ported() {
			copies, found := known.brought[d]
			if !found {
				copies = broughtBy(ctx, p.g.Glacier, d)
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			known.brought[d] = copies
			chunk := "chunk" + strconv.Itoa(d.Chunk)
			for _, c := range copies {
				target := edit.Target{ID: c.Package.ID(c.Index), Partition: chunk}
				if _, isStaged := p.staged[target]; !isStaged {
					p.staged[target], p.ported[target] = true, true
					edits = append(edits, replacing(target, p.memory.sourceOf(c)))
				}
			}
		}
	}
	p.newLayer(nil, edits, 0)
	return ctx.Err()
}

// broughtBy follows the references of every copy, to any depth. Of each resource that it reaches, it takes a copy from
// outside the chunks that every level has.
func broughtBy(ctx context.Context, g *mount.Game, d smf.Dependency) (copies []resourcedata.Resource) {
	remains := func(p *mount.Package) bool { return p.Status != mount.SwitchedOff && !game.IsDeletedByDeploy(p.File) }
	isElsewhere := func(p *mount.Package) bool {
		return remains(p) && p.Name.Chunk() != 0 && (p.Name.Chunk() != 1 || d.FromChunk1)
	}
	queue, met := []rrid.ID{d.ID}, map[rrid.ID]bool{d.ID: true}
	for i := 0; i < len(queue) && game.StoppedAt(ctx, i) == nil; i++ {
		if c, found := lowestCopy(g, queue[i], isElsewhere); found {
			copies = append(copies, c)
		}
		for c := range g.Copies(queue[i]) {
			if p, _ := g.Locate(c); !remains(p) {
				continue
			}
			for reference := range g.References(c).All() {
				if !met[reference.ID] {
					met[reference.ID] = true
					queue = append(queue, reference.ID)
				}
			}
		}
	}
	return copies
}
