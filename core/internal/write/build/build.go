// Package build turns a stage into files: patches to copy into the game, or a mod for Simple Mod Framework.
package build

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/safefile"
	"github.com/packice/packice/core/internal/base/zipout"
	"github.com/packice/packice/core/internal/format/receipt"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/words"
)

// Caveat goes with every build.
const Caveat = "No game has loaded anything that Packice built. Try it before you share it."

// Order says what to build, and in which form.
type Order struct {
	// Build is recorded in the receipt.
	receipt.Build
	stage.Options
	// Mod names a mod for Simple Mod Framework. Without it, the build is patches.
	Mod string
	// LastID is the ID that the mod had when it was last saved, or "".
	LastID string
	// About has the rest of that mod's manifest.
	About
	// Opened is the framework mod that the edits started from, or nil.
	Opened *Opened
}

// Output is a build that has been checked, and is ready to be written.
type Output struct {
	*stage.Patches
	// Folder is where its files go: Runtime, or the mod's own.
	Folder string
	// Files names what goes directly into that folder, which for a framework mod is its manifest. It is empty if there
	// is nothing to build.
	Files   []string
	Changed []Changed
	Verdict

	// Receipt is the last of Files. A build without a game has none.
	Receipt string
	// Written describes the files before it, once [Output.Write] has written them.
	Written []receipt.BuiltFile
	build   receipt.Build
	// modIDs are the IDs that the framework mod may have had in an earlier build. They are nil for patches.
	modIDs []string
	// options names those that are carried over from an opened mod.
	options []string
	// filesSize is that of a framework mod's files.
	filesSize int64
	// write writes all but the receipt.
	write func(ctx context.Context, add Add, progress game.Progress) error
}

// Changed is a resource that a build adds, replaces or deletes.
type Changed struct {
	ID        rrid.ID `json:"id"`
	Type      string  `json:"type"`
	Partition string  `json:"partition"`
	Deleted   bool    `json:"deleted,omitempty"`
}

// Add creates a file with what fill writes. Its name is a slash-separated path from [Output.Folder].
type Add = safefile.Add

// New works out a stage's files and checks them against its game. It writes nothing.
func New(ctx context.Context, s *stage.Stage, order Order) (*Output, error) {
	if order.Mod != "" {
		if err := cmp.Or(refuseFramework(s.Base), order.CheckVersion()); err != nil {
			return nil, err
		}
		order.Options = stage.Options{Progress: order.Progress}
	}
	patches, err := s.Patches(ctx, order.Options)
	if err != nil {
		return nil, err
	}
	var carried map[rrid.ID]bool
	if order.Mod != "" {
		carried = order.Opened.untouched(s, func(*stage.Resource) bool { return false })
	}
	if err := refuseStandIns(patches, carried); err != nil {
		return nil, err
	}
	o := &Output{Patches: patches, Folder: "Runtime", Files: []string{}, Changed: []Changed{}, build: order.Build}
	o.Verdict = Verdict{"Nothing differs from the game, so there is nothing to build.", []finding.Finding{}}
	if order.Mod != "" {
		err = o.asFrameworkMod(ctx, s, order, carried)
	} else if len(patches.Packages) > 0 {
		err = o.asPatches(ctx)
	}
	if err != nil {
		return nil, err
	}
	if order.Mod == "" {
		o.Warnings = append(o.Warnings, order.Opened.leftOutOfPatches()...)
	}
	if len(o.Files) > 0 {
		o.Warnings = append(o.Warnings, order.leftInstalled(s.Base, o.Folder)...)
	}
	o.Findings = append(failuresOf(s, carried), o.Findings...)
	if s.Base != nil && len(o.Files) > 0 {
		o.addReceipt()
	}
	return o, nil
}

// addReceipt names the receipt. For patches it reuses the name of the installed one, so that copying the build in
// replaces that.
func (o *Output) addReceipt() {
	o.Receipt = o.build.FileName(o.Files[0])
	if installed := o.Base.EarlierBuild.Receipt; o.modIDs == nil && installed.File != "" {
		o.Receipt = installed.File
		o.build.Project = cmp.Or(o.build.Project, installed.Project)
	}
	o.Files = append(o.Files, o.Receipt)
}

func changesOf(patches *stage.Patches) []Changed {
	all := []Changed{}
	for _, p := range patches.Packages {
		partition := p.Name().Partition
		for _, r := range p.Staged {
			all = append(all, Changed{r.ID, r.Contents.Type.String(), partition, r.Deleted})
		}
	}
	return all
}

func (o *Output) asPatches(ctx context.Context) (err error) {
	o.Changed = changesOf(o.Patches)
	o.Warnings = append(o.Warnings, beforeSharing(o.Patches)...)
	for _, p := range o.Packages {
		o.Files = append(o.Files, p.File)
	}
	if o.Definition != nil {
		o.Files = append(o.Files, packagedef.FileName)
	}
	o.write = func(ctx context.Context, add Add, progress game.Progress) error {
		for _, p := range o.Packages {
			if err := add(p.File, func(out io.Writer) error { return stream(ctx, p, out, progress) }); err != nil {
				return err
			}
		}
		if o.Definition == nil {
			return nil
		}
		return add(packagedef.FileName, func(out io.Writer) error {
			_, err := out.Write(o.Definition.Stored)
			return err
		})
	}
	o.Verdict, err = Check(ctx, o.Patches)
	return err
}

// Instruction says how to install the build.
func (o *Output) Instruction() string {
	if o.modIDs != nil {
		return "Add it in Simple Mod Framework, and deploy."
	}
	sentence := "Copy " + words.List(o.Files) + " into the game's Runtime folder"
	if len(o.Files) > 3 {
		sentence = fmt.Sprintf("Copy all %d files into the game's Runtime folder", len(o.Files))
	}
	if o.Definition != nil {
		return sentence + ", but first keep a copy of its " + packagedef.FileName + ", because the build replaces that."
	}
	return sentence + "."
}

// Count says how many resources, deletions and options the build has.
func (o *Output) Count() string {
	deletions := len(slices.DeleteFunc(slices.Clone(o.Changed), func(c Changed) bool { return !c.Deleted }))
	resources := words.Count(len(o.Changed)-deletions, "resource")
	switch options := words.Count(len(o.options), "option"); {
	case o.options != nil && len(o.Changed) == 0:
		return options
	case o.options != nil:
		return resources + " and " + options
	case deletions == 0:
		return resources
	case deletions == len(o.Changed):
		return words.Count(deletions, "deletion")
	}
	return resources + " and " + words.Count(deletions, "deletion")
}

// Bytes is the size of the resources, decoded, or that of a framework mod's files.
func (o *Output) Bytes() (total int64) {
	if o.modIDs != nil {
		return o.filesSize
	}
	for _, p := range o.Packages {
		total += sizeOf(p)
	}
	return total
}

// Write gives add each file, and last the receipt. progress may be nil.
func (o *Output) Write(ctx context.Context, add Add, progress game.Progress) error {
	if o.write == nil {
		return nil
	}
	o.Written = nil
	err := o.write(ctx, func(name string, fill func(io.Writer) error) error {
		return add(name, func(out io.Writer) error {
			file, err := describe(name, out, fill)
			o.Written = append(o.Written, file)
			return err
		})
	}, progress)
	if err != nil || o.Receipt == "" {
		return err
	}
	return add(o.Receipt, func(out io.Writer) error { return receipt.Write(out, o.build, o.Written) })
}

// Zip writes an archive that holds the folder.
func (o *Output) Zip(ctx context.Context, out io.Writer, progress game.Progress) error {
	archive := zipout.New(out)
	add := func(name string, fill func(io.Writer) error) error { return archive.Create(o.Folder+"/"+name, fill) }
	if err := o.Write(ctx, add, progress); err != nil {
		return err
	}
	return archive.Close()
}
