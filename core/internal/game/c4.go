package game

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/words"
)

// c4 is the [engine] for a C4 Data folder.
type c4 struct{ *Game }

func (g c4) mount(ctx context.Context, options Options) error {
	dir, err := datadir.Open(ctx, g.Folder.Tree(), datadir.Options{Progress: options.Progress, Spares: g.spareFiles()})
	if err != nil {
		return err
	}
	if options.Replace != nil {
		_ = options.Replace.Close() // read-only files: nothing is lost
	}
	g.C4 = dir
	g.Problems = slices.Concat(g.Folder.Problems, dir.Problems)
	return nil
}

func (c4) system() intake.System { return intake.C4 }
func (g c4) ignored() []string   { return g.C4.Ignored }
func (g c4) close() error        { return g.C4.Close() }
func (g c4) empty() bool         { return len(g.C4.Sources) == 0 && len(g.Problems) > 0 }

func (g c4) summary() string {
	return strings.Join([]string{"C4 Engine", words.Count(len(g.C4.Sources), "source"),
		words.Count(len(g.C4.Copies), "file")}, " · ")
}

func (g c4) sources() []Source {
	sources := make([]Source, len(g.C4.Sources))
	for i, s := range g.C4.Sources {
		sources[i] = Source{Name: s.Name, OnDisk: s.OnDisk, Count: s.Count, Kind: "folder", Place: s.Name}
		if s.Pack {
			sources[i].Kind = "pack"
		}
	}
	return sources
}

func (g c4) resources() []string {
	var names []string
	for _, c := range g.C4.Copies {
		if c.Wins {
			names = append(names, c.Path())
		}
	}
	return names
}

func (g c4) means(typed, resource string) bool { return slices.Contains(g.C4.Find(typed), resource) }

func (g c4) choice(row int) (Choice, bool) {
	if row < 0 || row >= len(g.C4.Copies) {
		return Choice{}, false
	}
	c := g.C4.Copies[row]
	return Choice{Name: c.Path(), Source: c.Source.OnDisk, Row: row + 1}, true
}

func (g c4) resolve(name string, _ *mount.Partition) (Resolution, []int, error) {
	paths := g.C4.Find(name)
	if len(paths) == 0 {
		return Resolution{Name: name, Chain: []Link{},
			Summary: "No folder or pack holds this resource. A name leaves out its top-level folder."}, nil, nil
	}
	if len(paths) > 1 {
		return Resolution{}, nil, fault.New(fault.ErrUsage, "Add the extension.", "%q names %d resources: %s", name,
			len(paths), strings.Join(paths, ", "))
	}
	r := Resolution{Name: paths[0], Found: true}
	chain := g.C4.Chain(paths[0])
	// A resource's copies lie together, from the winner down.
	first := slices.Index(g.C4.Copies, chain[0].Copy)
	var rows []int
	for i, l := range chain {
		r.Chain = append(r.Chain, C4LinkOf(l))
		rows = append(rows, first+i)
	}
	r.Winner = &r.Chain[0].Source
	r.Summary = fmt.Sprintf("The engine loads it from %s.", *r.Winner)
	return r, rows, nil
}

// C4LinkOf describes one link of a C4 resource's chain.
func C4LinkOf(l datadir.Link) Link {
	return Link{Source: l.Copy.Source.Name, State: C4State(l.Copy).String(), Reason: l.Reason}
}

// C4State gives a C4 copy the state that a Glacier copy in its position would have.
func C4State(c datadir.Copy) mount.State {
	if c.Wins {
		return mount.Wins
	}
	return mount.Overridden
}

// C4Winner is the copy of a resource that loads.
func C4Winner(dir *datadir.Dir, path string) (datadir.Copy, bool) {
	chain := dir.Chain(path)
	if chain == nil {
		return datadir.Copy{}, false
	}
	return chain[0].Copy, true
}

func (g c4) facts(chosen Chosen) []Fact {
	if !chosen.HasCopy() {
		return []Fact{}
	}
	c := g.C4.Copies[chosen.Row-1]
	return []Fact{{"Source", c.Source.Name}, {"Name", c.Name}, {"Type", c.Type}, {"Size", words.Count(c.Size, "byte")}}
}

func (g c4) story(chosen Chosen) Story {
	story := Story{Show: chosen.Name}
	for _, l := range slices.Backward(g.C4.Chain(chosen.Name)) {
		source := l.Copy.Source.Name
		if !l.Copy.Source.Pack {
			source += "/"
		}
		story.Contents += source + "\n  " + l.Copy.Path() + "\n"
	}
	return story
}

func (g c4) newName(f *inputFile, name string) (string, error) {
	switch {
	case strings.ContainsAny(name, `/\:*?"<>|`) || strings.HasPrefix(name, "."):
		return "",
			fault.New(fault.ErrUsage, `Leave out a leading dot and / \ : * ? " < > |.`, "%q cannot be its name", name)
	case f.file.Path != "" && !g.isSourceName(name):
		return "", fault.New(fault.ErrUsage, "End the name in .pak.", "the engine would ignore a pack named %q", name)
	}
	return name, nil
}

func (c4) place(name string) string { return name }

func (c4) isSourceName(name string) bool { return strings.HasSuffix(strings.ToLower(name), ".pak") }

// isMod is always true, as every pack and folder counts as a mod.
func (c4) isMod(*inputFile) bool { return true }

func (g c4) remount() {
	g.C4 = g.C4.With(g.renames)
	g.Problems = slices.Concat(g.Folder.Problems, g.C4.Problems)
}

func (g c4) shifts(ctx context.Context) ([]Shift, error) {
	var shifts []Shift
	for i, before := range g.real.C4.Copies {
		if err := StoppedAt(ctx, i); err != nil {
			return nil, err
		}
		if !before.Wins {
			continue
		}
		after := &datadir.Source{}
		if winner, loads := C4Winner(g.C4, before.Path()); loads {
			after = winner.Source
		}
		if after.OnDisk != before.Source.OnDisk {
			shifts = append(shifts, g.shift(before.Path(), "",
				Source{Name: before.Source.Name, OnDisk: before.Source.OnDisk},
				Source{Name: after.Name, OnDisk: after.OnDisk}))
		}
	}
	// A pack that was displaced may bring resources that nothing had.
	for _, after := range g.C4.Copies {
		if after.Wins && isDisplacedID(after.Source.OnDisk) && g.real.C4.Chain(after.Path()) == nil {
			shifts = append(shifts, Shift{Name: after.Path(), After: after.Source.Name})
		}
	}
	sorting.Stable(shifts, func(a, b Shift) int {
		return strings.Compare(strings.ToUpper(a.Name), strings.ToUpper(b.Name))
	})
	return shifts, nil
}
