package retell

// This file describes framework mods, with a line for each place that they write to.

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
)

// mostLines keeps one mod's description within what the playground takes.
const mostLines = 400

// modsNamed lists the mods whose files a finding names. If the finding is not about resources, it adds the mods that
// those require, exclude or load beside.
func modsNamed(g *game.Game, f finding.Finding) (mods []*smf.Placed) {
	for _, p := range g.Framework {
		isItsFile := func(file string) bool { return strings.HasPrefix(file+"/", p.Folder+"/") }
		if slices.ContainsFunc(f.Files, isItsFile) {
			mods = append(mods, p)
		}
	}
	if len(f.IDs) > 0 {
		return mods
	}
	var tied []*smf.Placed
	for _, p := range g.Framework {
		if slices.ContainsFunc(mods, func(mod *smf.Placed) bool {
			return mod.Mod == p.Mod || strings.Contains(strings.Join(relationLines(mod), " ")+" ", " "+p.ID+" ")
		}) {
			tied = append(tied, p)
		}
	}
	return tied
}

func modsTouching(g *game.Game, name string) (mods []*smf.Placed) {
	id := g.Glacier.ParseID(name)
	for _, p := range g.Framework {
		if p.On && slices.ContainsFunc(p.Edits, func(e smf.Edit) bool { return e.ID == id && e.Of == 0 }) {
			mods = append(mods, p)
		}
	}
	return mods
}

// ofMods describes what some mods do to some resources. With none named, it has one change of each mod.
func ofMods(g *game.Game, mods []*smf.Placed, ids []rrid.ID) (lines []string) {
	for _, p := range mods {
		lines = append(lines, "mod "+oneWord(p.ID)+" "+oneWord(p.Version), "  name "+oneLine(p.Name))
		if !p.On {
			lines = append(lines, "  off")
		}
		lines = append(lines, relationLines(p)...)
		var changes []string
		for _, e := range p.Edits {
			if e.Of == 0 && (slices.Contains(ids, e.ID) || ids == nil && changes == nil) {
				changes = append(changes, describeEdit(g, e)...)
			}
		}
		lines = append(lines, mostContested(changes, mods, p)...)
	}
	return lines
}

// mostContested cuts a long list of changes to those whose entity or item another of the mods also writes to.
func mostContested(changes []string, mods []*smf.Placed, own *smf.Placed) []string {
	if len(changes) <= mostLines {
		return changes
	}
	isShared := map[string]bool{}
	for _, p := range mods {
		for _, e := range p.Edits {
			for i := 0; p.Mod != own.Mod && i < len(e.Inside); i++ {
				for _, w := range e.Writes(i, e.Inside[i]) {
					holder, _, _ := strings.Cut(w.Key, "/")
					isShared[holder] = true
				}
			}
		}
	}
	if len(mods) > 1 {
		changes = slices.DeleteFunc(changes, func(line string) bool { return !isShared[holderIn(line)] })
	}
	return changes[:min(len(changes), mostLines)]
}

// holderIn is the entity or the item that a line changes.
func holderIn(line string) string {
	subject, _, _ := strings.Cut(line, " = ")
	holder, _, _ := strings.Cut(subject[strings.LastIndexByte(subject, ' ')+1:], "/")
	return holder
}

var relations = []string{"  requires ", "  incompatible ", "  before ", "  after "}

func relationLines(p *smf.Placed) (lines []string) {
	for i, list := range [][]any{p.Requirements, p.Incompatibilities, p.LoadBefore, p.LoadAfter} {
		for _, mention := range smf.Mentions(list) {
			lines = append(lines, strings.TrimRight(relations[i]+oneWord(mention.ID)+" "+oneLine(mention.Range), " "))
		}
	}
	if len(p.Scripts) > 0 {
		lines = append(lines, "  script")
	}
	return lines
}

func isRelationLine(line string) bool {
	return slices.ContainsFunc(relations, func(word string) bool { return strings.HasPrefix(line, word) })
}

func describeEdit(g *game.Game, e smf.Edit) (lines []string) {
	resource := g.NameInStory(e.ID)
	if e.Whole != nil {
		return []string{"  replaces " + resource}
	}
	for i, operation := range e.Inside {
		for _, w := range e.Writes(i, operation) {
			if line := describeWrite(e, resource, w); line != "" {
				lines = append(lines, "  "+line)
			}
		}
	}
	return lines
}

// describeWrite is "" for a change that the playground has no words for.
func describeWrite(e smf.Edit, resource string, w codec.Write) string {
	key := oneWord(w.Key)
	isEntity := isOnEntity(e, w)
	switch {
	case isEntity && len(w.Place) == 2 && w.Value == nil:
		return "removes " + resource + " " + key
	case isEntity && len(w.Place) == 2:
		return "creates " + resource + " " + key
	case isEntity && strings.Contains(key, "/"):
		return "sets " + resource + " " + key + " = " + shortValue(w.Value, false)
	case e.ID == smf.Unlockables && w.IsItem():
		return "appends " + key + " = " + shortValue(w.Value, false)
	case e.ID == smf.Unlockables:
		return "unlockable " + key + " = " + shortValue(w.Value, true)
	case e.ID == smf.Repository:
		return "repository " + key + " = " + shortValue(w.Value, true)
	case e.Keys != nil && strings.HasPrefix(key, "english/"):
		return "says " + strings.TrimPrefix(key, "english/") + " = " + oneLine(w.Value.Text())
	}
	return ""
}

// isOnEntity reports whether a write is to an entity or to something inside one. The first two parts of its place then
// name that entity.
func isOnEntity(e smf.Edit, w codec.Write) bool {
	return e.Type == "TEMP" && len(w.Place) >= 2 && w.Place[0] == "entities"
}

// shortValue returns a value's text. It replaces a long or nested one by a digest, so that two values still differ if
// the real ones do.
func shortValue(value *jsontree.Value, keepsLists bool) string {
	const longest = 80
	text := value.String()
	isList := value.Kind() == jsontree.List
	isPlain := value != nil && value.Kind() != jsontree.Object && (keepsLists || !isList)
	if isPlain && len(text) <= longest {
		return text
	}
	digest := sha256.Sum256([]byte(text))
	text = fmt.Sprintf(`"a long value, %x"`, digest[:3])
	if isList && keepsLists {
		return "[" + text + "]"
	}
	return text
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func oneWord(text string) string { return strings.Join(strings.Fields(text), "_") }
