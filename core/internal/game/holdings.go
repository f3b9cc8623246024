package game

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/game/intake"
)

// holding is a file, or a C4 folder, that some input puts at the top of the game's folder. Every one is known
// before any displaces another, so an [Arrangement] can be worked out as if it had been installed that way.
type holding struct {
	// file is zero for a C4 folder.
	file intake.File
	// name is its own name. id is the same, unless a later file has that name: then the download's name and a slash
	// come first. The id is what a mounted source has as its OnDisk.
	name, id string
	// mod names the download that it came in, or the file itself if it came loose or with the game.
	mod string
	// withGame is true if it came with a whole game.
	withGame bool
	// version changes when any file of its mod does.
	version      string
	isDefinition bool
	// isRepeat is true if the same file of the same mod was given again later. It then has no further part.
	isRepeat bool
	// isArrangeable is true of a package, a pack or a C4 folder, whether it can be read or not.
	isArrangeable bool
}

// isDisplaced reports whether a later file takes its place while nothing is rearranged.
func (h *holding) isDisplaced() bool { return isDisplacedID(h.id) }

func isDisplacedID(id string) bool { return strings.Contains(id, "/") }

// isDownload reports whether it came in a mod's folder or archive.
func (h *holding) isDownload() bool { return h.mod != h.name }

// download tells one folder or archive from every other, even of the same name.
type download struct{ input, origin string }

func (h *holding) download() download { return download{h.file.Input, h.file.Origin} }

// label tells it from another file of its name.
func (h *holding) label() string {
	if h.isDownload() {
		return h.name + " of " + h.mod
	}
	return h.id
}

// holdingsOf lists a folder's holdings in the order that they are laid, so the last of each name is the one in place.
func holdingsOf(folder intake.Folder) []*holding {
	var all []*holding
	isGame := map[string]bool{}
	folders := map[string]*holding{}
	for _, part := range folder.Parts {
		for _, file := range part.Files {
			isGame[file.Input] = isGame[file.Input] || part.Whole || file.IsFirstBase()
			top, _, inFolder := strings.Cut(file.Path, "/")
			switch shared := folders[top]; {
			case !inFolder:
				all = append(all, &holding{file: file, name: top, id: top, isDefinition: part.IsDefinition(file)})
			case shared == nil:
				folders[top] = &holding{file: file, name: top, id: top}
				all = append(all, folders[top])
			case shared.file.Input != file.Input:
				// Folders of one name merge, so the result belongs to no one download.
				shared.file.Origin = ""
			}
		}
	}
	for _, h := range all {
		h.withGame = isGame[h.file.Input]
	}
	nameMods(all)
	setVersions(all)
	for _, h := range folders {
		h.file = intake.File{}
	}
	nameDisplaced(all)
	return all
}

// nameMods numbers the later of two downloads that have one name.
func nameMods(all []*holding) {
	// Each file that came with a whole game stands alone, and so do those of another folder that is called the same.
	standsAlone := map[string]bool{"": true}
	for _, h := range all {
		standsAlone[h.file.Origin] = standsAlone[h.file.Origin] || h.withGame
	}
	names, taken := map[download]string{}, map[string]bool{}
	for _, h := range all {
		if !standsAlone[h.file.Origin] && names[h.download()] == "" {
			names[h.download()] = freeName(h.file.Origin, "", taken)
		}
		h.mod = cmp.Or(names[h.download()], h.name)
	}
}

func nameDisplaced(all []*holding) {
	inPlace, taken, given := map[string]bool{}, map[string]bool{}, map[FileStep]bool{}
	for _, h := range slices.Backward(all) {
		if h.file.Path == "" {
			continue
		}
		if inPlace[strings.ToLower(h.name)] {
			from := cmp.Or(h.file.Origin, "earlier")
			if h.isDownload() {
				from = h.mod
			}
			h.id = freeName(from, "/"+h.name, taken)
		}
		inPlace[strings.ToLower(h.name)] = true
		h.isRepeat, given[h.step()] = given[h.step()], true
	}
}

// freeName joins start and end, with a number between them if that is needed, and marks the result as taken.
func freeName(start, end string, taken map[string]bool) string {
	name := start + end
	for number := 2; taken[name]; number++ {
		name = fmt.Sprintf("%s (%d)%s", start, number, end)
	}
	taken[name] = true
	return name
}

func setVersions(all []*holding) {
	stamps := map[string][]string{}
	for _, h := range all {
		if h.isDownload() {
			stamps[h.mod] = append(stamps[h.mod], h.file.Stamp)
		}
	}
	versions := map[string]string{}
	for mod, files := range stamps {
		versions[mod] = versionOf(files...)
	}
	for _, h := range all {
		h.version = versionOf(h.file.Stamp)
		if h.isDownload() {
			h.version = versions[h.mod]
		}
	}
}

// versionOf is a short digest, as arrangements are stored.
func versionOf(stamps ...string) string {
	digest := sha256.Sum256([]byte(strings.Join(stamps, "\n")))
	return fmt.Sprintf("%x", digest[:6])
}

// spareFiles are those that are not in use, and that an arrangement may bring into use. Each has its id as its path.
func (g *Game) spareFiles() (spares []filetree.File) {
	for _, h := range g.holdings {
		if !h.isRepeat && (h.isDisplaced() || h.isDefinition && h.name != g.Folder.Definition) {
			spares = append(spares, h.underID().File)
		}
	}
	return spares
}

func (h *holding) underID() intake.File {
	file := h.file
	file.Path = h.id
	return file
}

// markArrangeable is called once the game is mounted, which shows what is a source.
func (g *Game) markArrangeable() {
	known := map[string]bool{}
	for _, source := range g.Sources() {
		known[source.OnDisk] = true
	}
	for _, problem := range g.Problems {
		known[problem.File] = true
	}
	for _, h := range g.holdings {
		h.isArrangeable = !h.isDefinition && !h.isRepeat &&
			(known[h.id] || h.isDisplaced() && g.engine().isSourceName(h.name))
	}
}

func (g *Game) arrangeable() []*holding {
	return slices.DeleteFunc(slices.Clone(g.holdings), func(h *holding) bool { return !h.isArrangeable })
}

var errNoSuchSource = fault.New(fault.ErrUsage, "Choose one of those that are open.",
	"no package, pack or folder has this name")
