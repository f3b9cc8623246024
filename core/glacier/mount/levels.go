package mount

import (
	"strings"

	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
)

// ParseID reads an RRID in hexadecimal or decimal, or hashes a Resource ID as this game and platform do.
func (g *Game) ParseID(typed string) rrid.ID {
	// A mod may make up an ID, such as 1111111111111111, that would otherwise be taken for a decimal number.
	if id, ok := g.Scheme.Parse(typed); ok && g.Holds(id) {
		return id
	}
	if id, ok := g.Scheme.ParseTyped(typed); ok {
		return id
	}
	return g.Scheme.ID(resid.Clean(typed))
}

// Level finds the first partition that lists a level as a root. The level is a
// scene's path, a Resource ID or an RRID. The partition is nil if none lists it.
func (g *Game) Level(typed string) (*Partition, packagedef.Root) {
	id := g.ParseID(typed)
	scene := "[" + strings.ReplaceAll(resid.Lower(resid.Clean(typed)), `\`, "/") + "]"
	for _, p := range g.Partitions {
		for _, root := range p.Roots {
			if strings.HasPrefix(resid.Lower(root.Text), scene) || g.Scheme.ID(root.Text) == id {
				return p, root
			}
		}
	}
	return nil, packagedef.Root{}
}
