package deploy

// This file makes the framework's edits to packagedefinition.txt.

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/format/textfile"
	"github.com/packice/packice/core/internal/game"
)

// ModsEntry is a root or a partition that a mod adds to the definition.
type ModsEntry struct {
	Mod *smf.Placed
	smf.DefinitionEntry
}

// definition is the edited text, and the file that it is to be saved as. That is nil if no definition is open.
type definition struct {
	file *textfile.File
	text string
	// missing has the roots that the definition which is open lacks.
	missing []ModsEntry
}

func editDefinition(g *game.Game) (d definition, failures []ModsEntry) {
	if g.Glacier.Definition == nil {
		return d, nil
	}
	file, err := textfile.Open(g.Glacier.Definition.Stored)
	if err != nil {
		return d, nil
	}
	d = definition{file: file, text: packagedef.SetPatchLevels(file.Text(), smf.PatchLevel)}
	for _, mod := range g.Framework {
		for _, section := range mod.Sections() {
			for _, entry := range section.DefinitionEntries() {
				if mod.On && !d.add(ModsEntry{mod, entry}) {
					failures = append(failures, ModsEntry{mod, entry})
				}
			}
		}
	}
	return d, failures
}

// add reports whether it could. The definition that is open may have the entry from an earlier deploy.
func (d *definition) add(entry ModsEntry) bool {
	if entry.Path != "" && strings.Contains(d.text, entry.Path) {
		return true
	}
	declaration := regexp.MustCompile(`(?m)^@partition name=` + regexp.QuoteMeta(entry.Partition) + `(?: .*)?$`)
	switch line := declaration.FindStringIndex(d.text); {
	case entry.Path == "" && line != nil:
		return true
	case entry.Path == "":
		d.text += fmt.Sprintf("\n\n@partition name=%s parent=%s type=%s patchlevel=%d", entry.Partition, entry.Parent,
			entry.PartitionType, smf.PatchLevel)
	case line == nil:
		return false
	default:
		d.text = d.text[:line[1]] + "\n" + entry.Path + d.text[line[1]:]
	}
	d.missing = append(d.missing, entry)
	return true
}

// MissingFromDefinition lists the mods' entries that the game's definition lacks.
func (d *Deployment) MissingFromDefinition() []ModsEntry { return d.definition.missing }

// parsed is nil if there is no definition, or if the mods' entries have left one that cannot be read.
func (d definition) parsed() *packagedef.Definition {
	if d.file == nil {
		return nil
	}
	stored, err := d.file.Save(d.text, d.file.Key)
	if err != nil {
		return nil
	}
	parsed, _ := packagedef.Parse(stored)
	return parsed
}
