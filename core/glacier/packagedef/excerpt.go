package packagedef

import (
	"cmp"
	"fmt"
	"strings"
)

// Excerpt writes a definition with no roots and only the partitions with these
// IDs and their ancestors. A partition's number is its position, so the others
// that come before them remain, as nameless stand-ins.
func (d *Definition) Excerpt(ids ...string) string {
	byID := map[string]Partition{}
	kept := map[string]bool{}
	for _, p := range d.Partitions {
		byID[p.ID] = p
	}
	for _, id := range ids {
		for ; byID[id].ID != ""; id = byID[id].Parent {
			kept[id] = true
		}
	}
	last := 0
	for i, p := range d.Partitions {
		if kept[p.ID] {
			last = i
		}
	}
	var lines []string
	for _, p := range d.Partitions[:last+1] {
		switch {
		case p.Language != "":
			if line := "#langdlc " + p.Language; kept[p.ID] && (len(lines) == 0 || lines[len(lines)-1] != line) {
				lines = append(lines, line)
			}
		case kept[p.ID]:
			lines = append(lines, d.Dialect.declaration(p, byID[p.Parent].Name))
		default:
			lines = append(lines,
				d.Dialect.declaration(Partition{ID: p.ID, Name: "other" + strings.TrimPrefix(p.ID, "chunk")}, ""))
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

func (d Dialect) declaration(p Partition, parentName string) string {
	kind := strings.TrimRight(p.ID, "0123456789")
	switch d {
	case Hitman2016:
		return fmt.Sprintf("#%s patchlevel=%d", kind, p.PatchLevel)
	case Hitman2:
		return fmt.Sprintf("@%s patchlevel=%d", kind, p.PatchLevel)
	case Hitman3:
	}
	kind = "standard"
	if p.Addon {
		kind = "addon"
	}
	return fmt.Sprintf("@partition name=%s parent=%s type=%s patchlevel=%d", p.Name, cmp.Or(parentName, noParent), kind,
		p.PatchLevel)
}
