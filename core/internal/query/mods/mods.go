// Package mods says what happens where two mods meet, field by field, and finds an order that loses less.
// It covers Simple Mod Framework's mods, and package mods beside them.
package mods

import (
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/words"
)

// Report is what the open mods do to each other.
type Report struct {
	Summary string `json:"summary"`
	// Mods is in load order. Those installed by hand come where their patch numbers put them.
	Mods []Mod `json:"mods"`
	// Overlaps is by first mod, second mod and resource.
	Overlaps []Overlap `json:"overlaps"`
	// Losses gathers the overlaps that lose something, for each two mods.
	Losses []Loss `json:"losses"`
	Suggestion
}

// Mod is one mod, of any kind.
type Mod struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Version string `json:"version"`
	Enabled bool   `json:"enabled"`
	// Kind is framework, framework-packages or, for one that is installed by hand, packages.
	Kind      string     `json:"kind"`
	Resources []Resource `json:"resources"`
	// Note says what decides a package mod's place, or keeps it from loading.
	Note string `json:"note,omitempty"`
	// Lost counts the resources in which something of it is lost, and Wins those in which it undoes another's work.
	Lost int `json:"lost"`
	Wins int `json:"wins"`
	// WhollyLost is true if nothing of it is left.
	WhollyLost bool `json:"whollyLost"`

	// Placed is nil for one that is installed by hand, and Packages then names those of its files that are mounted.
	Placed   *smf.Placed `json:"-"`
	Packages []string    `json:"-"`
}

// The kinds of mod.
const (
	Framework         = "framework"
	FrameworkPackages = "framework-packages"
	ByHand            = "packages"
)

// Resource is one that a mod replaces or patches.
type Resource struct {
	ID   rrid.ID `json:"id"`
	Type string  `json:"type"`
	How  string  `json:"how"`
}

// Overlap is a resource that two mods touch. First loads before Second.
type Overlap struct {
	ID      rrid.ID `json:"id"`
	Type    string  `json:"type"`
	Path    string  `json:"path,omitempty"`
	First   string  `json:"first"`
	Second  string  `json:"second"`
	Verdict Verdict `json:"verdict"`
	// Keys names what clashes.
	Keys       []string `json:"keys"`
	FirstFile  string   `json:"firstFile"`
	SecondFile string   `json:"secondFile"`
	// Loser and Message are set if something is lost.
	Loser   string `json:"loser,omitempty"`
	Message string `json:"message,omitempty"`
	// Hiding is set if, being in different chunks, one mod's copy can hide the other's. It is a sentence.
	Hiding string `json:"-"`
}

// Loss is all that is lost between two mods.
type Loss struct {
	First  string `json:"first"`
	Second string `json:"second"`
	Advice string `json:"advice"`
	// Unavoidable is true if the other order loses something too, or is not allowed.
	Unavoidable bool      `json:"unavoidable"`
	Overlaps    []Overlap `json:"-"`
}

// Analyse fails only for C4, or if ctx ends.
func Analyse(ctx context.Context, g *game.Game) (Report, error) {
	if err := g.NeedGlacier("framework or package mods"); err != nil {
		return Report{}, err
	}
	all := participants(g)
	pairs, err := findPairs(ctx, g, all)
	if err != nil {
		return Report{}, err
	}
	r := Report{Mods: []Mod{}, Overlaps: []Overlap{}, Losses: []Loss{}}
	rules := orderRules(g.Framework)
	for _, m := range pairs {
		r.Overlaps = append(r.Overlaps, m.overlaps...)
		if m.cost > 0 {
			r.Losses = append(r.Losses, m.loss(rules))
		}
	}
	for _, p := range all {
		r.Mods = append(r.Mods, p.standing(r.Overlaps))
	}
	r.Suggestion = suggest(g.Framework, pairs, rules)
	r.Summary = r.summarise(g)
	return r, ctx.Err()
}

func (r Report) summarise(g *game.Game) string {
	on, unread := 0, 0
	for _, m := range r.Mods {
		if m.Enabled {
			on++
		}
		if m.Enabled && m.Placed != nil &&
			(m.Placed.Unread != nil || m.Placed.Refused != nil || len(m.Placed.Unreadable)+len(m.Placed.Absent) > 0) {
			unread++
		}
	}
	among := words.Count(on, "mod")
	if on < len(r.Mods) {
		among = "the " + among + " that " + map[bool]string{true: "is", false: "are"}[on == 1] + " on"
	}
	skipped := game.SkippedNote(g.Problems)
	displaced, acrossChunks := g.DisplacedNote(), r.AcrossChunks()
	text := "Nothing is lost among " + among + "."
	switch {
	case len(r.Mods) == 0:
		return strings.TrimSpace("There are no mods here. " + skipped)
	case len(r.Losses) > 0:
		text = "Something is lost in " + words.Count(len(r.Losses), "pair") + " among " + among + "."
	case displaced != "":
		text = ""
	case acrossChunks != "":
		text = "Among " + among + ", none undoes another within one chunk."
	case on < 2:
		text = "Fewer than two mods are in use, so none can undo another's work."
	case unread > 0 || skipped != "":
		text = "Nothing is lost in what could be read of " + among + "."
	}
	text = strings.TrimSpace(text + " " + acrossChunks)
	if unread > 0 {
		text += " " + words.Count(unread, "mod") + " could not be read whole."
	}
	text = strings.TrimSpace(text + " " + skipped)
	return strings.TrimSpace(text + " " + displaced)
}

// Name is that of the mod with an ID.
func (r Report) Name(id string) string { return r.mod(id).Name }

func (r Report) mod(id string) Mod {
	return r.Mods[slices.IndexFunc(r.Mods, func(m Mod) bool { return m.ID == id })]
}
