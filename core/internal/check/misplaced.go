package check

import (
	"fmt"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/intake"
	"github.com/packice/packice/core/words"
)

func (r *run) misplaced() {
	for _, u := range r.Unmounted {
		if u.Why == intake.StrayMod {
			r.report(finding.New(finding.PackageMisplaced, u.Path+" is a Simple Mod Framework mod, and does nothing there: the game cannot read it by itself.",
				"Add its download in the framework's mod manager, and deploy.", u.Path))
		}
		if u.Why != intake.Misplaced {
			continue
		}
		count := len(u.Files)
		paths := each(capped(u.Files), func(file string) string { return u.Path + "/" + file })
		r.report(finding.New(finding.PackageMisplaced,
			fmt.Sprintf("%s never %s: %s in %s, and the game reads only %s.", words.List(u.Files), plural(count, "loads", "load"), plural(count, "it is", "they are"), u.Path, u.Mounted),
			fmt.Sprintf("Move %s into %s. Keep a copy of any file that %s.", plural(count, "it", "them"), u.Mounted, plural(count, "it replaces", "they replace")), paths...))
	}
}

func (r *run) unmountedAs(why intake.Why) (folders []string) {
	for _, u := range r.Unmounted {
		if u.Why == why {
			folders = append(folders, u.Path)
		}
	}
	return folders
}
