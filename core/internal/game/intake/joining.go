package intake

// This file decides which of the open parts a new one replaces.

import (
	"slices"
	"strings"
)

// Join lays new parts over those that are open, less those that they take the place of. The notes name those.
func Join(open, added []Part) (parts []Part, notes []string) {
	if len(added) > 0 && added[0].IsLoose() {
		return joinLoose(open, added)
	}
	// Loose resources are open only for as long as nothing else is.
	if len(added) > 0 && slices.ContainsFunc(open, Part.IsLoose) {
		return added, nil
	}
	parts = slices.Clone(open)
	for _, part := range added {
		superseded := func(old Part) bool { return old.Input != part.Input && part.Supersedes(old) }
		at := slices.IndexFunc(parts, superseded)
		if at < 0 {
			parts = WithPart(parts, part)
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
		if part.Whole && part.Definition != "" {
			parts, notes = closeTriedDefinitions(parts, open, notes)
		}
	}
	return parts, notes
}

// closeTriedDefinitions takes away the loose definitions that were open. One that was tried on the last game would
// otherwise hide the definition of the game that has been opened since, perhaps to see whether a fix is installed.
func closeTriedDefinitions(parts, open []Part, notes []string) ([]Part, []string) {
	for _, old := range open {
		isIt := func(p Part) bool { return p.ID() == old.ID() }
		if old.Shape == LooseFile && old.Definition != "" && slices.ContainsFunc(parts, isIt) {
			parts = slices.DeleteFunc(parts, isIt)
			notes = append(notes, "The "+old.Name+" that you were trying was closed, so the game's own is used.")
		}
	}
	return parts, notes
}

// WithPart puts a part in the place of its stand-in, or else last. It may change parts.
func WithPart(parts []Part, part Part) []Part {
	at := slices.IndexFunc(parts, part.Replaces)
	if at < 0 {
		return append(parts, part)
	}
	parts[at] = part
	return parts
}

// joinLoose puts new parts last, so that they win, and takes away the open ones of their names.
func joinLoose(open, added []Part) (parts []Part, notes []string) {
	isGiven := map[string]bool{}
	for _, part := range added {
		isGiven[strings.ToLower(part.Name)] = true
	}
	for _, old := range open {
		if !isGiven[strings.ToLower(old.Name)] {
			parts = append(parts, old)
		} else if old.IsLoose() && old.Shape != LooseFile {
			notes = append(notes, old.Name+" takes the place of the "+old.Name+" that was open.")
		}
	}
	return append(parts, added...), notes
}
