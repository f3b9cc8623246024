package mods

import (
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
)

// Config is the open config.json with another loadOrder. It lists only mods that are installed, as the framework could
// not find others.
func Config(g *game.Game, order []string) ([]byte, error) {
	config := g.Folder.Config
	switch {
	case config == nil:
		return nil, fault.New(fault.ErrUsage, "Open the framework's folder, or set this order in its mod manager.",
			"no config.json is open")
	case config.Unread != nil:
		return nil, config.Unread
	}
	isTried := func(id string) bool { return !IsKnown(g, id) }
	// An ID whose mod is absent or unreadable is not this file's to drop.
	unknown := slices.DeleteFunc(slices.Clone(config.LoadOrder), func(id string) bool {
		return slices.ContainsFunc(g.Framework, func(p *smf.Placed) bool { return p.ID == id })
	})
	return config.WithOrder(append(slices.DeleteFunc(slices.Clone(order), isTried), unknown...))
}

// IsKnown reports whether the framework whose config.json is open has a mod.
func IsKnown(g *game.Game, id string) bool {
	return slices.Contains(g.Folder.Config.LoadOrder, id) || slices.ContainsFunc(g.Folder.Mods, func(m *smf.Mod) bool {
		return m.ID == id && m.Installed
	})
}
