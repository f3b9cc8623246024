package intake

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/format/smf"
)

// This file decides whether something that is opened again replaces what was open.

// Supersedes reports whether p, which was given later, should take the place of old instead of being laid over it. That
// is so if it is the same thing given again, or another whole install. Many mods share a name, so it must also have
// most of the same files.
func (p Part) Supersedes(old Part) bool {
	switch {
	case p.System != old.System:
		return false
	case p.System == Glacier && p.Whole && old.Whole:
		return true
	case p.Shape != old.Shape || !strings.EqualFold(p.Name, old.Name):
		return false
	}
	return p.hasMostMods(old) && p.hasMostOf(old) || old.isStale()
}

// isStale is true if its files have changed on disk, which a browser then refuses to read.
func (p Part) isStale() bool {
	if len(p.Files) == 0 {
		return false
	}
	_, err := filetree.Head(filetree.New(p.Files[0].File), p.Files[0].Path, 1)
	return err != nil
}

// hasMostMods reports whether p has at least half of old's framework mods. That tells apart the many downloads that are
// called mod.framework.zip.
func (p Part) hasMostMods(old Part) bool {
	recurring := 0
	for _, m := range old.Mods {
		if slices.ContainsFunc(p.Mods,
			func(other *smf.Mod) bool { return other.ID == m.ID || other.Folder == m.Folder }) {
			recurring++
		}
	}
	return 2*recurring >= len(old.Mods)
}

// hasMostOf reports whether p has at least half of old's files. It knows a file by its name or, in case it was renamed,
// by its size and time.
func (p Part) hasMostOf(old Part) bool {
	type stamp struct{ size, modified int64 }
	stampOf := func(f File) stamp { return stamp{f.Size, f.ModTime.UnixNano()} }
	names := map[string]bool{}
	stamps := map[stamp]bool{}
	for _, f := range p.Files {
		names[strings.ToLower(f.Path)] = true
		stamps[stampOf(f)] = true
	}
	files := slices.DeleteFunc(slices.Clone(old.Files), func(f File) bool { return f.Path == old.Definition })
	recurring := 0
	for _, f := range files {
		if names[strings.ToLower(f.Path)] || stamps[stampOf(f)] {
			recurring++
		}
	}
	return 2*recurring >= len(files)
}
