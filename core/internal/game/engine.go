package game

import (
	"context"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/game/intake"
)

// engine is what Glacier and C4 each answer in their own way. A row is a copy of a resource, counted from 0.
type engine interface {
	system() intake.System
	summary() string
	empty() bool
	close() error
	sources() []Source
	// ignored names the files that are no source, and whose names are taken all the same.
	ignored() []string
	// resources names each resource that is added or deleted, once.
	resources() []string
	// means reports whether a typed name can stand for a resource.
	means(typed, resource string) bool
	// resolve also gives the row of each link of the chain, or noRow.
	resolve(name string, from *mount.Partition) (Resolution, []int, error)
	// choice returns the choice for a row, and false if there is no such row.
	choice(row int) (Choice, bool)
	facts(chosen Chosen) []Fact
	story(chosen Chosen) Story
	// newName checks a number or a name that the user typed for a source, and returns the file name that it stands for.
	newName(f *inputFile, typed string) (string, error)
	// place is what decides the order of a source with this name, or "" if that cannot change.
	place(name string) string
	isSourceName(name string) bool
	isMod(f *inputFile) bool
	// remount mounts the same files again under the game's renames and its folder's definition.
	remount()
	shifts(ctx context.Context) ([]Shift, error)
}

func (g *Game) engine() engine {
	if g.C4 != nil {
		return c4{g}
	}
	return glacier{g}
}
