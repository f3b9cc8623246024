// Package pack makes one package or pack of one folder, exactly as the folder has it.
// Unlike a build, it leaves nothing out, and the user chooses the file's name.
package pack

import (
	"context"
	"fmt"
	"io/fs"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/extracted"
	"github.com/packice/packice/core/internal/game/stage"
)

// Order says what package to make.
type Order struct {
	File string
	// Version and Layout are left to the game or the folder if they are empty.
	Version int
	Layout  string
	// Deletions are added to those of the folder.
	Deletions []rrid.ID
}

// Package reads a folder of extracted resources. The result is ready to be checked and written. g may be nil.
func Package(ctx context.Context, g *game.Game, folder fs.FS, order Order) (*stage.Package, error) {
	if g != nil {
		if err := g.NeedGlacier("use for an .rpkg"); err != nil {
			return nil, err
		}
	}
	read, err := unpacked.Read(ctx, folder)
	if err != nil {
		return nil, err
	}
	if len(read.Resources)+len(order.Deletions) == 0 && !read.Described() {
		return nil, extracted.ErrNoResources
	}
	for _, r := range read.Resources {
		if err := extracted.RefuseConverted(g, extracted.File{Path: r.File, HasSideFile: !r.Bare}); err != nil {
			return nil, fault.In(r.File, err)
		}
	}
	p := &stage.Package{Package: *read, File: order.File}
	for _, id := range order.Deletions {
		if !slices.Contains(p.Header.Deletions, id) {
			p.Header.Deletions = append(p.Header.Deletions, id)
		}
	}
	if err := p.ChooseFormat(g, stage.Form{Version: order.Version, Layout: order.Layout}); err != nil {
		return nil, err
	}
	// A <package>.meta decides between patch and base, as the name may be any.
	if name, known := mount.ParseName(p.File); known && p.Header.Patch != (name.Role == mount.Patch) {
		kind := map[bool]string{true: "patch", false: "base"}
		p.Warnings = append(p.Warnings, fmt.Sprintf("%s is named as a %s, "+
			"but the folder's <package>.meta makes it a %s. Delete that file to let the name decide.",
			p.File, kind[!p.Header.Patch], kind[p.Header.Patch]))
	}
	return p, nil
}
