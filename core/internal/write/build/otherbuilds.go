package build

// A patch replaces whole resources. So if two projects change one, and neither was built on top of the other, the one
// that loads later undoes the other's work. This file warns of that.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/words"
)

// OtherBuild is the last build of another of the game's projects.
type OtherBuild struct {
	// Project is its project's ID.
	Project string   `json:"project,omitempty"`
	Name    string   `json:"name"`
	Patches []string `json:"patches"`
	// Resources is what [Output.ResourceList] gave for it.
	Resources string `json:"resources"`
}

func resourceName(c Changed) string { return c.ID.String() + ":" + c.Partition }

// ResourceList names what a build of patches changes, for a later [OtherBuild]. It is empty for a framework mod.
func (o *Output) ResourceList() string {
	if o.modIDs != nil {
		return ""
	}
	names := make([]string, len(o.Changed))
	for i, c := range o.Changed {
		names[i] = resourceName(c)
	}
	return strings.Join(names, " ")
}

// Overlaps warns of each other build that changes some of the same resources.
func (o *Output) Overlaps(others []OtherBuild) (warnings []string) {
	if o.Base == nil || others == nil {
		return nil
	}
	changed := make(map[string]bool, len(o.Changed))
	for _, c := range o.Changed {
		changed[resourceName(c)] = true
	}
	for _, other := range others {
		// One that is in the open game has been built on, and the check says what wins.
		if !slices.ContainsFunc(other.Patches, func(file string) bool { return !o.Base.Has(file) }) ||
			HasModOf(o.Base, other.Project) {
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
		case o.modIDs != nil:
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
