package game

import (
	"fmt"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/words"
)

func (g glacier) resolve(name string, from *mount.Partition) (Resolution, []int, error) {
	id := g.Glacier.ParseID(name)
	r := Resolution{Name: id.String(), Chain: []Link{}, Mods: g.frameworkTouches(id)}
	r.Path, r.Hint = g.Names.PathOrHint(id)
	var rows []int
	var winners []*mount.Package
	for _, l := range g.Glacier.Resolve(id, from) {
		r.Chain = append(r.Chain, LinkOf(l))
		row := noRow
		if l.HasCopy {
			row = int(l.Copy)
		}
		rows = append(rows, row)
		if l.State == mount.Wins {
			winners = append(winners, l.Package)
		}
	}
	if len(winners) > 0 {
		r.Found = true
		r.Winner = &winners[0].File
	}
	r.Summary = resolutionSummary(winners, from, len(r.Chain))
	if g.Folder.IsLoose() && len(r.Chain) == 0 {
		r.Summary = "It is not among the loose files."
	} else if g.Folder.IsLoose() && r.Found {
		r.Summary = "It is a loose file."
	}
	if len(r.Chain) == 0 && len(r.Mods) > 0 {
		r.Summary = "No open package holds it. A framework mod would change it."
	}
	return r, rows, nil
}

// LinkOf is a link of a Glacier resource's chain, in words.
func LinkOf(l mount.Link) Link {
	link := Link{Source: l.Package.File, State: l.State.String(), Reason: l.Reason}
	if l.Package.Partition != nil {
		link.Partition = l.Package.Partition.String()
	}
	return link
}

func resolutionSummary(winners []*mount.Package, from *mount.Partition, links int) string {
	switch {
	case links == 0:
		return "No open package holds this resource."
	case len(winners) == 0 && from == nil:
		return "No copy of this resource loads."
	case len(winners) == 0:
		return fmt.Sprintf("%s cannot load this resource.", from)
	case winners[0].Name.Partition == "":
		return fmt.Sprintf("It is in %s.", winners[0].File)
	case from != nil:
		return fmt.Sprintf("%s loads it from %s.", from, winners[0].File)
	case len(winners) == 1:
		return fmt.Sprintf("The game loads it from %s.", winners[0].File)
	}
	return fmt.Sprintf("%d partitions each load their own copy. Choose a partition or level to see which it gets.",
		len(winners))
}

func (g glacier) facts(chosen Chosen) []Fact {
	facts := []Fact{}
	if chosen.HasCopy() {
		facts = entryFacts(g.Glacier.Locate(chosen.Copy()))
	}
	if path := g.Names.Path(g.Glacier.ParseID(chosen.Name)); path != "" {
		if p, root := g.Glacier.Level(path); p != nil {
			facts = append(facts, Fact{"Root of", fmt.Sprintf("%s, line %d", p, root.Line)})
		}
	}
	return facts
}

func entryFacts(p *mount.Package, i int) []Fact {
	e := p.Entry(i)
	storage := "raw"
	if e.Compressed() {
		storage = "LZ4, " + words.Count(e.CompressedSize, "byte")
	}
	if e.Scrambled {
		storage += ", scrambled"
	}
	kind := "base"
	if p.Patch {
		kind = "patch"
	}
	return []Fact{
		{"Package", p.File},
		{"Format", fmt.Sprintf("version %d %s, %s layout", p.Version, kind, p.Layout)},
		{"Type", e.Type.String()},
		{"Size", words.Count(e.Size, "byte")},
		{"Stored", storage},
		{"Offset", words.Number(e.Offset)},
	}
}
