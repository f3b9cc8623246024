package mods

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/words"
)

// effect is what a later change does to an earlier one.
type effect int

const (
	spares effect = iota
	sets
	dropsItems
	removes
	// misses is a change to something that is gone.
	misses
)

func effectOf(earlier, later smf.Change) effect {
	shared := min(len(earlier.Place), len(later.Place))
	inside := len(later.Place) > shared
	same := len(earlier.Place) == len(later.Place)
	switch {
	case !slices.Equal(earlier.Place[:shared], later.Place[:shared]):
		return spares
	case earlier.Action == smf.Remove && later.Action == smf.Remove:
		return spares
	case earlier.Action == smf.Remove && (inside || same && later.Action != smf.Add):
		return misses
	case inside || later.Action == smf.Append:
		return spares
	case later.Action == smf.Remove:
		return removes
	case same && earlier.Action == smf.Append && !listHas(later.Value, earlier.Value):
		return dropsItems
	case same && earlier.Action != smf.Remove &&
		(earlier.Action == smf.Append || reflect.DeepEqual(earlier.Value, later.Value)):
		return spares
	}
	return sets
}

func listHas(list, item any) bool {
	items, _ := list.([]any)
	return slices.ContainsFunc(items, func(other any) bool { return reflect.DeepEqual(other, item) })
}

// clash is two changes of which one undoes the other.
type clash struct {
	earlier, later change
	effect         effect
}

func clashesBetween(x, y *touch) (clashes []clash) {
	earlier, later := x.byPlace(), y.byPlace()
	compare := func(a, b []change) {
		for _, first := range a {
			for _, second := range b {
				if e := effectOf(first.Change, second.Change); e != spares {
					clashes = append(clashes, clash{first, second, e})
				}
			}
		}
	}
	for place, changes := range later {
		compare(earlier[place], changes)
		if place != everywhere {
			compare(earlier[everywhere], changes)
		}
	}
	for place, changes := range earlier {
		if place != everywhere {
			compare(changes, later[everywhere])
		}
	}
	// What stops a deploy comes first.
	sorting.Stable(clashes, func(a, b clash) int {
		return cmp.Or(cmp.Compare(b.effect, a.effect), cmp.Compare(a.key(), b.key()),
			cmp.Compare(a.earlier.file, b.earlier.file), cmp.Compare(a.later.file, b.later.file))
	})
	return clashes
}

// key is that of the narrower of the two.
func (c clash) key() string {
	if len(c.earlier.Place) > len(c.later.Place) {
		return c.earlier.Key
	}
	return c.later.Key
}

func (o *Overlap) compareFields(x, y side) {
	if y.has(smf.Delta) {
		o.failDelta(x, y)
		return
	}
	clashes := clashesBetween(x.touch, y.touch)
	if clashes == nil {
		return
	}
	for _, c := range clashes {
		o.Keys = append(o.Keys, c.key())
	}
	slices.Sort(o.Keys)
	o.Keys = slices.Compact(o.Keys)
	c := clashes[0]
	o.FirstFile = c.earlier.file
	o.SecondFile = c.later.file
	o.describe(c, x, y)
	if len(o.Keys) > 1 {
		o.Message += " They clash in " + words.Count(len(o.Keys)-1, "more field") + " of it."
	}
}

func (o *Overlap) describe(c clash, x, y side) {
	first, second := x.mod.Name, y.mod.Name
	switch {
	case c.effect == misses && o.Type == "TEMP":
		o.lose(Clash, y, "%s changes %s, but %s has removed %s. That stops the deploy.", second, c.later.Label, first,
			c.earlier.Label)
	case c.effect == misses:
		o.lose(Clash, y, "%s changes %s, but %s has removed %s.", second, c.later.Label, first, c.earlier.Label)
	case c.effect == removes:
		o.lose(Clash, x, "%s removes %s, dropping what %s does to it.", second, c.later.Label, first)
	case c.effect == dropsItems || isList(c.earlier.Value):
		o.lose(Clash, x, "%s replaces %s, dropping what %s added.", second, c.later.Label, first)
	case len(c.earlier.Place) == len(c.later.Place) && brief(c.earlier.Value) != "" && brief(c.later.Value) != "":
		o.lose(Clash, x, "%s sets %s to %s, where %s has %s.", second, c.later.Label, brief(c.later.Value), first,
			brief(c.earlier.Value))
	default:
		o.lose(Clash, x, "%s replaces %s, dropping what %s does to it.", second, c.later.Label, first)
	}
}

func isList(value any) bool {
	_, is := value.([]any)
	return is
}

// brief is "" for a value that does not fit in a sentence.
func brief(value any) string {
	const longest = 60
	switch value := value.(type) {
	case bool, float64:
		return fmt.Sprint(value)
	case string:
		if len(value) <= longest {
			return `"` + value + `"`
		}
	}
	return ""
}
