package install

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
)

const (
	fullListSize = 1_600_000
	// The shares of a base that a patch replaces, and that a partition's patches may delete.
	patchedShare = 0.038
	modShare     = 0.002
	deletedShare = 0.01
)

// A game is an install in memory, before its entries are given sizes and references.
type game struct {
	random   *rand.Rand
	scale    float64
	listed   []resource
	packages []packageFile
	// reachable holds, by partition, the IDs that load in it or in an ancestor.
	reachable [][]rrid.ID
}

func newGame(random *rand.Rand, scale float64) *game {
	g := &game{random: random, scale: scale}
	for chunk := range parents {
		g.addPartition(chunk)
	}
	// A list also names what other releases of the game hold, and is not in the packages' order.
	g.addAssets(int(fullListSize*scale) - len(g.listed))
	g.listed = g.sample(g.listed, 1)
	return g
}

func (g *game) addAssets(count int) {
	for range count {
		g.listed = append(g.listed, newAsset(g.random, len(g.listed)))
	}
}

func (g *game) addPartition(chunk int) {
	first := len(g.listed)
	for number := range rootsPerPartition {
		g.listed = append(g.listed, newRoot(chunk, number))
	}
	g.addAssets(int(float64(fullBaseSize(chunk))*g.scale) - rootsPerPartition)
	base := slices.Clone(g.listed[first:])
	split := len(base) - int(float64(len(base))*deletedShare)
	kept, doomed := base[:split], ids(base[split:])

	reachable := ids(kept)
	if parent := parents[chunk]; parent != noParent {
		reachable = append(reachable, g.reachable[parent]...)
	}
	g.reachable = append(g.reachable, reachable)

	add := func(role mount.Role, number int, resources []resource, deletions []rrid.ID) {
		name := mount.Name{Partition: "chunk" + strconv.Itoa(chunk), Role: role, Number: number}
		g.packages = append(g.packages, packageFile{name, resources, deletions, reachable})
	}
	add(mount.Base, 0, base, nil)
	perPatch := len(doomed) / 5
	for i := range gamePatches(chunk) {
		add(mount.Patch, i+1, g.sample(kept, patchedShare), doomed[i*perPatch:][:perPatch])
	}
	for i := range mods(chunk) {
		add(mount.Patch, 100+i, g.sample(kept, modShare), nil)
	}
}

// sample picks a share of the resources, at least one, in random order.
func (g *game) sample(from []resource, share float64) []resource {
	picked := make([]resource, max(1, int(float64(len(from))*share)))
	for i, at := range g.random.Perm(len(from))[:len(picked)] {
		picked[i] = from[at]
	}
	return picked
}

func ids(resources []resource) []rrid.ID {
	list := make([]rrid.ID, len(resources))
	for i, r := range resources {
		list[i] = r.id
	}
	return list
}
