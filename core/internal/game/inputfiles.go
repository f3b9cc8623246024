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

// inputFile is a file, or a C4 folder, that some input puts at the top of the game's folder. The list of them includes
// those that a later file of the same name displaces, so that an [Arrangement] can bring one back.
type inputFile struct {
	// file is zero for a C4 folder.
	file intake.File
	// name is its own name. id is unique: it is the same as name, or "DOWNLOAD/name" if a later file displaces this
	// one. A mounted source has the id as its OnDisk.
	name, id string
	// mod names the download that it came in, or the file itself if it came loose or with the game.
	mod string
	// withGame is true if it came with a whole game.
	withGame bool
	// version changes when any file of its mod does.
	version      string
	isDefinition bool
	// isRepeat is true if the same file of the same mod was given again later. It is then ignored.
	isRepeat bool
	// isArrangeable is true of a package, a pack or a C4 folder, whether it can be read or not.
	isArrangeable bool
}

// isDisplaced reports whether a later file takes its place while nothing is rearranged.
func (f *inputFile) isDisplaced() bool { return isDisplacedID(f.id) }

func isDisplacedID(id string) bool { return strings.Contains(id, "/") }

// isDownload reports whether it came in a mod's folder or archive.
func (f *inputFile) isDownload() bool { return f.mod != f.name }

// modID tells its mod from every other. A file that is a mod by itself goes by its id, because its name may be that of
// another mod's file too.
func (f *inputFile) modID() string {
	if f.isDownload() {
		return f.mod
	}
	return f.id
}

// download tells one folder or archive from every other, even of the same name.
type download struct{ input, origin string }

func (f *inputFile) download() download { return download{f.file.Input, f.file.Origin} }

// label tells it from another file of its name.
func (f *inputFile) label() string {
	if f.isDownload() {
		return f.name + " of " + f.mod
	}
	return f.id
}

// inputFilesOf lists a folder's files in the order that they were laid, so the last with each name is the one in use.
func inputFilesOf(folder intake.Folder) []*inputFile {
	var all []*inputFile
	isGame := map[string]bool{}
	folders := map[string]*inputFile{}
	for _, part := range folder.Parts {
		for _, file := range part.Files {
			isGame[file.Input] = isGame[file.Input] || part.Whole || file.IsFirstBase()
			top, _, inFolder := strings.Cut(file.Path, "/")
			switch shared := folders[top]; {
			case !inFolder:
				all = append(all, &inputFile{file: file, name: top, id: top, isDefinition: part.IsDefinition(file)})
			case shared == nil:
				folders[top] = &inputFile{file: file, name: top, id: top}
				all = append(all, folders[top])
			case shared.file.Input != file.Input:
				// Folders of one name merge, so the result belongs to no one download.
				shared.file.Origin = ""
			}
		}
	}
	for _, f := range all {
		f.withGame = isGame[f.file.Input]
	}
	nameMods(all)
	setVersions(all)
	for _, f := range folders {
		f.file = intake.File{}
	}
	giveDisplacedIDs(all)
	return all
}

// nameMods sets each file's mod. If two downloads have one name, the later gets a number.
func nameMods(all []*inputFile) {
	// A loose file, or one that came with a whole game, is a mod by itself and goes by its own name. So are the files
	// of another folder that has the same name as the game's.
	standsAlone := map[string]bool{"": true}
	for _, f := range all {
		standsAlone[f.file.Origin] = standsAlone[f.file.Origin] || f.withGame
	}
	names, taken := map[download]string{}, map[string]bool{}
	for _, f := range all {
		if !standsAlone[f.file.Origin] && names[f.download()] == "" {
			names[f.download()] = freeName(f.file.Origin, "", taken)
		}
		f.mod = cmp.Or(names[f.download()], f.name)
	}
}

// giveDisplacedIDs gives a unique id to each file that a later one displaces, and marks the repeats.
func giveDisplacedIDs(all []*inputFile) {
	inPlace, taken, given := map[string]bool{}, map[string]bool{}, map[FileStep]bool{}
	for _, f := range slices.Backward(all) {
		if f.file.Path == "" {
			continue
		}
		if inPlace[strings.ToLower(f.name)] {
			from := cmp.Or(f.file.Origin, "earlier")
			if f.isDownload() {
				from = f.mod
			}
			f.id = freeName(from, "/"+f.name, taken)
		}
		inPlace[strings.ToLower(f.name)] = true
		f.isRepeat, given[f.step()] = given[f.step()], true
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

// setVersions gives each file a digest of the sizes and times of all its mod's files.
func setVersions(all []*inputFile) {
	stamps := map[string][]string{}
	for _, f := range all {
		if f.isDownload() {
			stamps[f.mod] = append(stamps[f.mod], f.file.Stamp)
		}
	}
	versions := map[string]string{}
	for mod, files := range stamps {
		versions[mod] = versionOf(files...)
	}
	for _, f := range all {
		f.version = versionOf(f.file.Stamp)
		if f.isDownload() {
			f.version = versions[f.mod]
		}
	}
}

// versionOf keeps the digest short, because it is stored with each step of an arrangement.
func versionOf(stamps ...string) string {
	digest := sha256.Sum256([]byte(strings.Join(stamps, "\n")))
	return fmt.Sprintf("%x", digest[:6])
}

// spareFiles are those that are not in use, and that an arrangement may bring into use. Each has its id as its path.
func (g *Game) spareFiles() (spares []filetree.File) {
	for _, f := range g.inputFiles {
		if !f.isRepeat && (f.isDisplaced() || f.isDefinition && f.name != g.Folder.Definition) {
			spares = append(spares, f.withIDAsPath().File)
		}
	}
	return spares
}

func (f *inputFile) withIDAsPath() intake.File {
	file := f.file
	file.Path = f.id
	return file
}

// markArrangeable must be called after mounting, since only that shows which files are packages, packs or C4 folders.
func (g *Game) markArrangeable() {
	known := map[string]bool{}
	for _, source := range g.Sources() {
		known[source.OnDisk] = true
	}
	for _, problem := range g.Problems {
		known[problem.File] = true
	}
	for _, f := range g.inputFiles {
		f.isArrangeable = !f.isDefinition && !f.isRepeat &&
			(known[f.id] || f.isDisplaced() && g.engine().isSourceName(f.name))
	}
}

func (g *Game) arrangeable() []*inputFile {
	return slices.DeleteFunc(slices.Clone(g.inputFiles), func(f *inputFile) bool { return !f.isArrangeable })
}

var errNoSuchSource = fault.New(fault.ErrUsage, "Choose one of those that are open.",
	"no package, pack or folder has this name")
