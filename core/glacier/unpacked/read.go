package unpacked

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/parallel"
	"github.com/packice/packice/core/internal/base/sidefile"
	"github.com/packice/packice/core/words"
)

const (
	maxSideFileSize    = 64 << 20
	maxPackageMetaSize = 256 << 20
)

// Read lists the resources in a folder, at any depth, and reads their side files.
// Their data is read only by [Package.Write]. They come in the order of the
// <package>.meta, and then by ID. A folder with no resources is no error, since a
// patch may hold only deletions.
func Read(ctx context.Context, folder fs.FS) (*Package, error) {
	l, err := scan(ctx, folder)
	if err != nil {
		return nil, err
	}
	p := &Package{}
	if err := p.readResources(ctx, folder, l); err != nil {
		return nil, err
	}
	metas, orphans := splitOrphans(folder, l.orphans)
	if err := p.sortByID(); err != nil {
		return nil, err
	}
	if err := p.readPackageMeta(folder, metas); err != nil {
		return nil, err
	}
	for _, name := range orphans {
		p.warn("%s is left out: it is a side file, and its resource is missing.", name)
	}
	for _, name := range l.unfinished {
		p.warn("%s is left out: it is an unfinished file from a run that was interrupted. You can delete it.", name)
	}
	for _, name := range l.links {
		p.warn("%s is left out: it is a link to a folder, or is not an ordinary file.", name)
	}
	return p, nil
}

func (p *Package) warn(format string, args ...any) {
	p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...))
}

func (p *Package) readResources(ctx context.Context, folder fs.FS, l listing) error {
	resources := make([]Resource, len(l.files))
	warnings := make([]string, len(l.files))
	failures := make([]error, len(l.files))
	top := l.top()
	// Collect the failures instead of stopping at the first, so that a folder always gives the same error whichever
	// goroutine finishes first.
	err := parallel.Each(ctx, len(l.files), nil, func(i int) error {
		resources[i], warnings[i], failures[i] = readResource(folder, l.files[i], top)
		return nil
	})
	p.Resources = slices.DeleteFunc(resources, func(r Resource) bool { return r.Open == nil })
	p.Warnings = slices.DeleteFunc(warnings, func(text string) bool { return text == "" })
	return cmp.Or(err, cmp.Or(failures...))
}

// readResource returns the zero Resource, with a warning, for a file that is not a resource.
func readResource(folder fs.FS, file dataFile, top byte) (r Resource, warning string, err error) {
	var named *rrid.ID
	if id, ok := idInName(file.path); ok {
		named = &id
	}
	bare := file.meta == "" && file.json == ""
	if bare && named == nil {
		return r, file.path + " is left out: it is not named <ID>.<TYPE>, and has no side file to give its ID.", nil
	}
	size, err := sizeOf(folder, file.path)
	if err != nil {
		return r, "", fault.In(file.path, err)
	}
	open := func() (io.ReadCloser, error) { return folder.Open(file.path) }
	extension := strings.ToUpper(strings.TrimPrefix(path.Ext(file.path), "."))
	if bare {
		if len(extension) > 4 {
			return r, file.path +
				" is left out: a type has at most 4 characters, and it has no side file to give one.", nil
		}
		r = NewResource(*named, rpkg.TypeOf(extension), size, open)
		r.Bare = true
		warning = sidefile.MissingWarning(file.path)
	} else {
		r.Entry, warning, err = readSideFiles(folder, file, named, top)
		if named == nil && file.meta != "" && errors.Is(err, fault.ErrDamaged) {
			return Resource{},
				file.path + " is left out: it is not named <ID>.<TYPE>, and its .meta does not describe a " +
					"resource.", nil
		}
		if err != nil {
			return Resource{}, "", err
		}
		r.Type = cmp.Or(r.Type, rpkg.TypeOf(extension))
		r = r.Replaced(size, open)
	}
	r.File = file.path
	return r, warning, nil
}

func sizeOf(folder fs.FS, name string) (uint32, error) {
	info, err := fs.Stat(folder, name)
	if err != nil {
		return 0, err
	}
	if info.Size() > math.MaxUint32 {
		return 0, fault.New(fault.ErrUnsupported, "Move it out of the folder, or make it smaller.",
			"a package cannot hold a resource of 4 GiB or more")
	}
	return uint32(info.Size()), nil
}

func readSideFiles(folder fs.FS, file dataFile, named *rrid.ID, top byte) (e rpkg.Entry, warning string, err error) {
	fromJSON := func(data []byte) (rpkg.Entry, error) { return parseMetaJSON(data, named, top) }
	if file.meta == "" {
		e, err = readSideFile(folder, file.json, fromJSON)
		return e, "", err
	}
	e, err = readSideFile(folder, file.meta, parseMeta)
	if err != nil {
		return e, "", err
	}
	if named != nil {
		e.ID = *named
	}
	if file.json != "" {
		if other, err := readSideFile(folder, file.json, fromJSON); err != nil || other.ID != e.ID ||
			!packAlike(e, other) {
			warning = fmt.Sprintf("%s differs from %s, which is the one used. Delete the .meta to use the JSON.",
				file.json, path.Base(file.meta))
		}
	}
	return e, warning, nil
}

func readSideFile(folder fs.FS, name string, parse func([]byte) (rpkg.Entry, error)) (e rpkg.Entry, err error) {
	data, err := filetree.ReadAll(folder, name, maxSideFileSize)
	if err == nil {
		e, err = parse(data)
	}
	if err != nil {
		return e, fault.In(name, err)
	}
	return e, nil
}

func (p *Package) sortByID() error {
	slices.SortFunc(p.Resources, func(a, b Resource) int {
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.File, b.File))
	})
	for i := 1; i < len(p.Resources); i++ {
		if a, b := &p.Resources[i-1], &p.Resources[i]; a.ID == b.ID {
			return fault.New(fault.ErrUsage, "Move one of the two out of the folder.", "%s and %s are both resource %s",
				a.File, b.File, a.ID)
		}
	}
	return nil
}

// splitOrphans separates each <package>.meta from the other side files that have no resource. It goes by the file's
// signature and not its name, because the folder may have been renamed.
func splitOrphans(folder fs.FS, orphans []string) (packageMetas, others []string) {
	for _, name := range orphans {
		if head, err := filetree.Head(folder, name, 4); err == nil && rpkg.Sniff(head) {
			packageMetas = append(packageMetas, name)
		} else {
			others = append(others, name)
		}
	}
	return packageMetas, others
}

func (p *Package) readPackageMeta(folder fs.FS, names []string) error {
	if len(names) == 0 {
		return nil
	}
	if len(names) > 1 {
		return fault.New(fault.ErrUsage, "Pack one package's folder at a time, or delete all but one of these files.",
			"%s each describe a package", words.List(names))
	}
	data, err := filetree.ReadAll(folder, names[0], maxPackageMetaSize)
	if err != nil {
		return fault.In(names[0], err)
	}
	meta, err := parsePackageMeta(data)
	if err != nil {
		return fault.In(names[0], err)
	}
	p.Header = meta.header
	p.described = true
	if missing := p.sortAs(meta.order); len(missing) > 0 {
		p.warn("%s lists %s with no file in the folder. The package is built without %s.",
			names[0], words.Count(len(missing), "resource"),
			words.List(missing))
	}
	return nil
}

// sortAs puts the listed resources first, in that order, and returns the IDs that have none.
func (p *Package) sortAs(order []rrid.ID) (missing []string) {
	// Negative, so that the unlisted come after at 0.
	rank := make(map[rrid.ID]int, len(order))
	for i, id := range order {
		rank[id] = i - len(order)
	}
	slices.SortFunc(p.Resources, func(a, b Resource) int {
		return cmp.Or(rank[a.ID]-rank[b.ID], cmp.Compare(a.ID, b.ID))
	})
	for _, r := range p.Resources {
		delete(rank, r.ID)
	}
	for _, id := range order {
		if rank[id] != 0 {
			missing = append(missing, id.String())
			rank[id] = 0
		}
	}
	return missing
}
