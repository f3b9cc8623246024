package patch

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/sidefile"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/words"
)

// ErrNoResources refuses a folder with nothing to build from.
var ErrNoResources = fault.New(fault.ErrUsage,
	"Name each file by its RRID and type, such as 0056778EFC29F027.GFXI, as extracting does.", "it holds no resources")

// AddFolder reads a folder of extracted resources, once. The first with a <package>.meta gives
// the header. A folder of the same name that is added later replaces this one.
func AddFolder(ctx context.Context, input intake.Input) (Step, error) {
	if err := RefuseFrameworkMod(input.Files); err != nil {
		return nil, err
	}
	folder, err := unpacked.Read(ctx, input.Files)
	if err != nil {
		return nil, err
	}
	if len(folder.Resources) == 0 && !folder.Described() {
		return nil, ErrNoResources
	}
	folderHeads := headsOf(folder)
	return Step{{folder: input.Name, apply: func(c *contents) error {
		c.addFolder(folder, folderHeads)
		return nil
	}}}, nil
}

// Await holds the place of a folder or file that is no longer at hand, until a folder of its name is added.
func Await(name string) Step {
	return Step{{folder: name, apply: func(c *contents) error {
		c.Warnings = append(c.Warnings, name+" is left out: the browser could not keep it. Add it again.")
		return nil
	}}}
}

func (c *contents) addFolder(folder *unpacked.Package, folderHeads heads) {
	maps.Copy(c.heads, folderHeads)
	if folder.Described() && !c.Described() {
		described := *folder
		described.Resources = c.Resources
		described.Warnings = c.Warnings
		described.Header.Deletions = c.Header.Deletions
		c.Package = described
	}
	c.delete(folder.Header.Deletions...)
	c.Warnings = append(c.Warnings, folder.Warnings...)
	for _, r := range folder.Resources {
		c.put(r, r.File)
	}
}

// AddExtraction is [AddFolder], except that it takes an extraction of several packages, and merges them as the game
// would.
func AddExtraction(ctx context.Context, input intake.Input) (Step, error) {
	names := packageFolders(input.Files, ".")
	if len(names) < 2 {
		return AddFolder(ctx, input)
	}
	folders := make([]*unpacked.Package, len(names))
	folderHeads := make([]heads, len(names))
	for i, name := range names {
		files, err := fs.Sub(input.Files, name)
		if err == nil {
			folders[i], err = unpacked.Read(ctx, files)
		}
		if err != nil {
			return nil, fault.In(name, err)
		}
		folderHeads[i] = headsOf(folders[i])
	}
	return Step{{folder: input.Name, apply: func(c *contents) error {
		for i, folder := range folders {
			c.removeDeletedBy(folder)
			c.addFolder(folder, folderHeads[i])
		}
		c.Warnings = append(c.Warnings,
			words.List(names)+" are merged. Where two hold a resource, the one that loads later gives it.")
		return nil
	}}}, nil
}

func (c *contents) removeDeletedBy(folder *unpacked.Package) {
	deleted := map[rrid.ID]bool{}
	for _, id := range folder.Header.Deletions {
		deleted[id] = true
	}
	c.remove(func(id rrid.ID) bool { return deleted[id] })
}

// packageFolders lists, in load order, the contents of a folder that holds only folders named after packages.
func packageFolders(files fs.FS, folder string) []string {
	listing, _ := fs.ReadDir(files, folder) // a failure is reported when the folder is read whole
	listing = slices.DeleteFunc(listing, func(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") })
	if len(listing) == 1 && listing[0].IsDir() {
		return packageFolders(files, path.Join(folder, listing[0].Name()))
	}
	var names []string
	for _, entry := range listing {
		name := path.Join(folder, entry.Name())
		_, err := fs.Stat(files, path.Join(name, entry.Name()+sidefile.Meta))
		if !entry.IsDir() || err != nil && mount.IntendedName(entry.Name()).Partition == "" {
			return nil
		}
		names = append(names, name)
	}
	slices.SortStableFunc(names, func(a, b string) int {
		x, y := mount.IntendedName(path.Base(a)), mount.IntendedName(path.Base(b))
		return cmp.Or(x.Chunk()-y.Chunk(), cmp.Compare(x.Partition, y.Partition), cmp.Compare(x.Role, y.Role),
			x.Number-y.Number)
	})
	return names
}

// RefuseFrameworkMod keeps a mod's source files from being packed into something that no game would understand.
func RefuseFrameworkMod(files fs.FS) error {
	listing, _ := fs.ReadDir(files, ".") // a failure is reported when the folder is read whole
	isMod := func(entry fs.DirEntry) bool { return entry.IsDir() && smf.IsMod(files, entry.Name()) }
	if smf.IsMod(files, ".") || slices.ContainsFunc(listing, isMod) {
		return fault.New(fault.ErrUsage, "Add it in the framework's mod manager, which builds the package.",
			"it is a Simple Mod Framework mod")
	}
	return nil
}

// Extracted reads an extraction's resources, to look at.
func Extracted(ctx context.Context, input intake.Input) ([]unpacked.Resource, error) {
	step, err := AddExtraction(ctx, input)
	if err != nil {
		return nil, err
	}
	c, err := Draft{step}.contents(nil)
	if err != nil {
		return nil, err
	}
	return c.Resources, nil
}
