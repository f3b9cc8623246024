package sample_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/sample"
)

func TestSamplesBuildTheSameEveryTime(t *testing.T) {
	for _, s := range sample.All() {
		named, _ := sample.Named(s.ID)
		built, again := build(t, s.Game), build(t, named.Game)
		for _, file := range built.Files {
			if !bytes.Equal(read(built, file.Path), read(again, file.Path)) {
				t.Errorf("%s: %s differs between builds", s.ID, file.Path)
			}
		}
	}
	if _, ok := sample.Named("unknown"); ok {
		t.Error("an unknown sample was found")
	}
}

func mountSample(t *testing.T, id string) *mount.Game {
	t.Helper()
	s, _ := sample.Named(id)
	return must(mount.Open(t.Context(), filetree.New(build(t, s.Game).Files...), mount.Options{}))
}

// defects lists the packages that do not load, and the roots and references that do not resolve.
func defects(g *mount.Game) []string {
	var found []string
	for _, partition := range g.Partitions {
		for _, root := range partition.Roots {
			if _, ok := g.Winner(g.ParseID(root.Text), partition); !ok {
				found = append(found, root.Text+" is missing")
			}
		}
	}
	for _, p := range g.Packages {
		if p.Status != mount.Loaded {
			found = append(found, fmt.Sprint(p.File, " ", p.Status))
			continue
		}
		for i := range p.Len() {
			for ref := range p.References(i).All() {
				if _, ok := g.Winner(ref.ID, p.Partition); !ok {
					found = append(found, p.File+" cannot reach a reference")
				}
			}
		}
	}
	return found
}

func TestModdedIsHealthy(t *testing.T) {
	g := mountSample(t, "modded")
	if found := defects(g); len(found)+len(g.Problems) > 0 {
		t.Error(found, g.Problems)
	}
	var holders []string
	for _, link := range g.Resolve(g.ParseID("[assembly:/ui/menu/title.png].gfx"), nil) {
		holders = append(holders, link.Package.File)
	}
	if want := []string{"chunk0patch200.rpkg", "chunk0patch100.rpkg", "chunk0patch1.rpkg",
		"chunk0.rpkg"}; !slices.Equal(holders, want) {
		t.Errorf("the title is in %v, want %v", holders, want)
	}
}

func TestBrokenIsBrokenAsAdvertised(t *testing.T) {
	want := []string{
		"chunk2patch110.rpkg cannot reach a reference", "chunk3patch10.rpkg above-level",
		"chunk0patch100 (1).rpkg name-unknown",
	}
	if got := defects(mountSample(t, "broken")); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
