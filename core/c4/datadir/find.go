package datadir

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/c4/internal/resource"
)

// Find returns the paths (Name.Type) that a typed name can mean, spelled like
// their winning copies. It ignores ASCII case and accepts backslashes. A whole
// path means only itself, so Wood.tex does not also find Wood.tex.bak.
func (d *Dir) Find(name string) []string {
	if paths := d.find(resource.Key(name)); paths != nil {
		return paths
	}
	return d.find(resource.Key(strings.ReplaceAll(name, `\`, "/")))
}

func (d *Dir) find(key string) (paths []string) {
	if copies := d.copiesOf(key); len(copies) > 0 {
		return []string{copies[0].Path()}
	}
	prefix := key + "."
	for _, c := range d.copiesFrom(prefix) {
		if !strings.HasPrefix(c.key, prefix) {
			break
		}
		if c.Wins && len(c.Name) == len(key) {
			paths = append(paths, c.Path())
		}
	}
	return paths
}

// copiesOf returns one resource's copies, the winner first.
func (d *Dir) copiesOf(key string) []Copy {
	copies := d.copiesFrom(key)
	if end := slices.IndexFunc(copies, func(c Copy) bool { return c.key != key }); end >= 0 {
		return copies[:end]
	}
	return copies
}

// copiesFrom returns the copies whose keys do not sort before key.
func (d *Dir) copiesFrom(key string) []Copy {
	first, _ := slices.BinarySearchFunc(d.Copies, key, func(c Copy, key string) int {
		return strings.Compare(c.key, key)
	})
	return d.Copies[first:]
}
