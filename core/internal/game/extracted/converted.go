package extracted

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/sidefile"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
)

// RefuseConverted returns an error for a file that is named after a resource but is in another format, such as the
// PNG that a texture was saved as. Building it as it is would put into the game what the game cannot read.
// g may be nil.
func RefuseConverted(g *game.Game, file File) error {
	name := path.Base(file.Path)
	stem, ending, _ := strings.Cut(name, ".")
	id, named := rrid.Parse(stem)
	extension := strings.TrimPrefix(path.Ext(name), ".")
	if !named || extension == "" || file.HasSideFile || sidefile.Suffix(name) != "" {
		return nil
	}
	isType := func(kind string) bool { return strings.EqualFold(kind, extension) }
	isOtherFormat := intake.IsOtherFormat(name)
	const fix = "Open the game that has this resource, and build patches. Or convert it with a modding tool, " +
		"and name it %s."
	switch types := typesOf(g, id); {
	case ending == extension && slices.ContainsFunc(types, isType):
		return nil
	case ending != extension && !isOtherFormat && !isType("json") && !isType("wem"):
		// A name such as <ID>.TEMP.bak is left out with a warning when the folder is read.
		return nil
	case types != nil:
		return fault.New(fault.ErrUnsupported, fmt.Sprintf(fix, id.String()+"."+types[0]),
			"it is a .%s file, and the game needs a %s", ending, types[0])
	case isOtherFormat || ending != extension:
		return fault.New(fault.ErrUnsupported, fmt.Sprintf(fix, "by its RRID and type"),
			"it is a .%s file, which is not how the game stores a resource", ending)
	case extension == "json":
		// Many types are saved as .json, and only the game can tell which this was.
		return fault.New(fault.ErrUnsupported, "If the resource's type really is JSON, end its name in .JSON, "+
			"or open the game first.", "it looks like a resource that was converted to JSON")
	}
	return nil
}

// typesOf lists the type of each of the game's copies of a resource.
func typesOf(g *game.Game, id rrid.ID) (types []string) {
	if g.IfGlacier() == nil {
		return nil
	}
	for c := range g.Glacier.Copies(id) {
		p, i := g.Glacier.Locate(c)
		types = append(types, p.Type(i).String())
	}
	return types
}
