package intake

import (
	"path"
	"slices"

	"github.com/packice/packice/core/internal/format/smf"
)

// Choice is a download with several folders of packages, such as one for each colour, or several framework mods of one
// ID.
type Choice struct {
	// Origin is the download's name, and Folders start with it.
	Origin  string
	Folders []string
	Chosen  int

	files [][]File
	mods  []*smf.Mod
}

// addDownload mounts one of the folders that a package mod has.
func (v *survey) addDownload(part *Part, input Input, folders []packageFolder) {
	folders = withChunksJoined(folders)
	chosen := v.chosenFolder(folders)
	part.placePackages(input, chosen)
	if len(folders) == 1 {
		return
	}
	choice := Choice{Origin: input.Name}
	for i, folder := range folders {
		alternative := Part{Input: part.Input}
		alternative.placePackages(input, folder)
		choice.Folders = append(choice.Folders, v.fullPath(folder.path))
		choice.files = append(choice.files, alternative.Files)
		if folder.path == chosen.path {
			choice.Chosen = i
		}
	}
	part.Choices = append(part.Choices, choice)
	part.note("Only the packages in %s are used, of its %d folders. The others are alternatives or extras.",
		v.fullPath(chosen.path), len(folders))
}

// offerModsWithSameID keeps the first of the downloads that have the same ID, since the framework can hold only one.
// The others become a [Choice].
func (p *Part) offerModsWithSameID() {
	var kept []*smf.Mod
	for _, m := range p.Mods {
		sameID := func(other *smf.Mod) bool { return other.ID == m.ID && !other.Installed }
		namesakes := slices.DeleteFunc(slices.Clone(p.Mods), func(other *smf.Mod) bool { return !sameID(other) })
		switch {
		case m.Installed || len(namesakes) == 1:
			kept = append(kept, m)
		case m == namesakes[0]:
			kept = append(kept, m)
			p.offerMods(namesakes)
		}
	}
	p.Mods = kept
}

func (p *Part) offerMods(namesakes []*smf.Mod) {
	choice := Choice{Origin: namesakes[0].Name, mods: namesakes}
	// A download that had a choice of its own joins this one.
	p.Choices = slices.DeleteFunc(p.Choices, func(inner Choice) bool {
		joins := inner.mods != nil && inner.mods[0].ID == namesakes[0].ID
		if joins {
			choice.mods = append(choice.mods, inner.mods[1:]...)
		}
		return joins
	})
	for _, m := range choice.mods {
		choice.Folders = append(choice.Folders, m.Origin)
	}
	p.Choices = append(p.Choices, choice)
	p.note("%d mods have the ID %s. Only the one in %s is read.", len(choice.mods), namesakes[0].ID,
		namesakes[0].Origin)
}

// withChunksJoined treats folders such as Mod/chunk0 and Mod/chunk2 as the one folder Mod, since they are parts of one
// mod and not alternatives.
func withChunksJoined(folders []packageFolder) (joined []packageFolder) {
	for _, folder := range folders {
		if isChunkFolder(folder.path) {
			chunk := folder
			folder = packageFolder{path: path.Dir(chunk.path)}
			for _, name := range chunk.files {
				folder.files = append(folder.files, path.Join(path.Base(chunk.path), name))
			}
		}
		if at := slices.IndexFunc(joined,
			func(other packageFolder) bool { return other.path == folder.path }); at >= 0 {
			joined[at].files = slices.Concat(joined[at].files, folder.files)
		} else {
			joined = append(joined, folder)
		}
	}
	return joined
}

// Choosing is the part with one of its [Choice]'s folders mounted instead.
func (p Part) Choosing(folder string) Part {
	p.Choices = slices.Clone(p.Choices)
	for i, choice := range p.Choices {
		at := slices.Index(choice.Folders, folder)
		if at < 0 {
			continue
		}
		p.Choices[i].Chosen = at
		if choice.mods != nil {
			p.Mods = slices.Clone(p.Mods)
			p.Mods[slices.Index(p.Mods, choice.mods[choice.Chosen])] = choice.mods[at]
			continue
		}
		p.Files = slices.DeleteFunc(slices.Clone(p.Files), func(f File) bool { return f.Origin == choice.Origin })
		p.Files = append(p.Files, choice.files[at]...)
		p.Definition = ""
		for _, f := range p.Files {
			if isDefinitionName(f.Path) {
				p.Definition = f.Path
			}
		}
	}
	return p
}

func (c Choice) unmounted() (others []Unmounted) {
	for i, folder := range c.Folders {
		if i != c.Chosen {
			others = append(others, Unmounted{Path: folder, Mounted: c.Folders[c.Chosen]})
		}
	}
	return others
}
