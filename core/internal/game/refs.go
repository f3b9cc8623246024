package game

import (
	"context"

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
	// Total is set when references are followed recursively.
	Total *RefsTotal `json:"total,omitempty"`
}

// Related is a resource in [Refs], with what is known of it.
type Related struct {
	ID   rrid.ID `json:"id"`
	Type string  `json:"type,omitempty"`
	Path string  `json:"path,omitempty"`
	Hint string  `json:"hint,omitempty"`
	// Kind is that of the reference. If it is reached indirectly, it is that of the first reference found.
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

// Reference is the resource at the other end of a reference.
type Reference struct {
	ID   rrid.ID
	Kind rpkg.Kind
	// Copy is the one that loads, if one does.
	Copy  mount.Copy
	Loads bool
}

// Uses lists each resource that some copies refer to, once. They are seen from a partition or, if from is nil, from the
// first copy's own.
func (g *Game) Uses(from *mount.Partition, copies ...mount.Copy) []Reference {
	if from == nil {
		holder, _ := g.Glacier.Locate(copies[0])
		from = holder.Partition
	}
	var uses []Reference
	listed := map[rrid.ID]bool{rrid.None: true}
	for _, c := range copies {
		references := g.Glacier.References(c)
		for ref := range references.All() {
			if listed[ref.ID] {
				continue
			}
			listed[ref.ID] = true
			winner, loads := g.Glacier.Winner(ref.ID, from)
			uses = append(uses, Reference{ID: ref.ID, Kind: references.Form().KindOf(ref), Copy: winner, Loads: loads})
		}
	}
	return uses
}

// UsedBy lists the winning copies that refer to a resource, as seen from a partition or, with nil, in any.
func (g *Game) UsedBy(ctx context.Context, id rrid.ID, from *mount.Partition) ([]Reference, error) {
	copies, err := g.Glacier.UsedBy(ctx, id, from)
	users := make([]Reference, len(copies))
	for i, c := range copies {
		references := g.Glacier.References(c)
		ref, _ := references.Find(id)
		users[i] = Reference{ID: g.Glacier.ID(c), Kind: references.Form().KindOf(ref), Copy: c, Loads: true}
	}
	return users, err
}

// Describe says what is known of the resource at the end of a reference.
func (g *Game) Describe(ref Reference) Related {
	r := Related{ID: ref.ID, Kind: ref.Kind}
	r.Path, r.Hint = g.Names.PathOrHint(ref.ID)
	if ref.Loads {
		p, i := g.Glacier.Locate(ref.Copy)
		r.Type = p.Type(i).String()
		r.Source = p.File
		return r
	}
	if at := g.Names.List.Find(ref.ID); at >= 0 {
		r.Type = g.Names.List.At(at).Type.String()
	}
	for c := range g.Glacier.Copies(ref.ID) {
		r.Type = g.Glacier.Entry(c).Type.String()
	}
	return r
}

func (g *Game) describeAll(references []Reference) []Related {
	related := make([]Related, len(references))
	for i, ref := range references {
		related[i] = g.Describe(ref)
	}
	return related
}

// Needs is a resource with all that it refers to, directly or indirectly.
type Needs struct {
	mount.Needs
	// Size counts decoded bytes.
	Size int64
	// Partitions are those that the copies lie in, nearest first, and Counts says how many in each.
	Partitions []*mount.Partition
	Counts     map[*mount.Partition]int
}

// Needs follows the chosen copy's references through the copies that win. It is
// empty if the choice is of the copy that wins, and none does.
func (g *Game) Needs(ctx context.Context, choice Choice) (Needs, error) {
	if err := g.NeedGlacier("references"); err != nil {
		return Needs{}, err
	}
	chosen, err := g.Find(choice)
	if err != nil || !chosen.HasCopy() || choice.Source == "" && !g.Wins(chosen) {
		return Needs{}, err
	}
	needs := Needs{Counts: map[*mount.Partition]int{}}
	needs.Needs, err = g.Glacier.NeedsOf(ctx, chosen.Copy(), chosen.Viewpoint)
	for _, c := range needs.Copies {
		p, i := g.Glacier.Locate(c)
		needs.Size += int64(p.Size(i))
		if needs.Counts[p.Partition] == 0 && p.Partition != nil {
			needs.Partitions = append(needs.Partitions, p.Partition)
		}
		needs.Counts[p.Partition]++
	}
	return needs, err
}

// Wins reports whether the chosen copy of a Glacier resource is the one that loads.
func (g *Game) Wins(chosen Chosen) bool {
	return chosen.HasCopy() && g.Glacier.State(chosen.Copy(), chosen.Viewpoint) == mount.Wins
}

// Refs lists what a resource uses and what uses it, as seen from a partition or level; see [Game.Viewpoint]. With
// recursive, Uses also has what those use in turn, nearest first.
func (g *Game) Refs(ctx context.Context, name, from string, recursive bool) (Refs, error) {
	if err := g.NeedGlacier("references"); err != nil {
		return Refs{}, err
	}
	chosen, err := g.Find(Choice{Name: name, From: from})
	if err != nil {
		return Refs{}, err
	}
	self := Reference{ID: g.Glacier.ParseID(name), Copy: chosen.Copy(), Loads: g.Wins(chosen)}
	users, err := g.UsedBy(ctx, self.ID, chosen.Viewpoint)
	if err != nil {
		return Refs{}, err
	}
	refs := Refs{Related: g.Describe(self), Found: self.Loads, Uses: []Related{}, UsedBy: g.describeAll(users)}
	if !refs.Found {
		return refs, nil
	}
	copies := []mount.Copy{self.Copy}
	if recursive {
		needs, err := g.Needs(ctx, chosen.Choice)
		if err != nil {
			return Refs{}, err
		}
		copies = needs.Copies
		refs.Total = &RefsTotal{Resources: len(copies), Size: needs.Size}
		for _, p := range needs.Partitions {
			refs.Total.Partitions = append(refs.Total.Partitions, p.ID)
		}
	}
	refs.Uses = g.describeAll(g.Uses(chosen.Viewpoint, copies...))
	return refs, nil
}
