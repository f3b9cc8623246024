package unpacked

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/words"
)

// Selection is some entries of one package.
type Selection struct {
	Package *rpkg.Reader
	// File is the package's file name, which names its folder.
	File string
	// Entries are indexes, in any order. If all are there, a <package>.meta is written too.
	Entries []int
}

// ExtractOptions adjust an [Extraction]. The zero value gives RPKG Tool's folder.
type ExtractOptions struct {
	// SideFiles is "meta" (or ""), "json" or "none".
	SideFiles string
	// Path, if set, gives a resource's Resource ID, or "". It may be called on any goroutine.
	Path func(rrid.ID) string
	// ByPath names files after their Resource IDs where it can.
	ByPath bool
}

// Extraction is a plan of the files that some resources become.
type Extraction struct {
	// Folders are the top-level folders, one for each selection.
	Folders []string
	// Written is how many resources [Extraction.Write] wrote.
	Written int

	options    ExtractOptions
	selections []Selection
	whole      []bool
	items      []item
	warnings   []string
}

// item is one resource and the path of its file.
type item struct {
	from  *Selection
	index int
	name  string
}

func (it item) entry() rpkg.Entry { return it.from.Package.Entry(it.index) }

// PlannedFile is where an [Extraction] puts one entry of a package.
type PlannedFile struct {
	Package *rpkg.Reader
	Entry   int
	// Name is a slash-separated path that ends in the resource's type.
	Name string
}

// Files lists the resources' files, for a caller that writes them in another form.
func (x *Extraction) Files() []PlannedFile {
	files := make([]PlannedFile, len(x.items))
	for i, it := range x.items {
		files[i] = PlannedFile{it.from.Package, it.index, it.name}
	}
	return files
}

// NewExtraction names every file, and reads nothing. No name leads out of its
// package's folder, whatever the types and paths hold.
func NewExtraction(selections []Selection, options ExtractOptions) (*Extraction, error) {
	options.SideFiles = cmp.Or(options.SideFiles, "meta")
	if !slices.Contains([]string{"meta", "json", "none"}, options.SideFiles) {
		return nil, fault.New(fault.ErrUsage, "Choose meta, json or none.", "there is no kind of side file called %q",
			options.SideFiles)
	}
	if options.Path == nil {
		options.Path = func(rrid.ID) string { return "" }
	}
	x := &Extraction{options: options, selections: selections}
	names := newNamer()
	for i := range selections {
		x.plan(&selections[i], names)
	}
	return x, nil
}

func (x *Extraction) plan(s *Selection, names *namer) {
	indexes := slices.Compact(slices.Sorted(slices.Values(s.Entries)))
	folder := names.packageFolder(s.File)
	whole := len(indexes) == s.Package.Len()
	x.Folders = append(x.Folders, folder)
	x.whole = append(x.whole, whole)
	if whole && len(indexes) > 0 && s.Package.Layout != rpkg.Alpha &&
		s.Package.Layout != impliedLayout(s.Package.ID(0)) {
		x.warn("%s has the %s layout, which is unusual for its IDs. Choose that layout when you pack it again.", s.File,
			s.Package.Layout)
	}
	indexes = x.lastOfEachID(s, indexes)
	slices.SortStableFunc(indexes, func(a, b int) int {
		return cmp.Compare(s.Package.Entry(a).Offset, s.Package.Entry(b).Offset)
	})
	namedByID := 0
	for _, i := range indexes {
		id := s.Package.ID(i)
		kind := s.Package.Type(i)
		it := item{from: s, index: i}
		named := false
		if x.options.ByPath {
			if path := x.options.Path(id); path != "" {
				it.name, named = names.byPath(folder, path, kind)
				if !named {
					namedByID++
				}
			}
		}
		if !named {
			it.name = names.byID(folder, id, kind)
		}
		x.items = append(x.items, it)
	}
	if namedByID > 0 {
		x.warn("%s: Packice named %s by ID, because the path is too long for Windows or clashes with "+
			"another name.", s.File,
			words.Count(namedByID, "resource"))
	}
}

func (x *Extraction) lastOfEachID(s *Selection, indexes []int) []int {
	last := make(map[rrid.ID]int, len(indexes))
	for _, i := range indexes {
		last[s.Package.ID(i)] = i
	}
	if repeats := len(indexes) - len(last); repeats > 0 {
		x.warn("%s repeats an ID %s. Only the last entry for each ID was extracted, because that is the one "+
			"that loads.", s.File,
			words.Count(repeats, "time"))
	}
	return slices.DeleteFunc(indexes, func(i int) bool { return last[s.Package.ID(i)] != i })
}

func (x *Extraction) warn(format string, args ...any) {
	x.warnings = append(x.warnings, fmt.Sprintf(format, args...))
}
