// Package patch builds packages: a draft of steps, its check against a game, and the files to write.
package patch

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/game"
)

// Draft is a package in the making: steps, in the order that they were taken.
// It holds no game, so it outlasts one being opened again.
type Draft []Step

// Step is one act of the user's, which is undone as a whole.
type Step []action

type action struct {
	// folder names the folder that it reads, or is empty.
	folder string
	apply  func(*contents) error
}

func stepOf(apply func(*contents) error) Step { return Step{{apply: apply}} }

// Together makes one step of several.
func Together(steps ...Step) Step { return slices.Concat(steps...) }

// Repeats lists the folders of a step that the draft has already.
func (d Draft) Repeats(step Step) (folders []string) {
	earlier := Together(d...)
	for _, a := range step {
		if a.folder != "" && slices.ContainsFunc(earlier, a.hasSameFolder) {
			folders = append(folders, a.folder)
		}
	}
	return folders
}

func (a action) hasSameFolder(other action) bool { return strings.EqualFold(a.folder, other.folder) }

// actions puts a folder that was added again in its old place, so that the edits since then still apply.
func (d Draft) actions() []action {
	var actions []action
	for _, a := range Together(d...) {
		at := -1
		if a.folder != "" {
			at = slices.IndexFunc(actions, a.hasSameFolder)
		}
		if at < 0 {
			actions = append(actions, a)
		} else {
			actions[at] = a
		}
	}
	return actions
}

// contents is what a draft's steps come to.
type contents struct {
	unpacked.Package
	// game is nil if none is open.
	game *game.Game
	// origin says where each resource's bytes come from.
	origin map[rrid.ID]string
	place  map[rrid.ID]int
	// home is the partition that a resource was picked from.
	home  map[rrid.ID]*mount.Partition
	heads heads
}

func newContents(g *game.Game) *contents {
	return &contents{
		game: g, origin: map[rrid.ID]string{}, place: map[rrid.ID]int{}, home: map[rrid.ID]*mount.Partition{},
		heads: heads{},
	}
}

func (d Draft) contents(g *game.Game) (*contents, error) {
	if g != nil {
		if err := g.NeedGlacier("use for an .rpkg"); err != nil {
			return nil, err
		}
	}
	c := newContents(g)
	for _, a := range d.actions() {
		if err := a.apply(c); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *contents) put(r unpacked.Resource, origin string) {
	c.origin[r.ID] = origin
	if at, held := c.place[r.ID]; held {
		c.Resources[at] = r
		return
	}
	c.place[r.ID] = len(c.Resources)
	c.Resources = append(c.Resources, r)
}

func (c *contents) remove(unwanted func(rrid.ID) bool) {
	c.Resources = slices.DeleteFunc(c.Resources, func(r unpacked.Resource) bool { return unwanted(r.ID) })
	clear(c.place)
	for at, r := range c.Resources {
		c.place[r.ID] = at
	}
}

func (c *contents) delete(ids ...rrid.ID) {
	listed := map[rrid.ID]bool{}
	for _, id := range c.Header.Deletions {
		listed[id] = true
	}
	for _, id := range ids {
		if !listed[id] {
			c.Header.Deletions = append(c.Header.Deletions, id)
		}
	}
}
