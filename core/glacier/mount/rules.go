package mount

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// Changes describe a what-if.
type Changes struct {
	// Rename maps a package's name on disk to another name, or to "" to switch it off.
	// One of [Options.Spares] is mounted if its path is a key.
	Rename map[string]string
	// Definition replaces the game's, unless nil.
	Definition *packagedef.Definition
	// SpareDefinition, unless nil, is the path of the spare to use as the definition, or "" to have none.
	SpareDefinition *string
}

// With mounts the same files again under changes, reading nothing. Copy handles stay valid.
func (g *Game) With(changes Changes) *Game {
	changed := &Game{
		Definition: cmp.Or(changes.Definition, g.Definition), DefinitionFile: g.DefinitionFile,
		Problems: g.Problems, Scheme: g.Scheme, catalog: g.catalog, spares: g.spares,
	}
	changed.mountSpares(changes.Rename)
	if changes.SpareDefinition != nil {
		changed.useSpareDefinition(*changes.SpareDefinition)
	}
	changed.apply(changes.Rename)
	if changes.SpareDefinition != nil {
		changed.Scheme = changed.detectScheme()
	}
	return changed
}

// WithPackage mounts one more package under a file name, reading nothing, and returns the
// game and that package. Any other of the name is switched off. Copy handles stay valid.
func (g *Game) WithPackage(file string, r *rpkg.Reader) (*Game, *Package) {
	changed := g.WithPackages(map[string]*rpkg.Reader{file: r}, nil)
	return changed, changed.bySource[len(g.sources)]
}

// WithPackages is [Game.WithPackage] for several, by file name. A definition replaces the game's, unless it is nil.
func (g *Game) WithPackages(files map[string]*rpkg.Reader, definition *packagedef.Definition) *Game {
	names := slices.Sorted(maps.Keys(files))
	rename := g.renames()
	for _, p := range g.Packages {
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(p.File, name) }) {
			rename[p.OnDisk] = ""
		}
	}
	added := make([]*source, len(names))
	for i, name := range names {
		added[i] = &source{names: []string{name}, reader: files[name], added: true}
	}
	changed := &Game{
		Definition: cmp.Or(definition, g.Definition), DefinitionFile: g.DefinitionFile,
		Problems: g.Problems, Scheme: g.Scheme, catalog: g.with(added), spares: g.spares,
	}
	changed.apply(rename)
	if len(g.Packages) == 0 && g.Definition == nil {
		changed.Scheme = changed.detectScheme()
	}
	return changed
}

// Without is the game as if the files with these names on disk had never been opened. It reads nothing, but indexes
// the others again, so copy handles do not stay valid.
func (g *Game) Without(ctx context.Context, files ...string) (*Game, error) {
	isUnwanted := func(s *source) bool { return slices.Contains(files, s.names[0]) }
	rest, err := newCatalog(ctx, slices.DeleteFunc(slices.Clone(g.sources), isUnwanted))
	if err != nil {
		return nil, err
	}
	changed := &Game{
		Definition: g.Definition, DefinitionFile: g.DefinitionFile,
		Problems: g.Problems, Scheme: g.Scheme, catalog: rest, spares: g.spares,
	}
	changed.apply(g.renames())
	return changed, nil
}

// renames returns the [Changes.Rename] that keeps every package under its current name, and switched on or off as it is
// now.
func (g *Game) renames() map[string]string {
	rename := map[string]string{}
	for _, p := range g.Packages {
		rename[p.OnDisk] = p.File
		if p.Status == SwitchedOff {
			rename[p.OnDisk] = ""
		}
	}
	return rename
}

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
