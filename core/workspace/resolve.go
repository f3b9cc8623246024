package workspace

import (
	"fmt"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
)

// Resolution says which copy of a resource the game loads, and why.
type Resolution struct {
	// Name is the RRID, or the C4 name with its extension.
	Name string `json:"name"`
	// Path is the Resource ID, when it is known.
	Path string `json:"path,omitempty"`
	// Hint is what the hash list says of a resource whose path is not known.
	Hint  string `json:"hint,omitempty"`
	Found bool   `json:"found"`
	// Winner is a source's name. When partitions answer for themselves, it is the first one's.
	Winner  *string `json:"winner"`
	Summary string  `json:"summary"`
	// Chain has every source that holds or deletes the resource, strongest first.
	Chain []Link `json:"chain"`
}

// Link is one source's part in a [Resolution].
type Link struct {
	Source string `json:"source"`
	// Partition is empty for C4, and for a package that belongs to none.
	Partition string `json:"partition,omitempty"`
	// State is wins, overridden, deleted, deletes, not-loaded or unreachable.
	State  string `json:"state"`
	Reason string `json:"reason"`
}

// Resolve explains a resource, named by RRID, Resource ID or C4 name, as seen
// from a partition or level. See [Workspace.Viewpoint] for from.
func (w *Workspace) Resolve(name, from string) (Resolution, error) {
	viewpoint, err := w.Viewpoint(from)
	if err != nil {
		return Resolution{}, err
	}
	if w.C4 != nil {
		return w.resolveC4(name)
	}
	id := w.Glacier.ParseID(name)
	r := Resolution{Name: id.String(), Path: w.Path(id), Chain: []Link{}}
	if r.Path == "" {
		r.Hint, _ = w.Name(id)
	}
	var winners []*mount.Package
	for _, l := range w.Glacier.Resolve(id, viewpoint) {
		link := Link{Source: l.Package.File, State: l.State.String(), Reason: l.Reason}
		if l.Package.Partition != nil {
			link.Partition = l.Package.Partition.String()
		}
		if r.Chain = append(r.Chain, link); l.State == mount.Wins {
			winners = append(winners, l.Package)
		}
	}
	if r.Found = len(winners) > 0; r.Found {
		r.Winner = &winners[0].File
	}
	r.Summary = summarise(winners, viewpoint, len(r.Chain))
	return r, nil
}

func summarise(winners []*mount.Package, from *mount.Partition, links int) string {
	switch {
	case links == 0:
		return "No open package holds this resource."
	case len(winners) == 0 && from == nil:
		return "No copy of this resource loads."
	case len(winners) == 0:
		return fmt.Sprintf("%s cannot load this resource.", from)
	case from != nil:
		return fmt.Sprintf("%s loads it from %s.", from, winners[0].File)
	case len(winners) == 1:
		return fmt.Sprintf("The game loads it from %s.", winners[0].File)
	}
	return fmt.Sprintf("%d partitions each load their own copy. Choose a partition or level to see which it gets.", len(winners))
}

func (w *Workspace) resolveC4(name string) (Resolution, error) {
	paths := w.C4.Find(name)
	if len(paths) == 0 {
		return Resolution{Name: name, Chain: []Link{}, Summary: "No folder or pack holds this resource. A name leaves out its top-level folder."}, nil
	}
	if len(paths) > 1 {
		return Resolution{}, fault.New(fault.ErrUsage, "Add the extension.", "%q names %d resources: %s", name, len(paths), strings.Join(paths, ", "))
	}
	r := Resolution{Name: paths[0], Found: true}
	for _, l := range w.C4.Chain(paths[0]) {
		state := mount.Overridden
		if l.Copy.Wins {
			state = mount.Wins
		}
		r.Chain = append(r.Chain, Link{Source: l.Copy.Source.Name, State: state.String(), Reason: l.Reason})
	}
	r.Winner = &r.Chain[0].Source
	r.Summary = fmt.Sprintf("The engine loads it from %s.", *r.Winner)
	return r, nil
}
