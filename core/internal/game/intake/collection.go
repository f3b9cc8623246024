package intake

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/format/smf"
)

// maxNesting is how deep archives are opened: a folder of downloads may hold a ZIP that holds a mod's own ZIP.
const maxNesting = 2

// isCollection reports whether a folder holds mods and no game: it is the framework, some framework mods, or a folder
// of downloads.
func (v *survey) isCollection() bool {
	if v.isInstall() {
		return false
	}
	if len(v.mods)+len(v.frameworks) > 0 {
		return true
	}
	name := strings.ToLower(v.input.Name)
	if v.archive == nil && (strings.Contains(name, "download") || strings.HasSuffix(name, "mods")) && v.open != C4 {
		return v.isGlacier() || len(v.downloads()) > 0 && !v.isC4()
	}
	return len(v.downloads()) > 0 && !v.isGlacier() && !v.resources && !v.isC4()
}

// downloads are the archives at its top, or one folder down.
func (v *survey) downloads() []string {
	if v.depth == maxNesting {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(v.archives), func(name string) bool {
		return strings.Count(name, "/") > 1 || mayBeList(path.Base(name))
	})
}

// takeCollection makes one part of all the mods, in the order of their names.
func (s *sorter) takeCollection(ctx context.Context, v *survey) error {
	part := v.newPart(Glacier)
	v.addFramework(&part)
	inner := &sorter{open: Glacier, depth: s.depth + 1}
	for _, name := range v.downloads() {
		inner.refuse(path.Base(name), inner.addFile(ctx, &file{input: v.input, name: name}))
	}
	members := slices.DeleteFunc(inner.Parts, func(p Part) bool { return p.System != Glacier })
	for _, folder := range v.mods {
		members = append(members, Part{Name: folder, Mods: []*smf.Mod{v.openMod(folder)}})
	}
	members = append(members, v.packageMods()...)
	sorting.Stable(members, func(a, b Part) int {
		return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	for _, member := range members {
		part.absorb(member)
	}
	empty := len(members) == 0 && part.Config == nil
	if empty && (v.archive != nil || len(inner.Refused) == 0) {
		return s.refuseFolder(ctx, v)
	}
	part.Problems = append(part.Problems, inner.NoGame()...)
	v.reportArchives(&part, v.downloads())
	part.offerModsWithSameID()
	s.addPart(part)
	s.mentionList(v)
	return nil
}

// packageMods makes one mod of each top-level folder that holds packages.
func (v *survey) packageMods() (mods []Part) {
	byTop := map[string][]packageFolder{}
	for _, folder := range v.packageFolders {
		top, _, _ := strings.Cut(folder.path, "/")
		byTop[top] = append(byTop[top], folder)
	}
	for _, top := range slices.Sorted(maps.Keys(byTop)) {
		mod := Part{Input: v.input.ID + "/" + top, Name: top}
		input := v.input
		switch {
		case v.archive != nil:
		case top == ".":
			input.Name = ""
		case v.isInMods(top) && (len(v.mods) > 0 || slices.ContainsFunc(v.packagesInChunks(top), isUnknownName)):
			mods = append(mods, Part{Name: top, Mods: []*smf.Mod{v.openMod(top)}})
			continue
		default:
			input.Name = top
		}
		v.addDownload(&mod, input, byTop[top])
		mods = append(mods, mod)
	}
	return mods
}
