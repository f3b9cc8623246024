package build

// This file finds the textures whose TEXT and TEXD would not match once a build is installed.

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/texture"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/contents"
	"github.com/packice/packice/core/words"
)

var textType, texdType = rpkg.TypeOf("TEXT"), rpkg.TypeOf("TEXD")

// mismatchedTextures judges each TEXT that wins, if the build has it or its TEXD. g has the build mounted.
func mismatchedTextures(ctx context.Context, g *game.Game) ([]finding.Finding, error) {
	built := map[rrid.ID]string{}
	for _, p := range g.Glacier.Packages {
		for i := 0; g.IsStaged(p) && i < p.Len(); i++ {
			if p.Type(i) == textType || p.Type(i) == texdType {
				built[p.ID(i)] = p.File
			}
		}
	}
	var ids, files []string
	for _, p := range g.Glacier.Packages {
		for i := 0; len(built) > 0 && i < p.Len() && p.Status == mount.Loaded; i++ {
			if p.Type(i) != textType {
				continue
			}
			file := built[p.ID(i)]
			for texd := range p.References(i).All() {
				file = cmp.Or(file, built[texd.ID])
			}
			if file == "" || g.Glacier.State(p.Copy(i), nil) != mount.Wins {
				continue
			}
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			if texture.MisfitsTEXD(contents.InGame(g, p.Copy(i), p.Partition).Resource) {
				ids, files = append(ids, p.ID(i).String()), append(files, file)
			}
		}
	}
	if ids == nil {
		return nil, nil
	}
	slices.Sort(ids)
	slices.Sort(files)
	ids = slices.Compact(ids)
	f := finding.New(finding.TexturePairMismatch, fmt.Sprintf("In %s, the TEXT would load with a TEXD that was made "+
		"for another picture. The game cannot read that, and may crash.", words.List(ids)),
		"Add the TEXT and the TEXD that were made together, or replace the texture with a picture.",
		slices.Compact(files)...)
	f.IDs = ids
	return []finding.Finding{f}, nil
}
