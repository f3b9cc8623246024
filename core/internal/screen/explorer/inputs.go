package explorer

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/words"
)

// Input is one of the things that are open, which a [Drop] can remove.
type Input struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Drop is the handle of its drop's first file, or -1 for a made-up game.
	Drop int `json:"drop"`
	// Note says what it brings.
	Note   string `json:"note"`
	Folder bool   `json:"folder"`
	// Single is true of a loose resource or a side file that came in no folder or archive.
	Single bool `json:"single"`
	// Missing is true of one that came in a [Drop] marked so, and has yet to be given again.
	Missing bool `json:"missing"`
}

func inputs(parts []intake.Part) []Input {
	listed := make([]Input, len(parts))
	for i, part := range parts {
		listed[i] = Input{ID: part.ID(), Name: part.Name, Drop: dropOf(part), Folder: part.Shape == intake.Directory}
		listed[i].Missing = part.IsUnopened() && part.Problems[0].Cause == errMissing.Cause
		listed[i].Single = part.IsLoose() && part.Shape == intake.LooseFile
		switch {
		case listed[i].Missing:
			listed[i].Note = "Skipped until you choose it again"
		case part.IsUnopened():
			listed[i].Note = "Skipped: " + part.Problems[0].Cause
		case part.Shape == intake.LooseFile:
		case part.IsLoose():
			listed[i].Note = "Loose resources"
		case len(part.Mods) > 0 && !part.Whole:
			listed[i].Note = words.Count(len(part.Mods), "framework mod")
		case len(part.Files) == 1:
			listed[i].Note = part.Files[0].Path
		default:
			listed[i].Note = words.Count(len(part.Files), "file")
		}
	}
	return listed
}

// gameName is that of the whole game among some parts, or "".
func gameName(parts []intake.Part) string {
	at := slices.IndexFunc(parts, func(p intake.Part) bool { return p.Whole })
	if at < 0 {
		return ""
	}
	return parts[at].Name
}

// title names the first few inputs. Loose files that came together count as one.
func title(parts []intake.Part) string {
	const mostNamed = 3
	parts = slices.DeleteFunc(slices.Clone(parts), intake.Part.IsUnopened)
	var names []string
	together := 0
	for i, part := range parts {
		if i == 0 || part.Input != parts[i-1].Input {
			names = append(names, part.Name)
			together = 1
			continue
		}
		together++
		names[len(names)-1] = words.Count(together, "file")
	}
	if len(names) > mostNamed+1 {
		names = append(names[:mostNamed], words.Number(len(names)-mostNamed)+" more")
	}
	return strings.Join(names, " + ")
}

func isMadeUp(part intake.Part) bool { return dropOf(part) == madeUpDrop }

func isOpened(part intake.Part) bool { return !part.IsUnopened() }

// joinParts is [intake.Join], except that a made-up game takes the place of all that is open, and gives way to a real
// game.
func joinParts(open, added []intake.Part) (parts []intake.Part, notes []string) {
	switch {
	case len(added) == 0 || added[0].IsLoose():
	case isMadeUp(added[0]):
		return added, nil
	case len(open) == 0 || !isMadeUp(open[0]):
	case slices.ContainsFunc(added, func(p intake.Part) bool { return p.Whole || p.System != open[0].System }):
		return added, []string{"The made-up game was closed."}
	case added[0].Definition == "":
		notes = []string{
			title(added) + " is laid over a made-up game. To see it by itself, remove that game under “What is open”.",
		}
	}
	parts, replaced := intake.Join(open, added)
	return parts, append(notes, replaced...)
}
