package explorer

import (
	"context"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/words"
)

// maxReferences is how many references are listed. The rest are counted.
const maxReferences = 200

// References is the first of a list of references.
type References struct {
	Total int         `json:"total"`
	First []Reference `json:"first"`
}

// Reference is a resource at the other end of a reference.
type Reference struct {
	ID   rrid.ID `json:"id"`
	Name string  `json:"name"`
	// Note is its type and the kind of reference.
	Note string `json:"note"`
	// Trouble says why it does not resolve, if it does not.
	Trouble string `json:"trouble"`
}

func (r *References) add(describe func() Reference) {
	if r.Total++; r.Total <= maxReferences {
		r.First = append(r.First, describe())
	}
}

func (s *Session) uses(p *mount.Package, i int, from *mount.Partition) *References {
	if from == nil {
		from = p.Partition
	}
	uses, references := &References{First: []Reference{}}, p.References(i)
	for ref := range references.All() {
		uses.add(func() Reference { return s.reference(ref.ID, references.Form().Kind(ref.Flag), from) })
	}
	return uses
}

// UsedBy lists the winning copies that refer to a resource.
func (s *Session) UsedBy(ctx context.Context, request Subject) (References, error) {
	from, err := s.glacierViewpoint(request.From)
	if err != nil {
		return References{}, err
	}
	g := s.open.Glacier
	id := g.ParseID(request.Name)
	users, err := g.UsedBy(ctx, id, from)
	usedBy, listed := References{First: []Reference{}}, map[rrid.ID]bool{}
	for _, c := range users {
		if !listed[g.ID(c)] {
			listed[g.ID(c)] = true
			usedBy.add(func() Reference {
				ref, _ := g.References(c).Find(id)
				return s.reference(g.ID(c), g.References(c).Form().Kind(ref.Flag), from)
			})
		}
	}
	return usedBy, err
}

func (s *Session) reference(id rrid.ID, kind rpkg.Kind, from *mount.Partition) Reference {
	g := s.open.Glacier
	r := Reference{ID: id, Name: s.open.Path(id), Note: string(kind)}
	switch winner, found := g.Winner(id, from); {
	case found:
		r.Note = strings.TrimSpace(g.Entry(winner).Type.String() + " " + r.Note)
	case g.Holds(id):
		r.Trouble = "out of reach"
	default:
		r.Trouble = "not in these files"
	}
	return r
}

// needsTest keeps a resource and all that it needs, and notes their size and partitions on the selection.
func (s *Session) needsTest(ctx context.Context, chosen *selection) (func(row int) bool, error) {
	if _, err := s.glacierViewpoint(""); err != nil {
		return nil, err
	}
	g := s.open.Glacier
	needs, err := g.Needs(ctx, g.ParseID(chosen.query.Needs), chosen.from)
	needed, counts := make([]bool, s.table.count), map[*mount.Partition]int{}
	chosen.needs = &NeedsSummary{}
	for _, c := range needs.Copies {
		p, i := g.Locate(c)
		needed[c], chosen.needs.Bytes = true, chosen.needs.Bytes+int64(p.Size(i))
		counts[p.Partition]++
	}
	var shares []string
	for _, p := range g.Partitions {
		if counts[p] > 0 {
			shares = append(shares, words.Number(counts[p])+" from "+p.String())
		}
	}
	chosen.needs.Text = words.Count(len(needs.Copies), "resource") + ": " + strings.Join(shares, ", ") + "."
	if len(needs.Copies) == 0 {
		chosen.needs.Text = "It does not load from here, so it needs nothing."
	} else if len(needs.Unresolved) > 0 {
		chosen.needs.Text += " Referred to and not found: " + words.Number(len(needs.Unresolved)) + "."
	}
	return func(row int) bool { return needed[row] }, err
}

// NeedsSummary describes all that a resource needs, itself included.
type NeedsSummary struct {
	Bytes int64  `json:"bytes"`
	Text  string `json:"text"`
}
