package packagedef

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/resid"
)

const (
	maxPartitions = 10_000
	// maxAncestors keeps each look-up through a partition's parents cheap. Real games have a handful.
	maxAncestors = 64
)

type parser struct {
	report
	dialect    Dialect
	partitions []Partition
	// declared are the partitions that have a line of their own.
	declared []declaration
	// numbered counts the partitions so far by the word that starts their IDs.
	numbered map[string]int
	// translated maps a language to the number of declared partitions that have a child in that language so far.
	translated map[string]int
	// heading is the last heading comment since the previous partition line.
	heading heading
	// tagged has the roots with a platform tag, which are a mistake only in Hitman.
	tagged report
}

type declaration struct {
	index      int // Into partitions.
	parentName string
}

func parseText(text string) (*Definition, error) {
	p := parser{dialect: dialectOf(text), numbered: map[string]int{}, translated: map[string]int{}}
	if p.dialect == "" {
		return nil, noPartitions(text)
	}
	number := 0
	for line := range strings.SplitSeq(text, "\n") {
		number++
		p.readLine(trimBlanks(line), number)
		if len(p.partitions) > maxPartitions {
			return nil, fault.New(fault.ErrUnsupported,
				"Remove the partition lines that were repeated by mistake; a game has a few dozen.",
				"the file declares more than 10,000 partitions")
		}
	}
	p.linkParents()
	if deep := p.tooDeep(); deep != nil {
		return nil, fault.New(fault.ErrUnsupported, "Give it a parent nearer to the first partition.",
			"the partition on line %d has more than %d ancestors", deep.Line, maxAncestors)
	}
	if !p.mostlyTagged() {
		p.findings = append(p.findings, p.tagged.findings...)
	}
	return &Definition{Dialect: p.dialect, Partitions: p.partitions, Findings: p.inLineOrder(), Text: text}, nil
}

// mostlyTagged reports whether most roots have a platform tag. That identifies First Light's file even after it has
// been decrypted, when its key no longer does.
func (p *parser) mostlyTagged() bool {
	const fewestRoots = 8
	roots := 0
	for _, partition := range p.partitions {
		roots += len(partition.Roots)
	}
	return p.dialect == Hitman3 && roots >= fewestRoots && 2*p.tagged.counts[finding.RootPlatformTag] > roots
}

func dialectOf(text string) Dialect {
	for line := range strings.SplitSeq(text, "\n") {
		if d, ok := parseDirective(line); ok && d.dialect() != "" {
			return d.dialect()
		}
	}
	return ""
}

func (p *parser) readLine(line string, number int) {
	if comment, ok := cutComment(line); ok || line == "" {
		if h, ok := parseHeading(comment); ok {
			p.heading = h
		}
		return
	}
	d, isDirective := parseDirective(line)
	switch {
	case d.dialect() == p.dialect:
		p.readPartition(d, number)
	case d.dialect() != "":
		p.otherDialect(number, line, p.dialect)
	case d.word == languageWord:
		p.readLanguage(d, line, number)
	case !isDirective && (line[0] == '[' || strings.Contains(line, ":/")):
		p.readRoot(line, number)
	default:
		p.unknownLine(number, line, p.dialect)
	}
}

func (p *parser) readPartition(d directive, number int) {
	partition := Partition{Line: number}
	word := d.word
	if p.dialect == Hitman3 {
		word = chunkWord
		partition.Name = d.text("name")
	} else if p.heading.word == word {
		partition.Name = p.heading.name
	}
	p.heading = heading{}
	partition.ID = word + strconv.Itoa(p.numbered[word])
	p.numbered[word]++

	var ok bool
	partition.PatchLevel, ok = d.patchLevel()
	if !ok {
		p.unreadableLevel(partition)
	}
	switch kind := d.text("type"); resid.Lower(kind) {
	case "addon":
		partition.Addon = true
	case "standard", "":
	default:
		p.unknownType(partition, kind)
	}
	p.declared = append(p.declared, declaration{len(p.partitions), d.text("parent")})
	p.partitions = append(p.partitions, partition)
}

// readLanguage gives every partition so far a child in that language.
func (p *parser) readLanguage(d directive, line string, number int) {
	if len(d.arguments) == 0 {
		return // Hitman 2016's own file ends so.
	}
	language := resid.Lower(d.arguments[0].text)
	if strings.Trim(language, "abcdefghijklmnopqrstuvwxyz") != "" {
		p.unknownLine(number, line, p.dialect)
		return
	}
	for _, declared := range p.declared[p.translated[language]:] {
		parent := p.partitions[declared.index]
		p.partitions = append(p.partitions, Partition{
			ID:         parent.ID + "lang" + language,
			Parent:     parent.ID,
			PatchLevel: parent.PatchLevel,
			Addon:      parent.Addon,
			Language:   language,
			Line:       number,
		})
	}
	p.translated[language] = len(p.declared)
}

func (p *parser) readRoot(line string, number int) {
	if strings.ContainsRune(line, utf8.RuneError) {
		p.rootNotText(number)
		return
	}
	id, err := resid.Parse(line)
	if mistake, ok := errors.AsType[*resid.SyntaxError](err); ok {
		p.malformedRoot(number, line, mistake)
		return
	}
	if len(p.declared) == 0 {
		p.rootAbovePartitions(number)
		return
	}
	if id.Platform != "" {
		p.tagged.taggedRoot(number, id)
	}
	owner := &p.partitions[p.declared[len(p.declared)-1].index]
	owner.Roots = append(owner.Roots, Root{Text: line, Line: number})
}
