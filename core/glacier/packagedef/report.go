package packagedef

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/internal/base/sorting"
)

const (
	maxFindingsPerCode = 100
	restoreFile        = "Restore it from a backup, or verify the install in the game's launcher."
)

// report collects a definition's findings, and holds their wording.
type report struct {
	findings []finding.Finding
	counts   map[finding.Code]int
}

func (r *report) add(code finding.Code, line int, hint, format string, args ...any) {
	if r.counts == nil {
		r.counts = map[finding.Code]int{}
	}
	r.counts[code]++
	if r.counts[code] > maxFindingsPerCode {
		return
	}
	f := finding.New(code, fmt.Sprintf(format, args...), hint)
	f.Line = line
	r.findings = append(r.findings, f)
}

func (r *report) inLineOrder() []finding.Finding {
	findings := append([]finding.Finding{}, r.findings...)
	sorting.Stable(findings, func(a, b finding.Finding) int { return cmp.Compare(a.Line, b.Line) })
	return findings
}

func checksumMismatch() finding.Finding {
	return finding.New(finding.ChecksumMismatch,
		"The definition's text does not match its checksum, so it may be damaged and the game may refuse it.",
		"If the text looks complete, decrypt it and encrypt it again. If not, verify the install in the game's "+
			"launcher.")
}

func (r *report) unknownLine(number int, line string, dialect Dialect) {
	r.add(finding.LineUnknown, number,
		"Correct it, or start it with "+dialect.commentMarker()+" to make it a comment.",
		`Line %d, "%s", is not a partition, a root or a comment, so it has no known effect.`, number, excerpt(line))
}

func (r *report) otherDialect(number int, line string, dialect Dialect) {
	r.add(finding.LineUnknown, number,
		"Write it like the file's first partition line, or remove it.",
		`Line %d,
			"%s", is written for a different game from the rest of this %s file, so it declares no partition.`, number,
		excerpt(line), dialect)
}

func (r *report) unreadableLevel(partition Partition) {
	r.add(finding.LineUnknown, partition.Line,
		`Give it a whole number, with no spaces around the "=", as in patchlevel=310.`,
		"The patch level of %s cannot be read, so it counts as 0 and no patch loads there.", partition.label())
}

func (r *report) unknownType(partition Partition, kind string) {
	r.add(finding.LineUnknown, partition.Line,
		"Write type=standard or type=addon.",
		`The type of %s, "%s", is unknown, so it counts as standard.`, partition.label(), excerpt(kind))
}

func (r *report) rootAbovePartitions(number int) {
	r.add(finding.LineUnknown, number,
		"Move it below the line of the partition that holds it.",
		"The root on line %d comes before the first partition, so no partition loads it.", number)
}

func (r *report) malformedRoot(number int, line string, mistake *resid.SyntaxError) {
	r.add(finding.RootMalformed, number,
		"Write it like [assembly:/folder/scene.entity].entitytemplate, alone on its line.",
		"The root on line %d is not a Resource ID, so the game cannot find it: at its character %d, %s.",
		number, utf8.RuneCountInString(line[:mistake.Offset])+1, mistake.Cause)
}

func (r *report) rootNotText(number int) {
	r.add(finding.RootMalformed, number,
		"Type that character again, and save the file as UTF-8.",
		"The root on line %d has a character that is not UTF-8 text, so its RRID cannot be worked out.", number)
}

func (r *report) taggedRoot(number int, id resid.ID) {
	r.add(finding.RootPlatformTag, number,
		`Remove "`+id.Platform+`_" from its last extension.`,
		`The root on line %d has the platform tag "%s_". `+
			`Hitman's roots are written without one, so the game may not find it.`, number, id.Platform)
}

func (r *report) duplicateName(partition, first Partition) {
	r.add(finding.PartitionDuplicate, partition.Line,
		"Rename one of them. Removing a line would renumber the partitions after it.",
		`Both %s on line %d and %s are called "%s", so a parent of that name could mean either.`,
		first.ID, first.Line, partition.ID, excerpt(partition.Name))
}

func (r *report) unknownParent(partition Partition, name string) {
	const hint = "Set parent= to the name of another partition, or to none."
	if name == "" {
		r.add(finding.ParentUnknown, partition.Line, hint,
			"No parent is given for %s, so it sees no other partition's resources.", partition.label())
		return
	}
	r.add(finding.ParentUnknown, partition.Line, hint,
		`The parent of %s, "%s", is not declared, so it sees no other partition's resources.`, partition.label(),
		excerpt(name))
}

func (r *report) noFirstChunk(partition Partition) {
	r.add(finding.ParentUnknown, partition.Line,
		"Put the chunk line back above the first dlc line.",
		"The parent of %s, chunk0, is not declared, so it sees none of the base game's resources.", partition.label())
}

func (r *report) parentCycle(cycle []*Partition) {
	names := make([]string, 0, len(cycle)+1)
	for _, partition := range cycle {
		names = append(names, partition.Name)
	}
	r.add(finding.ParentCycle, cycle[0].Line,
		"Set parent= on this line to a partition outside the loop.",
		"The parents of %s form a loop (%s), so they never reach the base game's resources.",
		cycle[0].label(), excerpt(strings.Join(append(names, names[0]), " → ")))
}

func (p Partition) label() string {
	if p.Name == "" {
		return p.ID
	}
	return p.ID + " (" + excerpt(p.Name) + ")"
}

// excerpt makes text from the file short enough, and safe, to print.
func excerpt(text string) string {
	const maxCharacters = 80
	short := fmt.Sprintf("%.*s", maxCharacters, text)
	if len(short) < len(text) {
		short += "…"
	}
	return strings.Map(func(r rune) rune { return max(r, ' ') }, short)
}
