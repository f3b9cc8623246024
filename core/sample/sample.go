// Package sample turns a made-up game, described in plain text, into real files.
//
// Share links hold this text, so what it means must never change. Blank lines
// are skipped, and a line that begins with # or // is a comment.
//
// # Glacier
//
// Indentation is for looks only, and keywords are in any case.
//
//	game first-light
//	chunk0.rpkg
//	  adds [assembly:/props/crate.prim].prim
//	    type PRIM
//	    text a red crate
//	    size 48000
//	    needs [assembly:/props/wood.mi].mi
//	    wants [assembly:/fx/dust.mi].mi
//	chunk0patch3.rpkg
//	  deletes [assembly:/props/old.prim].prim
//	  header chunk1patch2
//	  damaged cut
//
// The game line is optional and may name a platform; the default is "game hitman
// pc". A resource is a Resource ID or an RRID. Its type follows from its extension
// unless given. Each text line is one line of its content, which otherwise differs
// for each package, and size pads the content. needs is a normal reference and
// wants a weak one. header writes the version 2 header of another name. damaged is
// followed by cut or table-size; "damaged checksum", on any line, encrypts the
// definition with a wrong checksum.
//
// "says KEY = English | French | German" adds a string to a LOCR, DLGE or RTLV, and
// "entity Hall/Door m_bLocked = true" an entity to a TEMP and its TBLU. After a line
// "lifelike", other resources get their types' real formats too.
//
// A line such as "mod Author.Chair 1.4.0" starts a Simple Mod Framework mod. Mods load in
// the order written, and "deployed" applies those above it and puts the result in the
// game's patch 300. The game is given whatever its mods patch, unless a "lacks" line names
// it. The manual's page on the playground lists what a mod can hold.
//
// # C4
//
// An unindented line is a top-level folder, a pack or a loose file. Indented
// lines are the files inside.
//
//	Demo/
//	  Forest/Wood.tex = pale oak
//	Demo.pak
//	  Forest/Wood.tex
//	readme.txt
package sample

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/sorting"
)

// The values of [Game.System].
const (
	Glacier = "glacier"
	C4      = "c4"
)

// Limits, which keep a share link from stalling the page that opens it.
const (
	maxText      = 256 << 10
	maxResources = 5000
	maxSources   = 500
	maxSize      = 1 << 20
	maxGenerated = 16 << 20
	maxMistakes  = 100
)

// Game is a made-up game.
type Game struct {
	// System is [Glacier] or [C4].
	System string `json:"system"`
	// Definition is written to packagedefinition.txt as given, unless it is empty. C4 has none.
	Definition string `json:"definition"`
	Contents   string `json:"contents"`
}

// Mistake is a line of [Game.Contents] that was left out, and how to fix it.
type Mistake struct {
	// Line counts from 1.
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// Built is a game's files.
type Built struct {
	// Folder is "Runtime", "Data" or, with framework mods, "Game".
	Folder string
	// Files have paths inside Folder.
	Files []filetree.File
	// Names holds every path that was typed, as it was hashed.
	Names map[rrid.ID]string
	// Mistakes is in line order, and never nil.
	Mistakes []Mistake
}

// Build writes the game's files in memory, leaving out the lines with mistakes.
// The same game always gives the same bytes.
func (g Game) Build() Built {
	b := Built{Folder: "Runtime", Names: map[rrid.ID]string{}, Mistakes: []Mistake{}}
	if g.System == C4 {
		b.Folder = "Data"
	}
	switch {
	case len(g.Definition)+len(g.Contents) > maxText:
		b.refuse(1, "The text is longer than %d KiB. Shorten it.", maxText>>10)
	case g.System == Glacier:
		contents := &generator{built: &b, game: parseGlacier(&b, g.Contents)}
		imagined := b.writeGlacier(g.Definition, contents)
		b.writeMods(contents, imagined)
	case g.System == C4:
		b.writeC4(parseC4(&b, g.Contents))
	default:
		b.refuse(1, "There is no system %q. Choose glacier or c4.", g.System)
	}
	sorting.Stable(b.Mistakes, func(x, y Mistake) int { return cmp.Compare(x.Line, y.Line) })
	return b
}

func (b *Built) refuse(line int, format string, args ...any) {
	if len(b.Mistakes) < maxMistakes {
		b.Mistakes = append(b.Mistakes, Mistake{line, fmt.Sprintf(format, args...)})
	}
}

// refuseWrite reports a writer's error, which carries its own fix.
func (b *Built) refuseWrite(line int, err error) {
	b.refuse(line, "This cannot be written: %s.", strings.TrimSuffix(err.Error(), "."))
}

func (b *Built) add(path string, data []byte) {
	b.Files = append(b.Files, filetree.Bytes(path, data))
}
