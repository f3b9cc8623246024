package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/game"
)

// overlay is the flags that change a game as it is opened.
type overlay struct {
	with, without, rename []string
	asDeployed            bool
	// showsResult is true for a verb that looks at the game with the framework's mods applied.
	showsResult bool
}

func (o overlay) given() bool { return len(o.with)+len(o.without)+len(o.rename) > 0 || o.asDeployed }

// withGameFlags gives verbs the flags that change a game as it is opened.
func (c *cli) withGameFlags(verbs ...*cobra.Command) []*cobra.Command {
	for _, verb := range verbs {
		flags := verb.Flags()
		flags.StringArrayVar(&c.overlay.with, "with", nil,
			"try the game with this mod's `INPUT` added; may be repeated, and later mods win")
		flags.StringArrayVar(&c.overlay.without, "without", nil,
			"try the game without this `FILE`, or without the whole download of this name; may be repeated")
		flags.StringArrayVar(&c.overlay.rename, "rename", nil,
			"try the game with a file renamed, written as `OLD=NEW` or DOWNLOAD/OLD=NEW; may be repeated")
	}
	return c.withNames(verbs...)
}

// withDeployFlags is like withGameFlags, for the verbs that show a game with framework mods applied to it.
func (c *cli) withDeployFlags(verbs ...*cobra.Command) []*cobra.Command {
	for _, verb := range verbs {
		verb.Flags().BoolVar(&c.overlay.asDeployed, "as-deployed", false,
			"show the game as Simple Mod Framework would deploy it now, instead of its current patch 300")
		verb.PreRun = func(*cobra.Command, []string) { c.overlay.showsResult = true }
	}
	return c.withGameFlags(verbs...)
}

func (o overlay) changes() ([]game.Change, error) {
	var changes []game.Change
	for _, source := range o.without {
		changes = append(changes, game.Change{Source: source, Off: true})
	}
	for _, typed := range o.rename {
		source, to, _ := strings.Cut(typed, "=")
		if source == "" || to == "" {
			return nil, fault.New(fault.ErrUsage, "Write it as chunk0patch10.rpkg=chunk0patch20.rpkg.",
				"--rename %q does not give an old name and a new one", typed)
		}
		changes = append(changes, game.Change{Source: source, To: to})
	}
	return changes, nil
}

// refuseWithoutGame returns an error if any of the flags was given. It is for a verb that has no game to apply them to.
func (o overlay) refuseWithoutGame() error {
	if o.given() {
		return fault.New(fault.ErrUsage, "Give a game's folder too.",
			"--with, --without, --rename and --as-deployed need a game")
	}
	return nil
}
