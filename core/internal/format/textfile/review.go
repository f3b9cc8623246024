package textfile

import (
	"fmt"
	"regexp"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/envelope"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/words"
)

// sectionHeading is a line such as [application]. thumbs.dat is an INI file, whose settings all lie under one.
var sectionHeading = regexp.MustCompile(`(?m)^[ \t]*\[[\w .-]+\][ \t]*$`)

// Vet refuses a text that the game could not use in the file's place: a definition must stay one, and any other
// file must be settings. Otherwise it returns a sentence for each reason to think twice before using the text.
func (f *File) Vet(text string, key envelope.Key) (cautions []string, err error) {
	original, notDefinition := packagedef.Parse([]byte(f.Text()))
	switch {
	case notDefinition == nil:
		cautions, err = vetDefinition(original, text)
	case sectionHeading.MatchString(text):
	case sectionHeading.MatchString(f.Text()):
		err = fault.New(fault.ErrFormat, undoIt,
			"the text is not a thumbs.dat, as it has no section such as [application]")
	default:
		err = fault.New(fault.ErrFormat, "Start from the game's packagedefinition.txt or thumbs.dat.",
			"the text is neither a definition nor a thumbs.dat: it has no partition and no section like [application]")
	}
	if err != nil {
		return nil, err
	}
	if key != f.Key && key != envelope.Plain && f.Key != envelope.Plain {
		cautions = append(cautions,
			fmt.Sprintf("It is encrypted with the %s key, but the game that it came from uses the %s key.", key, f.Key))
	}
	return cautions, nil
}

const undoIt = "The game cannot use it, so undo the edit or open the file again."

func vetDefinition(original *packagedef.Definition, text string) (cautions []string, err error) {
	edited, err := packagedef.Parse([]byte(text))
	if err != nil {
		return nil, fault.New(fault.ErrFormat, undoIt, "the text is not a definition (%s)", fault.In("", err).Cause)
	}
	// A warning that the original has too is not the edit's doing.
	before := map[finding.Code]int{}
	for _, f := range original.Findings {
		before[f.Code]++
	}
	var mistakes []finding.Finding
	for _, f := range edited.Findings {
		before[f.Code]--
		if f.Severity == finding.Error || before[f.Code] < 0 {
			mistakes = append(mistakes, f)
		}
	}
	if len(mistakes) > 0 {
		cautions = append(cautions, fmt.Sprintf("It has %s, which may keep the game from starting. Line %d: %s",
			words.Count(len(mistakes), "mistake"), mistakes[0].Line, mistakes[0].Message))
	}
	for i, old := range original.Partitions[:min(len(original.Partitions), len(edited.Partitions))] {
		if now := edited.Partitions[i]; now.ID == old.ID && now.PatchLevel < old.PatchLevel {
			cautions = append(cautions,
				fmt.Sprintf("It lowers the patch level of %s from %d to %d, so no higher patch would load there, "+
					"not even the game's own.", old.ID, old.PatchLevel, now.PatchLevel))
			break
		}
	}
	if lost := len(original.Partitions) - len(edited.Partitions); lost > 0 {
		cautions = append(cautions, fmt.Sprintf(
			"It has %s fewer than the original, so some of the game's packages would not load.",
			words.Count(lost, "partition")))
	}
	return cautions, nil
}
