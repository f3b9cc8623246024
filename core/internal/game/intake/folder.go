package intake

import (
	"cmp"
	"fmt"
	"io/fs"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/words"
)

// Folder is one package folder or one Data folder, made of parts. The zero value is empty.
type Folder struct {
	System System
	Parts  []Part
	Files  []File
	// Replaced holds the files whose place a later one took.
	Replaced []File
	// Definition is the path of the definition that is used, or "".
	Definition string
	// Mods and Config are Simple Mod Framework's. Config may be nil.
	Mods     []*smf.Mod
	Config   *smf.Config
	Problems []*fault.Error
	// Notes say what was passed over or replaced, and why.
	Notes []string
}

var systemNames = map[System]string{Glacier: "a Glacier game", C4: "a C4 Data folder"}

// Lay merges parts into one folder, in which a later part's files replace an earlier one's. The first part decides
// whether it is Glacier or C4, and parts of the other system are refused.
func Lay(parts []Part) (f Folder, refused []*fault.Error) {
	places := map[string]int{}
	for _, part := range parts {
		f.System = cmp.Or(f.System, part.System)
		if part.System != f.System && !part.IsUnopened() {
			refusal := fault.New(fault.ErrUsage, "Close what is open first.", "it belongs to %s, and %s is open",
				systemNames[part.System], systemNames[f.System])
			refused = append(refused, fault.In(part.Name, refusal))
			continue
		}
		f.Parts = append(f.Parts, part)
		f.Problems = append(f.Problems, part.Problems...)
		f.Notes = append(f.Notes, part.Notes...)
		f.Mods = append(f.Mods, part.Mods...)
		f.Config = cmp.Or(part.Config, f.Config)
		f.layFiles(part, places)
		if part.Definition != "" && f.Definition != "" && !strings.EqualFold(f.Definition, part.Definition) {
			f.Notes = append(f.Notes,
				fmt.Sprintf("%s is used as the definition in place of %s.", part.Definition, f.Definition))
		}
		f.Definition = cmp.Or(part.Definition, f.Definition)
	}
	return f, refused
}

// layFiles lets a file replace one whose name differs only in case, as on Windows. places has each path in lower case.
func (f *Folder) layFiles(part Part, places map[string]int) {
	var pairs [][2]string
	replaced := map[[2]string][]string{}
	for _, file := range part.Files {
		key := strings.ToLower(file.Path)
		at, taken := places[key]
		if !taken {
			places[key] = len(f.Files)
			f.Files = append(f.Files, file)
			continue
		}
		earlier := f.Files[at]
		f.Replaced = append(f.Replaced, earlier)
		f.Files[at] = file
		origins := [2]string{earlier.Origin, file.Origin}
		if replaced[origins] == nil {
			pairs = append(pairs, origins)
		}
		replaced[origins] = append(replaced[origins], file.Path)
	}
	for _, origins := range pairs {
		f.Notes = append(f.Notes, replacementNote(replaced[origins], origins[0], origins[1]))
	}
}

func replacementNote(paths []string, earlier, later string) string {
	twice, both := "%s was given twice; the later one is used.", "%s is in both %s and %s; the later one is used."
	if len(paths) > 1 {
		twice, both = "%s were given twice; the later ones are used.",
			"%s are in both %s and %s; the later ones are used."
	}
	if earlier == "" || later == "" || earlier == later {
		return fmt.Sprintf(twice, words.List(paths))
	}
	return fmt.Sprintf(both, words.List(paths), earlier, later)
}

// Unmounted lists the folders of packages that were opened and are not mounted.
func (f Folder) Unmounted() []Unmounted {
	var all []Unmounted
	for _, part := range f.Parts {
		all = append(all, part.Unmounted...)
		for _, choice := range part.Choices {
			all = append(all, choice.unmounted()...)
		}
	}
	return all
}

// Tree is the folder as a file system.
func (f Folder) Tree() fs.FS {
	files := make([]filetree.File, len(f.Files))
	for i, file := range f.Files {
		files[i] = file.File
	}
	return filetree.New(files...)
}
