// Package mods finds the conflicts between mods, field by field, and suggests a load order that loses less.
// It handles Simple Mod Framework's mods, package mods and C4's packs alike.
//
// Comparing every two mods would be quadratic, so it works in these steps instead:
//
//  1. It indexes the mods' files by the resource and chunk that they change (index.go). One file's change is a touch,
//     and all the touches of one resource in one chunk are a contest.
//  2. A trial replays each contest in load order (trial.go). It records each write in a ledger (ledger.go), and then
//     checks whether the write still holds at the end. One that does not is a conflict.
//  3. The conflicts are grouped into an [Overlap] for each resource and pair of mods (overlaps.go), and those into a
//     [Loss] for each pair of mods (pairs.go).
//  4. The pairs that lose something guide the search for a better order (order.go).
package mods

import (
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/similarity"
	"github.com/packice/packice/core/words"
)

// Report is what the open mods do to each other.
type Report struct {
	Summary string `json:"summary"`
	// Mods is in load order. Those installed by hand come where their patch numbers put them.
	Mods []Mod `json:"mods"`
	// Overlaps is sorted by first mod, second mod and resource. It has every loss. Where mods share a resource and
	// lose nothing, each is paired only with the next one.
	Overlaps []*Overlap `json:"overlaps"`
	// Losses gathers the overlaps that lose something, for each two mods.
	Losses []Loss `json:"losses"`
	Suggestion
	// Unreadable says why some copies could not be compared. They count as different.
	Unreadable []*fault.Error `json:"-"`

	judge *judge
	// lossesOf has the losses that each mod has a part in, by the mod's place.
	lossesOf [][]*Loss
}

// Mod is one mod, of any kind.
type Mod struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Version string `json:"version"`
	Enabled bool   `json:"enabled"`
	// Kind is framework, framework-packages, packages for one that is installed by hand, or c4.
	Kind      string     `json:"kind"`
	Resources []Resource `json:"resources"`
	// Note says what decides a package mod's place, or keeps it from loading.
	Note string `json:"note,omitempty"`
	// Lost counts the resources in which it loses something, and Wins those in which it undoes another mod's work.
	Lost int `json:"lost"`
	Wins int `json:"wins"`
	// WhollyLost is true if none of its changes reach the game.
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
	C4                = "c4"
)

// Resource is one that a mod replaces or patches.
type Resource struct {
	ID   Key    `json:"id"`
	Type string `json:"type"`
	How  string `json:"how"`
}

// Overlap is a resource that two mods touch. First loads before Second.
type Overlap struct {
	ID      Key     `json:"id"`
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

	first, second *participant
	// worst is the conflict that Message describes, and cost is that of all the conflicts between the two mods.
	worst *conflict
	cost  int
	// onlyStops is true if all that is lost is edits that stop the deploy.
	onlyStops bool
}

// Loss is all that is lost between two mods.
type Loss struct {
	First  string `json:"first"`
	Second string `json:"second"`
	Advice string `json:"advice"`
	// Unavoidable is true if the other order loses something too, or is not allowed.
	Unavoidable bool       `json:"unavoidable"`
	Overlaps    []*Overlap `json:"-"`
}

// Analyse applies the framework's mods, and judges all mods. It fails only if ctx ends. progress may be nil.
func Analyse(ctx context.Context, g *game.Game, progress game.Progress) (Report, error) {
	gradual, err := Begin(ctx, g, nil, progress)
	if err != nil {
		return Report{}, err
	}
	return gradual.Finish(ctx, progress)
}

// Begin is [Analyse] without comparing the bytes of whole copies, which may take minutes. memory may be nil.
func Begin(
	ctx context.Context, g *game.Game, memory *similarity.Memory, progress game.Progress,
) (*similarity.Gradual[Report], error) {
	j, err := newJudge(ctx, g, progress)
	if err != nil {
		return nil, err
	}
	r := &Report{}
	conclude := func(ctx context.Context, unread int) error {
		report, err := j.report(ctx)
		if err == nil {
			*r = report
			r.Summary = r.summarise(j.g, unread)
		}
		return err
	}
	gradual := similarity.NewGradual(r, conclude, j.startComparing(memory), j.deployed)
	return gradual, gradual.ReadIfLittle(ctx)
}

func (r Report) summarise(g *game.Game, uncompared int) string {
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
	isOn, areOn, unloaded := "is on", "are on", r.judge.unloadedNote()
	if unloaded != "" {
		isOn, areOn = "loads", "load"
	}
	among := words.Count(on, "mod")
	if on < len(r.Mods) && on == 1 {
		among = "the " + among + " that " + isOn
	} else if on < len(r.Mods) {
		among = "the " + among + " that " + areOn
	}
	skipped := game.SkippedNote(g.Problems)
	displaced, acrossChunks := g.DisplacedNote(), r.AcrossChunks()
	text := "No conflicts among " + among + "."
	switch {
	case len(r.Mods) == 0:
		return strings.TrimSpace("There are no mods here. " + skipped)
	case uncompared > 0:
		text = similarity.UnreadNote(uncompared)
	case len(r.Losses) > 0:
		text = words.Count(len(r.Losses), "conflict") + " among " + among + "."
	case displaced != "":
		text = ""
	case acrossChunks != "":
		text = "Among " + among + ", there is no conflict within any one chunk."
	case on < 2:
		text = "Fewer than two mods " + areOn + ", so there can be no conflict."
	case unread > 0 || skipped != "" || r.judge.leavesOut():
		text = "No conflicts were found in what could be read of " + among + "."
	}
	text = strings.TrimSpace(text + " " + acrossChunks)
	text = strings.TrimSpace(text + " " + unloaded)
	if unread > 0 {
		text += " Files are missing or unreadable in " + words.Count(unread, "mod") + "."
	}
	text = strings.TrimSpace(text + " " + skipped)
	return strings.TrimSpace(text + " " + displaced)
}

// Name returns the name of the mod that has an ID.
func (r Report) Name(id string) string { return r.mod(id).Name }

func (r Report) mod(id string) Mod { return r.Mods[r.judge.byID[id].place] }

// sentences joins those that are not empty.
func sentences(all ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(all), func(s string) bool { return s == "" }), " ")
}
