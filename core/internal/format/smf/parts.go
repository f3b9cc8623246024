package smf

import (
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
)

// Parts are the sections and the folders that are in use, each once. A part stays the same whichever options are on.
func (p *Placed) Parts() (parts []*Content) {
	met := map[*Content]bool{}
	for i, section := range p.contents {
		if i > 0 && !p.Active[i-1] {
			continue
		}
		for _, content := range append([]*Content{section}, section.folders...) {
			if !met[content] {
				met[content] = true
				parts = append(parts, content)
			}
		}
	}
	return parts
}

// Dependency is one of the game's resources that a mod needs in a chunk, with all that it refers to.
type Dependency struct {
	ID    rrid.ID
	Chunk int
	// FromChunk1 is true if what chunk1 holds is to be copied too.
	FromChunk1 bool
}

// Ported reads the section's dependencies, and leaves out entries of any other shape.
func (s Section) Ported() (all []Dependency) {
	for _, entry := range s.Dependencies {
		name, _ := entry.(string)
		var d Dependency
		if object, isObject := entry.(map[string]any); isObject {
			name, _ = object["runtimeID"].(string)
			chunk, _ := object["toChunk"].(float64)
			d.Chunk = max(0, int(chunk))
			d.FromChunk1, _ = object["portFromChunk1"].(bool)
		}
		if name != "" {
			d.ID, _ = codec.IDOrPath(name)
			all = append(all, d)
		}
	}
	return all
}

// DefinitionEntry adds a root to a partition if it has a Path, and otherwise adds a partition.
type DefinitionEntry struct{ Partition, Path, Parent, PartitionType string }

// DefinitionEntries reads the section's packagedefinition.
func (s Section) DefinitionEntries() (all []DefinitionEntry) {
	for _, entry := range s.PackageDefinition {
		object, _ := entry.(map[string]any)
		member := func(key string) string {
			value, _ := object[key].(string)
			return value
		}
		switch {
		case member("type") == "entity" && member("path") != "":
			all = append(all, DefinitionEntry{Partition: member("partition"), Path: member("path")})
		case member("type") == "partition":
			all = append(all, DefinitionEntry{
				Partition: member("name"), Parent: member("parent"), PartitionType: member("partitionType"),
			})
		}
	}
	return all
}

// TopEdits are those that a loaded mod makes whatever its options are.
func (m *Mod) TopEdits() (edits []Edit) {
	for _, part := range (&Placed{Mod: m, Active: make([]bool, len(m.Options))}).Parts() {
		edits = append(edits, part.Edits...)
	}
	return edits
}

// OptionEdits yields the edits of each option of a loaded mod, whether or not it is on.
func (m *Mod) OptionEdits(yield func(Option, Edit) bool) {
	for i, section := range m.contents[1:] {
		for _, part := range append([]*Content{section}, section.folders...) {
			for _, e := range part.Edits {
				if !yield(m.Options[i], e) {
					return
				}
			}
		}
	}
}
