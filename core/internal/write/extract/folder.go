package extract

import (
	"context"
	"io"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/safefile"
	"github.com/packice/packice/core/internal/game"
)

// OutputFolder is where on disk [Folder] writes.
type OutputFolder struct {
	Path string
	// Force lets a package's folder exist already. Files of the same names are replaced, and all others stay.
	Force bool
	// Inputs are not replaced even then. If one is a folder, no file inside it is replaced.
	Inputs []string
}

// Extracted is what [Folder] wrote.
type Extracted struct {
	// Folders are the names of the packages' folders.
	Folders   []string `json:"folders"`
	Resources int      `json:"resources"`
	Warnings  []string `json:"warnings"`
}

// Folder is [Zip] onto a disk, on every core. The packages'
// folders take their names only once all are whole.
func Folder(
	ctx context.Context, g *game.Game, out OutputFolder, copies []mount.Copy, options Options,
) (Extracted, error) {
	extraction, err := plan(g, copies, options)
	if err != nil {
		return Extracted{}, err
	}
	result := Extracted{Folders: extraction.Folders}
	policy := safefile.Policy{Force: out.Force, Inputs: out.Inputs}
	folders := safefile.Folders{Parent: out.Path, Names: extraction.Folders, Policy: policy}
	err = folders.Write(ctx, func(add func(string, io.Reader) error) error {
		warnings, err := write(ctx, g, extraction, unpacked.Output{Add: add, Concurrent: true}, options)
		result.Resources = extraction.Written
		result.Warnings = append([]string{}, warnings...)
		return err
	})
	return result, err
}
