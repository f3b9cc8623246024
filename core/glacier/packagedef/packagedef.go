// Package packagedef reads and edits packagedefinition.txt, which declares a
// Glacier game's partitions: their parents, their patch levels, and the roots
// that are loaded from each.
package packagedef

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/envelope"
	"github.com/packice/packice/core/internal/base/savedtext"
)

// FileName is the definition's name. It lies beside the packages.
const FileName = "packagedefinition.txt"

// Dialect is a game's way of writing a partition line.
type Dialect string

// The dialects.
const (
	// Hitman2016 writes "#chunk" and "#dlc".
	Hitman2016 Dialect = "hitman-2016"
	// Hitman2 writes "@chunk" and "@dlc".
	Hitman2 Dialect = "hitman-2"
	// Hitman3 writes "@partition", as does 007 First Light.
	Hitman3 Dialect = "hitman-3"
)

func (d Dialect) commentMarker() string {
	if d == Hitman2016 {
		return "##"
	}
	return "//"
}

// Root is a Resource ID that a partition lists.
type Root struct {
	// Text is as written, less the spaces round it.
	Text string
	Line int
}

// Partition is a base package and its patches, as declared.
type Partition struct {
	// ID starts its packages' names: "chunk0", "dlc3", "chunk0langjp".
	ID string
	// Name may be empty. The older dialects give it only in a comment.
	Name string
	// Parent is a partition's ID. It is empty at the top of the tree, and where
	// the declared parent is unknown or leads back to this partition.
	Parent string
	// PatchLevel is the highest patch number that loads.
	PatchLevel int
	Addon      bool
	// Language is set in the children that a "#langdlc" line makes.
	Language string
	// Roots keep their order and repeats. Malformed ones are left out.
	Roots []Root
	// Line counts from 1.
	Line int
}

// Definition is a parsed file.
type Definition struct {
	// Dialect is that of the first partition line.
	Dialect Dialect
	Key     envelope.Key
	// Partitions are in the file's order, and their parents form no cycle.
	Partitions []Partition
	// Findings are in line order, at most 100 of a code, and name no file.
	Findings []finding.Finding
	// Stored is the bytes that were parsed.
	Stored []byte
	// Text is decrypted and decoded, with "\n" endings. Bytes that are not valid text appear as U+FFFD.
	Text string
}

const chooseDefinition = "Choose the " + FileName +
	" that is next to the game's .rpkg files, usually in its Runtime folder."

// Parse reads a definition, encrypted or not, however an editor saved it.
// Mistakes in it become findings. It fails if the file is empty, binary or cut
// short, or declares no partition or more than 10,000.
func Parse(data []byte) (*Definition, error) {
	contents, err := envelope.Open(data)
	if err != nil {
		return nil, err
	}
	if !savedtext.IsText(contents.Text) {
		if !contents.ChecksumOK {
			return nil, fault.New(fault.ErrDamaged, restoreFile, "the file does not decrypt to text")
		}
		return nil, fault.New(fault.ErrFormat, chooseDefinition+" If you edited it, save it as UTF-8.",
			"the file is neither text nor encrypted with a known key")
	}
	definition, err := parseText(savedtext.Parse(contents.Text).Text())
	if err != nil {
		return nil, err
	}
	definition.Key = contents.Key
	definition.Stored = data
	if contents.Key == envelope.FirstLight {
		definition.Findings = slices.DeleteFunc(definition.Findings, func(f finding.Finding) bool {
			return f.Code == finding.RootPlatformTag
		})
	}
	if !contents.ChecksumOK {
		definition.Findings = append([]finding.Finding{checksumMismatch()}, definition.Findings...)
	}
	return definition, nil
}

// noPartitions explains a text that has no partition line.
func noPartitions(text string) error {
	switch {
	case trimBlanks(text) == "":
		return fault.New(fault.ErrFormat, restoreFile, "the file is empty")
	case looksLikeThumbs(text):
		return fault.New(fault.ErrFormat, chooseDefinition,
			"this looks like thumbs.dat, which holds the game's settings and no partitions")
	}
	return fault.New(fault.ErrFormat, chooseDefinition,
		"the file declares no partition: no line starts with @partition, @chunk or #chunk")
}

func looksLikeThumbs(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, "[application]") || strings.Contains(text, "consolecmd ") ||
		strings.Contains(text, "scene_file=")
}
