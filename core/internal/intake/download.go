package intake

import (
	"path"
	"slices"
)

// Choice is a download with several folders of packages, such as one for each colour.
type Choice struct {
	// Origin is the download's name, and Folders start with it.
	Origin  string
	Folders []string
	Chosen  int

	files [][]File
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
	part.note("Only the packages in %s are mounted, of its %d folders. The others are alternatives or extras.", v.fullPath(chosen.path), len(folders))
}

// withChunksJoined makes one folder of those that are named for their chunks.
func withChunksJoined(folders []packageFolder) (joined []packageFolder) {
	for _, folder := range folders {
		if isBaseName(path.Base(folder.path) + ".rpkg") {
			chunk := folder
			folder = packageFolder{path: path.Dir(chunk.path)}
			for _, name := range chunk.files {
				folder.files = append(folder.files, path.Join(path.Base(chunk.path), name))
			}
		}
		if at := slices.IndexFunc(joined, func(other packageFolder) bool { return other.path == folder.path }); at >= 0 {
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
