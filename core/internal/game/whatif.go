package game

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
)

// Change is one step of a what-if.
type Change struct {
	// Source is a package, pack or top-level folder, as named on disk.
	Source string `json:"source"`
	Off    bool   `json:"off,omitempty"`
	// To is a patch's new number, or any source's new name. It has no effect while Off.
	To string `json:"to,omitempty"`
}

// WhatIf mounts the same files again as if some were switched off or renamed. It reads
// nothing and writes nothing, and refuses a name that is taken. The result needs no closing.
func (g *Game) WhatIf(changes []Change) (*Game, error) {
	changed := *g
	changed.real = g
	changed.Steps = nil
	changed.renames = map[string]string{}
	var order []string
	for _, change := range changes {
		source, err := g.Source(change.Source)
		if err != nil {
			return nil, err
		}
		name, err := g.nameAfter(source, change)
		switch {
		case err != nil:
			return nil, fault.In(source.Name, err)
		case name == "":
			changed.Steps = append(changed.Steps, source.Name+" is switched off.")
		case name != source.Name:
			changed.Steps = append(changed.Steps, source.Name+" becomes "+name+".")
		default:
			continue
		}
		changed.renames[source.Name] = name
		order = append(order, source.Name)
	}
	if err := g.refuseTakenNames(order, changed.renames); err != nil {
		return nil, err
	}
	if len(order) > 0 {
		changed.engine().rename(changed.renames)
	}
	return &changed, nil
}

// Real is the game as it is on disk, without the what-if.
func (g *Game) Real() *Game { return cmp.Or(g.real, g) }

// IsOff reports whether the what-if switches off the source with this name on disk.
func (g *Game) IsOff(source string) bool {
	name, changed := g.renames[source]
	return changed && name == ""
}

func (g *Game) nameAfter(source Source, change Change) (string, error) {
	switch to := strings.TrimSpace(change.To); {
	case change.Off:
		return "", nil
	case to == "":
		return source.Name, nil
	default:
		return g.engine().newName(source, to)
	}
}

// refuseTakenNames ignores case, as Windows does. A source that is off, unreadable or ignored keeps its name.
func (g *Game) refuseTakenNames(changed []string, renames map[string]string) error {
	files := append(g.SourceNames(), g.Unmounted()...)
	// The latest step is the one to blame.
	for _, source := range slices.Backward(changed) {
		name := cmp.Or(renames[source], source)
		for _, other := range files {
			// Two files on disk may differ only in case, through no fault of the what-if.
			touched := renames[source] != "" || renames[other] != ""
			if other != source && touched && strings.EqualFold(cmp.Or(renames[other], other), name) {
				return fault.In(source,
					fault.New(fault.ErrUsage, "Choose another, or move that one first.", "the name %s is taken", name))
			}
		}
	}
	return nil
}

// Shift is a resource that would load from another source.
type Shift struct {
	// Name is the RRID, or the C4 name with its extension.
	Name      string `json:"name"`
	Partition string `json:"partition,omitempty"`
	// Before and After are the winners. One is empty when no copy loads.
	Before string `json:"before"`
	After  string `json:"after"`
}

// Shifts lists the resources whose winner the what-if changes, by name. A winner that is only renamed has not changed.
func (g *Game) Shifts(ctx context.Context) ([]Shift, error) {
	if len(g.renames) == 0 {
		return nil, nil
	}
	return g.engine().shifts(ctx)
}
