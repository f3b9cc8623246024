package builder

// A patch replaces whole resources. So if two projects change one, and neither was built on top of the other, the one
// that loads later undoes the other's work. This file warns of that.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/words"
)

// OtherBuild is the last build of another of the game's projects.
type OtherBuild struct {
	// Project is its project's ID.
	Project string   `json:"project,omitempty"`
	Name    string   `json:"name"`
	Patches []string `json:"patches"`
	// Resources is what [Builder.BuiltResources] gave for it.
	Resources string `json:"resources"`
}

func resourceName(c build.Changed) string { return c.ID.String() + ":" + c.Partition }

// BuiltResources lists what the last build changed, for the page to keep. It is called straight after [Builder.Build].
func (b *Builder) BuiltResources(context.Context, struct{}) (string, error) {
	var names []string
	if b.output != nil && b.modName() == "" {
		for _, c := range b.output.Changed {
			names = append(names, resourceName(c))
		}
	}
	return strings.Join(names, " "), nil
}

func (b *Builder) overlaps(o *build.Output) (warnings []string) {
	if o.Base == nil || b.request.Others == nil {
		return nil
	}
	changed := make(map[string]bool, len(o.Changed))
	for _, c := range o.Changed {
		changed[resourceName(c)] = true
	}
	for _, other := range b.request.Others {
		// One that is in the open game has been built on, and the check says what wins.
		if !slices.ContainsFunc(other.Patches, func(file string) bool { return !o.Base.Has(file) }) ||
			build.HasModOf(o.Base, other.Project) {
			continue
		}
		var shared []string
		for name := range strings.FieldsSeq(other.Resources) {
			if id, _, _ := strings.Cut(name, ":"); changed[name] {
				shared = append(shared, id)
			}
		}
		switch {
		case shared == nil:
		case b.modName() != "":
			warnings = append(warnings, fmt.Sprintf("“%s” was last saved as patches, which change %s too. "+
				"The framework merges only its own mods, so to have both, save that one as a framework mod too.",
				other.Name, words.List(shared)))
		default:
			warnings = append(warnings, fmt.Sprintf("Your build of “%s” changes %s too, and is not in the open game. "+
				"If you install both, one will undo the other there. To have both, put them in one project, "+
				"or install that one and open the game again first.", other.Name, words.List(shared)))
		}
	}
	return warnings
}
