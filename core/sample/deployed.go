package sample

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/intake"
)

// writeDeployed adds the framework's patches to the packages, in the place of any that have their names.
func (b *Built) writeDeployed(mods []*modSpec, imagined []filetree.File) {
	patches := deployTo(gameFolder(slices.Concat(b.Files, imagined), mods))
	for _, partition := range slices.Sorted(maps.Keys(patches)) {
		file := partition + "patch300.rpkg"
		// Each of these resources has been in a package's table already.
		data, _ := rpkg.Build(rpkg.Header{Version: 1, Layout: rpkg.Classic, Patch: true}, patches[partition]...)
		b.Files = slices.DeleteFunc(b.Files, func(f filetree.File) bool { return strings.EqualFold(f.Path, file) })
		b.add(file, data)
	}
}

// deployTo gives the resources that a deploy makes of a game's folder, by their partitions. It leaves out what it
// cannot make, as when the text has damaged the game on purpose. Checking the game then says why.
func deployTo(files []filetree.File) map[string][]rpkg.Resource {
	ctx := context.Background()
	patches := map[string][]rpkg.Resource{"chunk0": nil}
	g, _, err := game.Open(ctx, game.Options{}, intake.Input{Name: "Game", Files: filetree.New(files...)})
	if err != nil {
		return patches
	}
	defer g.Close()
	deployment, err := deploy.Run(ctx, g, nil)
	if err != nil {
		return patches
	}
	results, _ := deployment.Results()
	for _, result := range results {
		if r, err := stored(result); err == nil {
			patches[result.Partition] = append(patches[result.Partition], r)
		}
	}
	return patches
}

func stored(result deploy.Result) (rpkg.Resource, error) {
	e := result.Copy.Package.Entry(result.Copy.Index)
	reader, err := result.Copy.Package.Open(e)
	if err != nil {
		return rpkg.Resource{}, err
	}
	data, err := io.ReadAll(reader)
	spec := resourceSpec{id: e.ID, typeName: e.Type.String(), references: slices.Collect(e.References.All())}
	return spec.store(data), err
}
