package mount

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
)

// apply runs the loading rules over the catalog.
func (g *Game) apply(rename map[string]string) {
	g.namePackages(rename)
	partitionOf := func(p *Package) string { return p.Name.Partition }
	if g.showsLonePackages() {
		partitionOf = g.loadLonePackages()
	}
	if g.Definition != nil {
		g.declarePartitions()
	} else {
		g.inferPartitions(partitionOf)
	}
	g.placePackages(partitionOf)
	g.decideStates()
}

func (g *Game) namePackages(rename map[string]string) {
	var first Copy
	for _, s := range g.sources {
		p := &Package{
			Reader: s.reader, File: path.Base(s.names[0]), OnDisk: s.names[0], FileSize: s.size, Status: Loaded,
			first: first,
		}
		p.ForwardOnly = s.forwardOnly
		// A package from WithPackages may have the same name as a file on disk. A rename of that name is then meant for
		// the file, and not for the added package.
		isNamesake := func(other *source) bool { return other != s && other.names[0] == p.OnDisk }
		switch file, changed := rename[p.OnDisk]; {
		case !changed || s.added && slices.ContainsFunc(g.sources, isNamesake):
		case file == "":
			p.Status = SwitchedOff
		default:
			p.File = file
		}
		if name, known := ParseName(p.File); known {
			p.Name = name
		} else if p.Status != SwitchedOff {
			p.Status = NameUnknown
		}
		g.bySource = append(g.bySource, p)
		first += Copy(p.Len())
	}
	g.Packages = slices.Clone(g.bySource)
	g.sortPackages(func(a, b *Package) int { return compareFiles(a.File, b.File) })
}

func (g *Game) sortPackages(compare func(a, b *Package) int) {
	slices.SortStableFunc(g.Packages, compare)
	for i, p := range g.Packages {
		p.order = i
	}
}

// showsLonePackages is true when nothing that is open belongs to a game: there is no definition, and no package has
// a name that a game knows. The user then wants to see what is in the packages, not that a game would leave them out.
func (g *Game) showsLonePackages() bool {
	hasKnownName := func(p *Package) bool { return p.Name.Partition != "" }
	return g.Definition == nil && g.DefinitionFile == "" && !slices.ContainsFunc(g.Packages, hasKnownName)
}

// loadLonePackages loads each in the partition that its name hints at, or else in chunk0. It returns that choice.
func (g *Game) loadLonePackages() (partitionOf func(*Package) string) {
	partitionOf = func(p *Package) string { return cmp.Or(IntendedName(p.File).Partition, "chunk0") }
	for _, p := range g.Packages {
		if p.Status == NameUnknown {
			p.Status = Loaded
		}
	}
	g.sortPackages(func(a, b *Package) int { return compareFiles(partitionOf(a)+".rpkg", partitionOf(b)+".rpkg") })
	return partitionOf
}

// compareFiles is load order, with the names that the game does not know at the end.
func compareFiles(a, b string) int {
	x, knownA := ParseName(a)
	y, knownB := ParseName(b)
	switch {
	case knownA && knownB:
		kindX, numberX, languageX, _ := splitPartition(x.Partition)
		kindY, numberY, languageY, _ := splitPartition(y.Partition)
		return cmp.Or(cmp.Compare(kindX, kindY), numberX-numberY, cmp.Compare(languageX, languageY), int(x.Role-y.Role),
			x.Number-y.Number)
	case knownA:
		return -1
	case knownB:
		return 1
	}
	return strings.Compare(a, b)
}

func (g *Game) declarePartitions() {
	byID := map[string]*Partition{}
	for _, d := range g.Definition.Partitions {
		byID[d.ID] = &Partition{
			ID: d.ID, Name: d.Name, PatchLevel: d.PatchLevel, Addon: d.Addon, Roots: d.Roots, Line: d.Line,
		}
		g.Partitions = append(g.Partitions, byID[d.ID])
	}
	for i, d := range g.Definition.Partitions {
		g.Partitions[i].Parent = byID[d.Parent]
	}
}

// inferPartitions mounts by file name: every patch loads, and chunk0 is everyone's parent.
func (g *Game) inferPartitions(partitionOf func(*Package) string) {
	byID := map[string]*Partition{}
	for _, p := range g.Packages {
		if id := partitionOf(p); id != "" && byID[id] == nil {
			owner, _, _ := strings.Cut(id, "lang")
			byID[id] = &Partition{ID: id, PatchLevel: AnyLevel, Parent: cmp.Or(byID[owner], byID["chunk0"])}
			g.Partitions = append(g.Partitions, byID[id])
		}
	}
}

func (g *Game) placePackages(partitionOf func(*Package) string) {
	byID := map[string]*Partition{}
	for _, partition := range g.Partitions {
		byID[partition.ID] = partition
	}
	g.deleters = map[rrid.ID][]*Package{}
	for _, p := range g.Packages {
		p.Partition = byID[partitionOf(p)]
		if p.Partition != nil {
			p.Partition.Packages = append(p.Partition.Packages, p)
		}
		switch {
		case p.Status != Loaded:
		case p.Partition == nil:
			p.Status = Undeclared
		case p.Name.Role == Patch && p.Name.Number > p.Partition.PatchLevel:
			p.Status = AboveLevel
		}
		for _, id := range p.Deletions {
			if listed := g.deleters[id]; len(listed) == 0 || listed[len(listed)-1] != p {
				g.deleters[id] = append(listed, p)
			}
		}
	}
}

// decideStates settles each copy's fate within its own partition, by replaying
// the load. A partition's packages are adjacent in load order, so it is enough
// to remember the copy of each ID that loaded last.
func (g *Game) decideStates() {
	g.states = make([]State, g.Len())
	key := g.firstCopies()
	latest := slices.Repeat([]Copy{noCopy}, g.Len())
	displace := func(c Copy, by *Package, fate State) {
		if c != noCopy && g.states[c] == Wins && g.bySource[g.sourceOf[c]].Partition == by.Partition {
			g.states[c] = fate
		}
	}
	for _, p := range g.Packages {
		end := p.Copy(p.Len())
		if p.Status != Loaded {
			for c := p.first; c < end; c++ {
				g.states[c] = NotLoaded
			}
			continue
		}
		for _, id := range p.Deletions {
			if c := g.index.Find(id); c >= 0 {
				displace(latest[key[c]], p, Deleted)
			}
		}
		for c := p.first; c < end; c++ {
			displace(latest[key[c]], p, Overridden)
			latest[key[c]] = c
		}
	}
}
