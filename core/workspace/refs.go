package workspace

import (
	"context"
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// Refs is a resource's references both ways, over winning copies.
type Refs struct {
	Related
	// Found is true if the resource loads. One that does not may still be used.
	Found  bool      `json:"found"`
	Uses   []Related `json:"uses"`
	UsedBy []Related `json:"usedBy"`
	// Total is set when references are followed to any remove.
	Total *RefsTotal `json:"total,omitempty"`
}

// Related is a resource in [Refs], with what is known of it.
type Related struct {
	ID   rrid.ID `json:"id"`
	Type string  `json:"type,omitempty"`
	Path string  `json:"path,omitempty"`
	Hint string  `json:"hint,omitempty"`
	// Kind is that of the reference. For one at a remove, it is that of the nearest.
	Kind rpkg.Kind `json:"kind,omitempty"`
	// Source is the package that it loads from, and is empty if it does not load.
	Source string `json:"source,omitempty"`
}

// RefsTotal sums up a resource and everything it uses that loads.
type RefsTotal struct {
	Resources int `json:"resources"`
	// Size counts decoded bytes.
	Size       int64    `json:"size"`
	Partitions []string `json:"partitions"`
}

// Refs lists what a resource uses and what uses it, as seen from a partition or
// level; see [Workspace.Viewpoint]. With recursive, Uses goes on to any remove, nearest first.
func (w *Workspace) Refs(ctx context.Context, name, from string, recursive bool) (Refs, error) {
	if err := w.needGlacier("references"); err != nil {
		return Refs{}, err
	}
	viewpoint, err := w.Viewpoint(from)
	if err != nil {
		return Refs{}, err
	}
	id := w.Glacier.ParseID(name)
	refs := Refs{Related: w.related(id, viewpoint), Uses: []Related{}}
	if refs.UsedBy, err = w.users(ctx, id, viewpoint); err != nil {
		return Refs{}, err
	}
	winner, loads := w.Glacier.Winner(id, viewpoint)
	if !loads {
		return refs, nil
	}
	if holder, _ := w.Glacier.Locate(winner); viewpoint == nil {
		viewpoint = holder.Partition
	}
	copies := []mount.Copy{winner}
	if recursive {
		needs, err := w.Glacier.Needs(ctx, id, viewpoint)
		if err != nil {
			return Refs{}, err
		}
		copies, refs.Total = needs.Copies, w.totalOf(needs.Copies)
	}
	refs.Found, refs.Uses = true, w.usesOf(copies, viewpoint)
	return refs, nil
}

func (w *Workspace) users(ctx context.Context, id rrid.ID, from *mount.Partition) ([]Related, error) {
	copies, err := w.Glacier.UsedBy(ctx, id, from)
	users := make([]Related, len(copies))
	for i, c := range copies {
		references := w.Glacier.References(c)
		ref, _ := references.Find(id)
		users[i] = w.relatedCopy(c)
		users[i].Kind = references.Form().Kind(ref.Flag)
	}
	return users, err
}

// usesOf lists each ID that the copies refer to, once.
func (w *Workspace) usesOf(copies []mount.Copy, from *mount.Partition) []Related {
	uses, listed := []Related{}, map[rrid.ID]bool{rrid.None: true}
	for _, c := range copies {
		references := w.Glacier.References(c)
		for ref := range references.All() {
			if !listed[ref.ID] {
				used := w.related(ref.ID, from)
				used.Kind = references.Form().Kind(ref.Flag)
				listed[ref.ID], uses = true, append(uses, used)
			}
		}
	}
	return uses
}

func (w *Workspace) totalOf(copies []mount.Copy) *RefsTotal {
	total := &RefsTotal{Resources: len(copies)}
	for _, c := range copies {
		p, i := w.Glacier.Locate(c)
		if total.Size += int64(p.Size(i)); !slices.Contains(total.Partitions, p.Partition.ID) {
			total.Partitions = append(total.Partitions, p.Partition.ID)
		}
	}
	return total
}

func (w *Workspace) related(id rrid.ID, from *mount.Partition) Related {
	if winner, loads := w.Glacier.Winner(id, from); loads {
		return w.relatedCopy(winner)
	}
	r := w.relatedID(id)
	if at := w.Names.Find(id); at >= 0 {
		r.Type = w.Names.At(at).Type.String()
	}
	for c := range w.Glacier.Copies(id) {
		r.Type = w.Glacier.Entry(c).Type.String()
	}
	return r
}

func (w *Workspace) relatedCopy(c mount.Copy) Related {
	p, i := w.Glacier.Locate(c)
	r := w.relatedID(p.ID(i))
	r.Type, r.Source = p.Type(i).String(), p.File
	return r
}

func (w *Workspace) relatedID(id rrid.ID) Related {
	text, verified := w.Name(id)
	if verified {
		return Related{ID: id, Path: text}
	}
	return Related{ID: id, Hint: text}
}
