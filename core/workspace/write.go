package workspace

import (
	"context"
	"io"
	"io/fs"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/write/extract"
	"github.com/packice/packice/core/internal/write/pack"
)

type (
	// Choice picks what to extract. Each field that is set narrows it, so the zero value takes every package.
	Choice = extract.Request
	// Chosen is what a [Choice] comes to.
	Chosen = extract.Chosen
	// ExtractOptions adjust an extraction. The zero value gives RPKG Tool's folder.
	ExtractOptions = extract.Options
	// OutputFolder is where on disk [Workspace.ExtractFolder] writes.
	OutputFolder = extract.OutputFolder
	// Extracted is what [Workspace.ExtractFolder] wrote.
	Extracted = extract.Extracted
)

// Choose finds what to extract. For C4 it fails, and says why.
func (w *Workspace) Choose(ctx context.Context, choice Choice) (Chosen, error) {
	return extract.ChooseTyped(ctx, w.game(), choice)
}

// ExtractZip streams copies as a ZIP, stored and not deflated, with a folder for each
// package. A resource that cannot be decoded is left out with a warning. After an
// error, what out has received lacks a ZIP's directory.
func (w *Workspace) ExtractZip(
	ctx context.Context, out io.Writer, copies []mount.Copy, options ExtractOptions,
) (warnings []string, err error) {
	return extract.Zip(ctx, w.game(), out, copies, options)
}

// ExtractFolder is [Workspace.ExtractZip] onto a disk, on every core. The packages'
// folders take their names only once all are whole.
func (w *Workspace) ExtractFolder(
	ctx context.Context, out OutputFolder, copies []mount.Copy, options ExtractOptions,
) (Extracted, error) {
	return extract.Folder(ctx, w.game(), out, copies, options)
}

// PakCaveat is to be shown wherever a .pak is written.
const PakCaveat = pack.PakCaveat

// PackFolder writes the .pak of one of the Data folder's top-level folders.
// The warnings name the files that were left out.
func (w *Workspace) PackFolder(
	ctx context.Context, out io.Writer, source string, progress Progress,
) (warnings []string, err error) {
	return pack.DataFolder(ctx, w.game(), out, source, progress)
}

// WritePak is [Workspace.PackFolder] for any folder.
func WritePak(ctx context.Context, out io.Writer, folder fs.FS, progress Progress) (warnings []string, err error) {
	return pack.WritePak(ctx, out, folder, progress)
}
