package explorer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsonout"
	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/query/contents"
	"github.com/packice/packice/core/internal/query/mods"
	"github.com/packice/packice/core/words"
)

const (
	// Each resource that is listed has both its copies read, so they come a few at a time.
	resourcesAtOnce = 25
	changesShown    = 6
	changesFolded   = 500
)

// ModContentsRequest asks what a mod changes. Mod is a framework mod's ID, and otherwise Packages are its files.
type ModContentsRequest struct {
	Name     string   `json:"name"`
	Mod      string   `json:"mod"`
	Packages []string `json:"packages"`
	// Page counts from 0.
	Page int `json:"page"`
}

// ModContents is a page of the resources that a mod touches.
type ModContents struct {
	Summary   string            `json:"summary"`
	Resources []ResourceChanges `json:"resources"`
	// Range says which these are, if there are other pages.
	Range string `json:"range"`
	Last  bool   `json:"last"`
}

// ResourceChanges is what a mod does to one resource.
type ResourceChanges struct {
	Listed Listed `json:"listed"`
	What   string `json:"what"`
	// Changes are the first few. Pair leads to them all, where two copies are at hand.
	Changes []ChangeRow `json:"changes"`
	// Folded are the next, where there is no Pair.
	Folded []ChangeRow `json:"folded"`
	More   string      `json:"more"`
	Pair   *Pair       `json:"pair"`
}

// ModContents answers "what does this mod change?", with what replaces or patches before what is new.
func (s *Session) ModContents(ctx context.Context, request ModContentsRequest) (ModContents, error) {
	if err := s.needOpen(); err != nil {
		return ModContents{}, err
	}
	if err := s.game.NeedUnconcealed(); err != nil {
		return ModContents{}, err
	}
	all, summary := s.packageContents(ctx, request.Packages)
	if at := slices.IndexFunc(s.game.Framework, func(p *smf.Placed) bool { return p.ID == request.Mod }); at >= 0 {
		all, summary = s.frameworkContents(s.game.Framework[at])
	}
	start := min(len(all), request.Page*resourcesAtOnce)
	end := min(len(all), start+resourcesAtOnce)
	page := ModContents{Summary: summary, Resources: []ResourceChanges{}, Last: end == len(all)}
	if len(all) > resourcesAtOnce {
		page.Range = words.Number(start+1) + " to " + words.Number(end) + " of " + words.Number(len(all))
	}
	for _, describe := range all[start:end] {
		page.Resources = append(page.Resources, describe())
		if err := ctx.Err(); err != nil {
			return ModContents{}, err
		}
	}
	return page, nil
}

func (s *Session) changesTo(id rrid.ID, what string, changes []ChangeRow) ResourceChanges {
	r := ResourceChanges{
		Listed: s.listed(id.String(), "", ""), What: what, Folded: []ChangeRow{},
		Changes: append([]ChangeRow{}, changes[:min(len(changes), changesShown)]...),
	}
	if rest := len(changes) - changesShown; rest > 0 {
		r.More = "And " + words.Number(rest) + " more."
	}
	return r
}

func (s *Session) packageContents(ctx context.Context, files []string) ([]func() ResourceChanges, string) {
	changes := mods.ChangesOfPackages(s.game.Glacier, files)
	var all []func() ResourceChanges
	for _, r := range changes.Replaced {
		all = append(all, func() ResourceChanges { return s.replacement(ctx, r.Older, r.Newer) })
	}
	for _, id := range changes.Deleted {
		all = append(all, func() ResourceChanges { return s.changesTo(id, "It is deleted.", nil) })
	}
	for _, c := range changes.Added {
		all = append(all, func() ResourceChanges { return s.addition(ctx, c) })
	}
	return all,
		"It " + tally(tallied{"replaces %s", len(changes.Replaced)}, tallied{"deletes %s", len(changes.Deleted)},
			tallied{"brings %s that no open package has before it", len(changes.Added)})
}

// tallied is a phrase about some resources.
type tallied struct {
	format string
	count  int
}

func tally(all ...tallied) string {
	var phrases []string
	for _, each := range all {
		if each.count > 0 {
			phrases = append(phrases, fmt.Sprintf(each.format, words.Count(each.count, "resource")))
		}
	}
	return cmp.Or(words.List(phrases), "changes no resource") + "."
}

func (s *Session) replacement(ctx context.Context, older, newer mount.Copy) ResourceChanges {
	before := contents.InGame(s.game, older, nil)
	changes, err := contents.Changes(ctx, before, contents.InGame(s.game, newer, nil))
	what := "Against " + before.Source + ":"
	switch {
	case err != nil:
		what = "It cannot be compared: " + fault.In("", err).Cause + "."
	case len(changes) == 0:
		what = "It is the same as in " + before.Source + "."
	}
	r := s.changesTo(before.ID, what, changeRows(changes))
	r.Pair = &Pair{s.subjectOf(s.game, older), s.subjectOf(s.game, newer)}
	r.Listed.Choice = r.Pair.Newer.Choice
	return r
}

func (s *Session) addition(ctx context.Context, c mount.Copy) ResourceChanges {
	added := contents.InGame(s.game, c, nil)
	what := "New " + added.Type
	if opened, err := added.Open(ctx); err == nil && opened.Summary != "" {
		what += ": " + opened.Summary
	}
	r := s.changesTo(added.ID, what+".", nil)
	r.Listed.Choice = s.game.ChoiceOf(int(c), "")
	return r
}

// frameworkContents goes by the mod's own files, which say what it sets and not what was there.
func (s *Session) frameworkContents(mod *smf.Placed) ([]func() ResourceChanges, string) {
	patches, replacements := mods.ChangesOfFrameworkMod(mod)
	var all []func() ResourceChanges
	for _, edits := range patches {
		all = append(all, func() ResourceChanges { return s.patched(edits) })
	}
	for _, edit := range replacements {
		all = append(all, func() ResourceChanges {
			return s.changesTo(edit.ID, "A whole "+edit.Type+", from "+edit.File+".", nil)
		})
	}
	return all, "As it is set, it " +
		tally(tallied{"patches %s", len(patches)}, tallied{"brings %s whole", len(replacements)})
}

func (s *Session) patched(edits []smf.Edit) ResourceChanges {
	var files []string
	var changes []smf.Change
	for _, edit := range edits {
		files = append(files, edit.File)
		changes = append(changes, edit.Changes()...)
	}
	what := "Patched by " + words.List(slices.Compact(files))
	if len(changes) == 0 {
		what += ", with no fields to list"
	}
	// Most users read English, and a manifest's languages are otherwise in the order of the alphabet.
	sorting.Stable(changes, func(a, b smf.Change) int { return languageRank(a) - languageRank(b) })
	rows := editRows(changes[:min(len(changes), changesShown+changesFolded)])
	r := s.changesTo(edits[0].ID, what+".", rows)
	r.Folded = rows[len(r.Changes):]
	if len(changes) > len(rows) {
		r.More = "And " + words.Number(len(changes)-changesShown) + " more, of which " + words.Number(changesFolded) +
			" are listed."
	}
	return r
}

func languageRank(c smf.Change) int {
	if strings.HasPrefix(c.Key, "english/") {
		return 0
	}
	return 1
}

func editRows(changes []smf.Change) []ChangeRow {
	rows := make([]ChangeRow, len(changes))
	for i, c := range changes {
		row := ChangeRow{Where: cmp.Or(c.Label, c.Key), New: new(valueText(c.Value))}
		switch {
		case c.Action == smf.Remove:
			row.Old, row.New = new(""), nil
		case c.Gains:
			row.New = new("gains " + *row.New)
		case c.Action == smf.Append && c.Value == nil:
			row.New = new("has an item removed, moved or copied")
		}
		rows[i] = row
	}
	return rows
}

func valueText(value any) string {
	if text, isText := value.(string); isText {
		return cut(text, longestNote)
	}
	return cut(jsonout.Text(value), longestNote)
}
