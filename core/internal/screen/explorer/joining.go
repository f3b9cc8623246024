package explorer

// This file decides which of the open inputs a new one replaces.

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/game/intake"
)

// joinParts lays new parts over those that are open, less those that they take the place of.
func joinParts(open, added []intake.Part) (parts []intake.Part, notes []string) {
	if len(added) == 0 {
		return slices.Clone(open), nil
	}
	if added[0].IsLoose() {
		return joinLoose(open, added)
	}
	// Loose resources are open only for as long as nothing else is.
	if isMadeUp(added[0]) || slices.ContainsFunc(open, intake.Part.IsLoose) {
		return added, nil
	}
	if len(open) > 0 && isMadeUp(open[0]) {
		if slices.ContainsFunc(added, func(p intake.Part) bool { return p.Whole || p.System != open[0].System }) {
			return added, []string{"The made-up game was closed."}
		}
		if added[0].Definition == "" {
			notes = append(notes, title(added)+
				" is laid over a made-up game. To see it by itself, remove that game under “What is open”.")
		}
	}
	parts = slices.Clone(open)
	for _, part := range added {
		superseded := func(old intake.Part) bool { return old.Input != part.Input && part.Supersedes(old) }
		at := slices.IndexFunc(parts, superseded)
		if at < 0 {
			parts = withPart(parts, part)
			continue
		}
		notes = append(notes, part.Name+" takes the place of the "+parts[at].Name+" that was open.")
		// Mods stay on top of their game, and a framework mod keeps its place in the order. Packages that are
		// installed last take the place of any others of their names.
		if part.Whole || len(part.Files) == 0 {
			parts[at] = part
			parts = slices.DeleteFunc(parts, superseded)
		} else {
			parts = append(slices.DeleteFunc(parts, superseded), part)
		}
		parts = slices.DeleteFunc(parts, part.Replaces)
	}
	return parts, notes
}

// withPart puts a part in the place of its stand-in, or else last. It may change parts.
func withPart(parts []intake.Part, part intake.Part) []intake.Part {
	at := slices.IndexFunc(parts, part.Replaces)
	if at < 0 {
		return append(parts, part)
	}
	parts[at] = part
	return parts
}

func isOpened(part intake.Part) bool { return !part.IsUnopened() }

// joinLoose puts new parts last, so that they win, and takes away the open ones of their names.
func joinLoose(open, added []intake.Part) (parts []intake.Part, notes []string) {
	isGiven := map[string]bool{}
	for _, part := range added {
		isGiven[strings.ToLower(part.Name)] = true
	}
	for _, old := range open {
		if !isGiven[strings.ToLower(old.Name)] {
			parts = append(parts, old)
		} else if old.IsLoose() && old.Shape != intake.LooseFile {
			notes = append(notes, old.Name+" takes the place of the "+old.Name+" that was open.")
		}
	}
	return append(parts, added...), notes
}
