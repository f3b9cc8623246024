package check

import (
	"fmt"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/words"
)

func (r *run) misplaced() {
	for _, u := range r.Unmounted {
		if u.Why == intake.StrayMod {
			r.report(finding.New(finding.PackageMisplaced,
				u.Path+" is a Simple Mod Framework mod, and does nothing there: the game cannot read it by itself.",
				"Add its download in the framework's mod manager, and deploy.", u.Path))
		}
		if u.Why == intake.StillPacked {
			r.report(finding.New(finding.PackageMisplaced,
				u.Path+" does nothing there: the game does not read archives.",
				"If it is a mod, open it here by itself to see what it holds, "+
					"and install that as its instructions say.", u.Path))
		}
		if u.Why == intake.OtherExtension {
			r.report(finding.New(finding.PackageMisplaced, u.Path+" never loads: its name does not end in .rpkg.",
				"If it is a mod, open it here by itself under a name that ends in .rpkg, "+
					"and follow what Check then says.", u.Path))
		}
		if u.Why == intake.SecondDefinition {
			r.report(finding.New(finding.PackageMisplaced,
				u.Path+" does nothing there: the game reads only packagedefinition.txt.",
				"If it is the one that you want, move the old packagedefinition.txt away, and give this one its name.",
				u.Path))
		}
		if u.Why != intake.Misplaced {
			continue
		}
		count := len(u.Files)
		paths := each(capped(u.Files), func(file string) string { return u.Path + "/" + file })
		r.report(finding.New(finding.PackageMisplaced,
			fmt.Sprintf("%s never %s: %s in %s, and the game reads only %s.", words.List(u.Files),
				plural(count, "loads", "load"), plural(count, "it is", "they are"), u.Path, u.Mounted),
			r.moveHint(u), paths...))
	}
}

// moveHint never has a package moved onto one of the game's own.
func (r *run) moveHint(u intake.Unmounted) string {
	for _, file := range u.Files {
		name, known := mount.ParseName(file)
		switch {
		case !known:
		case r.suggested[name] && name.Role == mount.Patch:
			return fmt.Sprintf("Another misplaced mod has a %s too. Renumber this one to %s, and then move %s into %s.",
				file, r.freeModName(name.Partition, name.Number), plural(len(u.Files), "it", "the files"), u.Mounted)
		case !r.mayReplaceOfficial(name):
			r.suggest(name)
		case name.Role == mount.Patch:
			return fmt.Sprintf("The game has its own %s, which must not be replaced. "+
				"Renumber this one to %s, and then move %s into %s.",
				file, r.freeModName(name.Partition, name.Number), plural(len(u.Files), "it", "the files"), u.Mounted)
		default:
			return fmt.Sprintf("The game has its own %s, which must not be replaced. "+
				"If this one is a spare copy, keep it outside the game's folder. "+
				"If it is a mod, add it in Simple Mod Framework.", file)
		}
	}
	count := len(u.Files)
	return fmt.Sprintf("Move %s into %s. Keep a copy of any file that %s.",
		plural(count, "it", "them"), u.Mounted, plural(count, "it replaces", "they replace"))
}

func (r *run) unmountedAs(why intake.Why) (folders []string) {
	for _, u := range r.Unmounted {
		if u.Why == why {
			folders = append(folders, u.Path)
		}
	}
	return folders
}
