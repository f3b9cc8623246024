package explorer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/contents"
	"github.com/packice/packice/core/internal/query/mods"
	"github.com/packice/packice/core/words"
)

const (
	// Each resource that is listed has both its copies read, so they come a few at a time.
	resourcesAtOnce = 25
	changesShown    = 6
)

// ModContentsRequest asks what a mod changes.
type ModContentsRequest struct {
	// Mod is its ID.
	Mod string `json:"mod"`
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
	// Changes are the first few, and Total counts them all. [Session.ModChanges] has the rest.
	Changes []ChangeRow `json:"changes"`
	Total   int         `json:"total"`
	// Own is the mod's own copy, if it brings one. Pair sets that beside the copy that loads without
	// the mod, if any does.
	Own  *Subject `json:"own"`
	Pair *Pair    `json:"pair"`
	// IsPicture is true if those are pictures.
	IsPicture bool `json:"isPicture"`
}

// ModContents answers "what does this mod change?", with what replaces or patches before what is new.
func (s *Session) ModContents(ctx context.Context, request ModContentsRequest) (ModContents, error) {
	report, all, err := s.changesOf(ctx, request.Mod)
	if err != nil {
		return ModContents{}, err
	}
	start := min(len(all), request.Page*resourcesAtOnce)
	end := min(len(all), start+resourcesAtOnce)
	page := ModContents{Summary: summariseChanges(all), Resources: []ResourceChanges{}, Last: end == len(all)}
	if len(all) > resourcesAtOnce {
		page.Range = words.Number(start+1) + " to " + words.Number(end) + " of " + words.Number(len(all))
	}
	for _, changed := range all[start:end] {
		page.Resources = append(page.Resources, s.resourceChanges(ctx, report, request.Mod, changed))
		if err := ctx.Err(); err != nil {
			return ModContents{}, err
		}
	}
	return page, nil
}

func (s *Session) changesOf(ctx context.Context, mod string) (*mods.Report, []mods.Changed, error) {
	report, err := s.modsReport(ctx)
	if err == nil {
		err = s.game.NeedUnconcealed()
	}
	if err != nil {
		return nil, nil, err
	}
	return report, report.ChangesOf(mod), nil
}

func summariseChanges(all []mods.Changed) string {
	counts := map[string]int{}
	for _, changed := range all {
		if changed.IsNew() {
			counts["new"]++
		} else {
			counts[changed.How]++
		}
	}
	return "It " + tally(tallied{"patches %s", counts["patch"]}, tallied{"replaces %s", counts["replace"]},
		tallied{"deletes %s", counts["delete"]}, tallied{"brings %s that no open package has before it", counts["new"]})
}

func (s *Session) resourceChanges(
	ctx context.Context, report *mods.Report, mod string, c mods.Changed,
) ResourceChanges {
	name := c.ID.String()
	r := ResourceChanges{Listed: s.listed(name, "", ""), Changes: []ChangeRow{}}
	if c.HasCopy() {
		r.Own = &Subject{Choice: game.Choice{Name: name, Source: mod}, In: inMod}
		r.IsPicture = c.Type == "TEXT" || c.Type == "GFXI"
	}
	if c.HasCopy() && c.Older.Package != nil {
		r.Pair = &Pair{Subject{Choice: game.Choice{Name: name, Source: c.Older.Package.OnDisk}}, *r.Own}
	}
	changes, err := report.Inside(ctx, c)
	linker := s.linkerOf(ctx, Subject{Choice: game.Choice{Name: name}})
	r.Changes, r.Total = changeRows(changes[:min(len(changes), changesShown)], linker, linker), len(changes)
	switch {
	case err != nil:
		r.What = "It cannot be compared: " + fault.In("", err).Cause + "."
	case c.How == "delete":
		r.What = "It is deleted."
	case c.How == "patch" && len(changes) == 0:
		r.What = "Patched by " + words.List(c.Files) + ", with no values to list."
	case c.How == "patch":
		r.What = "Patched by " + words.List(c.Files) + ":"
	case c.IsNew():
		r.What = "New " + c.Type + s.summaryOf(ctx, *r.Own) + "."
	case len(changes) == 0:
		r.What = "It is the same as in " + c.Older.Package.File + "."
	default:
		r.What = "Against " + c.Older.Package.File + ":"
	}
	return r
}

// summaryOf is the text that follows a new resource's type, such as ": 12 strings". It is "" if there is no summary.
func (s *Session) summaryOf(ctx context.Context, subject Subject) string {
	c, err := s.copyOf(ctx, subject)
	if err != nil {
		return ""
	}
	if opened, err := c.Open(ctx); err == nil && opened.Summary != "" {
		return ": " + strings.TrimSuffix(opened.Summary, ".")
	}
	return ""
}

func (s *Session) modsCopy(ctx context.Context, choice game.Choice) (contents.Copy, error) {
	report, err := s.modsReport(ctx)
	if err != nil {
		return contents.Copy{}, err
	}
	c, found := report.CopyIn(choice.Source, choice.Name)
	if !found {
		return c, fault.New(fault.ErrUsage, "Switch the mod on, with the option that brings it.",
			"%s has no copy of %s", choice.Source, choice.Name)
	}
	return c, nil
}

// ModChangesRequest asks for the changes that one mod makes to one resource, and that have a text in them.
type ModChangesRequest struct {
	Extent
	Mod  string `json:"mod"`
	Name string `json:"name"`
	Text string `json:"text"`
}

// ModChanges is some of them.
type ModChanges struct {
	Changes []ChangeRow `json:"changes"`
	More    string      `json:"more"`
}

// ModChanges has the old and the new value of all that a mod changes in a resource, however many there are.
func (s *Session) ModChanges(ctx context.Context, request ModChangesRequest) (ModChanges, error) {
	report, all, err := s.changesOf(ctx, request.Mod)
	if err != nil {
		return ModChanges{}, err
	}
	var changes []codec.Change
	if at := slices.IndexFunc(all, func(c mods.Changed) bool { return c.ID.String() == request.Name }); at >= 0 {
		changes, err = report.Inside(ctx, all[at])
	}
	text := strings.ToLower(strings.TrimSpace(request.Text))
	changes = slices.DeleteFunc(changes, func(c codec.Change) bool { return !c.Mentions(text) })
	linker := s.linkerOf(ctx, Subject{Choice: game.Choice{Name: request.Name}})
	return ModChanges{changeRows(FirstOf(changes, request.Extent), linker, linker), request.More(len(changes))}, err
}

// tallied is a phrase with a place for a count of resources.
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
