package mods

// This file writes an arrangement down: as the framework's config.json, or as a list for a person to follow.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/words"
)

// Config is the open config.json with another loadOrder, and with the options on show. It lists the mods that are not
// installed yet too, which [ToAddNote] names.
func Config(g *game.Game, order []string) ([]byte, error) {
	config := g.Folder.Config
	switch {
	case config == nil:
		return nil, fault.New(fault.ErrUsage,
			"Open the framework's folder too, or save the order as a plain list, under a name such as order.txt.",
			"no config.json is open")
	case config.Unread != nil:
		return nil, config.Unread
	}
	// An ID whose mod is absent or unreadable is not this file's to drop.
	unknown := slices.DeleteFunc(slices.Clone(config.LoadOrder), func(id string) bool {
		return slices.ContainsFunc(g.Framework, func(p *smf.Placed) bool { return p.ID == id })
	})
	setup := g.Arrangement.Framework.Clone()
	options := map[string][]string{}
	for _, p := range g.Framework {
		// Treating every option alike is a way to look at mods, and no choice that the mod manager could hold.
		if _, set := setup.Options[p.ID]; (p.On || set) && len(p.Active) > 0 && setup.Every == "" {
			options[p.ID] = p.ChosenOptions()
		}
	}
	return config.With(slices.Concat(order, unknown), options)
}

// ToAddNote names the mods that are on and that the open framework does not have, or is "".
func ToAddNote(g *game.Game) string {
	config := g.Folder.Config
	if config == nil {
		return ""
	}
	// A config.json that was opened by itself says what its framework has.
	isAlone := slices.ContainsFunc(g.Folder.Parts, func(part intake.Part) bool {
		return part.Config == config && part.Shape == intake.LooseFile
	})
	var names []string
	for _, p := range g.Framework {
		isThere := p.Installed || p.HasInstalledCopy || isAlone && slices.Contains(config.LoadOrder, p.ID)
		switch {
		case !p.On || isThere:
		case p.PackagesOnly:
			names = append(names, "“"+p.ID+"” (give it exactly that name)")
		default:
			names = append(names, p.Name)
		}
	}
	if names == nil {
		return ""
	}
	return "Before you use the saved config.json, add " + words.Count(len(names), "mod") + " in the mod manager: " +
		strings.Join(names, ", ") + "."
}

// OrderList is the mods that are on, as plain text. It is empty if there are none.
// order has the IDs of the framework's mods.
func OrderList(g *game.Game, order []string) string {
	var sections []string
	if lines := frameworkLines(g, order); lines != "" {
		sections = append(sections, "Framework mods, in load order. The last wins.\n"+lines)
	}
	if lines := packageLines(g); lines != "" {
		sections = append(sections, "Package mods, in load order. The last in each chunk wins.\n"+lines)
	}
	return strings.Join(sections, "\n")
}

func frameworkLines(g *game.Game, order []string) string {
	var lines strings.Builder
	number := 0
	for _, p := range smf.Reordered(g.Framework, order) {
		if !p.On {
			continue
		}
		number++
		fmt.Fprintf(&lines, "%d. %s (%s)\n", number, p.Name, strings.TrimSpace(p.ID+" "+p.Version))
		if chosen := p.ChosenOptions(); len(chosen) > 0 {
			fmt.Fprintf(&lines, "   Options: %s\n", strings.Join(chosen, "; "))
		}
	}
	return lines.String()
}

func packageLines(g *game.Game) string {
	if g.Glacier == nil {
		return ""
	}
	files := map[string]game.ModFile{}
	for _, file := range g.ModFiles() {
		files[file.ID] = file
	}
	var lines strings.Builder
	for _, p := range g.Glacier.Packages {
		file := files[p.OnDisk]
		if !file.On || !g.IsMod(p) || g.IsStaged(p) || g.IsDeployed(p) {
			continue
		}
		lines.WriteString(file.Name)
		if file.Mod != file.ID {
			lines.WriteString(", from " + file.Mod)
		}
		if file.Name != file.OwnName {
			lines.WriteString(", renamed from " + file.OwnName)
		}
		lines.WriteString("\n")
	}
	for _, d := range g.Displaced() {
		fmt.Fprintf(&lines, "Left out: %s, from %s, as %s has a file of that name\n", d.File, d.Mod, d.By)
	}
	return lines.String()
}
