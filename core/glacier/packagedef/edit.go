package packagedef

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/resid"
)

// maxLevel is the highest patch level that reads back.
const maxLevel = 1<<31 - 1

// RaisePatchLevels returns decoded text with every patch level below level
// raised to it, and nothing else changed.
func RaisePatchLevels(text string, level int) string {
	return replaceLevels(text, level, func(old int) bool { return old < level })
}

// SetPatchLevels returns decoded text with every patch level set, and nothing
// else changed. A negative level counts as 0.
func SetPatchLevels(text string, level int) string {
	return replaceLevels(text, level, func(old int) bool { return old != level })
}

// replaceLevels also mends levels that are missing or unreadable.
func replaceLevels(text string, level int, replaces func(old int) bool) string {
	dialect := dialectOf(text)
	if dialect == "" {
		return text
	}
	digits := strconv.Itoa(min(max(level, 0), maxLevel))
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		d, _ := parseDirective(line)
		if old, readable := d.patchLevel(); d.dialect() != dialect || readable && !replaces(old) {
			continue
		}
		if value, present := d.value(levelKey); present {
			lines[i] = line[:value.start] + digits + line[value.end():]
		} else {
			lines[i] = line[:d.end] + " " + levelKey + "=" + digits + line[d.end:]
		}
	}
	return strings.Join(lines, "\n")
}

// AddRoot returns decoded text with a root added after the partition's last.
// It gives it a platform tag only if the file's first root has one, as in First
// Light, and refuses a malformed root or one that the partition lists already.
func AddRoot(text, partitionID, root string) (string, error) {
	definition, err := parseText(text)
	if err != nil {
		return "", err
	}
	partition, err := definition.declared(partitionID)
	if err != nil {
		return "", err
	}
	root, err = untagged(resid.Clean(root))
	if err != nil {
		return "", fault.In("", err)
	}
	if strings.ContainsAny(root, "\r\n") {
		return "", fault.New(fault.ErrUsage, "Add one root at a time.", "the root runs over more than one line")
	}
	after := partition.Line
	for _, listed := range partition.Roots {
		if bare, err := untagged(listed.Text); err == nil && resid.Lower(bare) == resid.Lower(root) {
			return "", fault.New(fault.ErrUsage, "There is nothing to add.",
				"%s lists this root already, on line %d", partition.label(), listed.Line)
		}
		after = listed.Line
	}
	return strings.Join(slices.Insert(strings.Split(text, "\n"), after, definition.withRootTag(root)), "\n"), nil
}

// withRootTag gives a well-formed root the platform tag of the file's first root.
func (d *Definition) withRootTag(root string) string {
	id, _ := resid.Parse(root)
	for _, partition := range d.Partitions {
		if len(partition.Roots) > 0 {
			first, _ := resid.Parse(partition.Roots[0].Text)
			return id.WithPlatform(first.Platform).String()
		}
	}
	return root
}

func untagged(root string) (string, error) {
	id, err := resid.Parse(root)
	return id.WithPlatform("").String(), err
}

// AddPartition returns decoded text with a partition added at the end, so that
// no other's number changes. An empty parentID means no parent. In the older
// dialects it is a dlc, whose name is a comment and whose parent is always chunk0.
func AddPartition(text, name, parentID string, level int) (string, error) {
	definition, err := parseText(text)
	if err != nil {
		return "", err
	}
	if level < 0 || level > maxLevel {
		return "",
			fault.New(fault.ErrUsage, "Give a whole number from 0 up, such as 310.", "%d is not a patch level", level)
	}
	name = trimBlanks(name)
	if name == "" || strings.ContainsFunc(name, unicode.IsControl) {
		return "",
			fault.New(fault.ErrUsage, "Give it a short name, such as harbour.", "a partition needs a name on one line")
	}
	declare := definition.dlcLines
	if definition.Dialect == Hitman3 {
		declare = definition.partitionLine
	}
	lines, err := declare(name, parentID, level)
	if err != nil {
		return "", err
	}
	if strings.HasSuffix(text, "\n") {
		return text + lines + "\n", nil
	}
	return text + "\n" + lines, nil
}

func (d *Definition) partitionLine(name, parentID string, level int) (string, error) {
	if strings.ContainsFunc(name, isBlank) || resid.Lower(name) == noParent {
		return "", fault.New(fault.ErrUsage, `Use one word other than "none", such as harbour.`,
			"a partition cannot be called %q", name)
	}
	if existing := d.idOf(name); existing != "" {
		return "", fault.New(fault.ErrUsage, "Choose another name.", "%s is called %q already", existing, name)
	}
	parentName := noParent
	if parentID != "" {
		parent, err := d.declared(parentID)
		if err != nil {
			return "", err
		}
		parentName = parent.Name
		if d.idOf(parentName) != parent.ID {
			return "", fault.New(fault.ErrUsage, "Give it a name of its own first.",
				"%s cannot be a parent, because it has no unique name", parent.ID)
		}
	}
	return d.Dialect.declaration(Partition{Name: name, PatchLevel: level}, parentName), nil
}

func (d *Definition) dlcLines(name, parentID string, level int) (string, error) {
	if parentID != "" && resid.Lower(parentID) != firstChunk {
		return "", fault.New(fault.ErrUsage, "Choose chunk0 as the parent.",
			"a %s definition cannot make %s a parent", d.Dialect, parentID)
	}
	number := 0
	for _, partition := range d.Partitions {
		if partition.Language == "" && strings.HasPrefix(partition.ID, dlcWord) {
			number++
		}
	}
	declaration := d.Dialect.declaration(Partition{ID: dlcWord, PatchLevel: level}, "")
	return fmt.Sprintf("%s --- DLC %02d %s\n%s", d.Dialect.commentMarker(), number, name, declaration), nil
}

// declared returns the partition with this ID, if it has a line of its own.
func (d *Definition) declared(id string) (Partition, error) {
	at := slices.IndexFunc(d.Partitions, func(p Partition) bool { return p.ID == resid.Lower(id) })
	if at < 0 {
		return Partition{},
			fault.New(fault.ErrUsage, "Give the ID of one of its partitions, such as "+d.Partitions[0].ID+".",
				"the definition has no partition %q", id)
	}
	partition := d.Partitions[at]
	if partition.Language != "" {
		return Partition{}, fault.New(fault.ErrUsage, "Choose "+partition.Parent+" instead.",
			"%s is a language partition, which has no lines of its own", partition.ID)
	}
	return partition, nil
}

// idOf returns the ID of the partition that "parent=name" would mean, or "".
func (d *Definition) idOf(name string) string {
	name = resid.Lower(name)
	if name == "" || name == noParent {
		return ""
	}
	for _, partition := range d.Partitions {
		if resid.Lower(partition.Name) == name {
			return partition.ID
		}
	}
	return ""
}
