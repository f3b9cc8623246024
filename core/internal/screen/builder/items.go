package builder

import (
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/words"
)

// ItemsRequest asks for the project's resources that match a search.
type ItemsRequest struct {
	explorer.Extent
	Text string `json:"text"`
}

// ItemsPage is the lists on the Build tab.
type ItemsPage struct {
	// Total counts the items before they are searched.
	Total int           `json:"total"`
	Items []ProjectItem `json:"items"`
	More  string        `json:"more"`
	// Inputs are what was added, in order, and OpenMods the open package mods that have yet to be.
	Inputs   []ProjectInput     `json:"inputs"`
	OpenMods []explorer.OpenMod `json:"openMods"`
	// Lines says how much is translated, or is "".
	Lines string `json:"lines"`
}

// ProjectInput is a folder, an archive, a package or some files.
type ProjectInput struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Note string `json:"note"`
	// Modified is the time of a package mod's file, in milliseconds since 1970.
	Modified *int64 `json:"modified"`
}

// ProjectItem is a resource or a deletion. Its target is what an action on it must name.
type ProjectItem struct {
	edit.Target
	Name     string `json:"name"`
	Deletion bool   `json:"deletion"`
	// Failed is true if none of its edits could be made.
	Failed bool `json:"failed"`
	// Unchanged is true once a plan has found that it is as the game has it, and so is not built.
	Unchanged bool   `json:"unchanged"`
	Type      string `json:"type"`
	Size      uint32 `json:"size"`
	// Where names the partitions that it is changed in, and is "" for a new resource.
	Where      string `json:"where"`
	Origin     string `json:"origin"`
	References string `json:"references"`
}

// item is one row of the list. An edit that names no partition changes the resource in every partition that has it, so
// a row may stand for several of the stage's resources.
type item struct {
	target    edit.Target
	resources []*stage.Resource
}

// Items lists the resources that the project changes, apart from those that it only translates.
func (b *Builder) Items(ctx context.Context, request ItemsRequest) (ItemsPage, error) {
	s, err := b.current(ctx)
	if err != nil {
		return ItemsPage{}, err
	}
	all, err := b.itemsOf(ctx, s)
	if err != nil {
		return ItemsPage{}, err
	}
	// What the user has changed comes first, since a folder may have thousands of files that were not touched.
	isLeftOut := func(i item) bool {
		return !b.desk.Open.Options.Form.IsOnePackage() &&
			!slices.ContainsFunc(i.resources, func(r *stage.Resource) bool { return !r.Unchanged() })
	}
	all = append(slices.DeleteFunc(slices.Clone(all), isLeftOut),
		slices.DeleteFunc(all, func(i item) bool { return !isLeftOut(i) })...)
	named := b.explorer.Naming()
	found, err := rows.Filter(ctx, named, request.Text, all, func(i item) rows.Item {
		return rows.Item{Name: i.target.ID.String(), Type: i.resources[0].Contents.Type.String()}
	})
	page := ItemsPage{Total: len(all), Items: []ProjectItem{}, More: request.More(len(found))}
	for _, i := range explorer.FirstOf(found, request.Extent) {
		shown := i.caption()
		shown.Unchanged = isLeftOut(i)
		shown.Name = named.Names.Path(shown.ID)
		shown.References = project.FormatReferences(s.Base, i.resources[0].Contents.References)
		page.Items = append(page.Items, shown)
	}
	b.listInputs(&page)
	return page, err
}

func (b *Builder) itemsOf(ctx context.Context, s *stage.Stage) (all []item, err error) {
	places := map[edit.Target]int{}
	for _, r := range s.Resources {
		isOwn := func(made stage.Made) bool { return !b.isTranslation(made.By) }
		if !slices.ContainsFunc(r.Edits, isOwn) {
			continue
		}
		// A folder may have thousands of files, which are read only by the check. Any other resource must be worked
		// out before its size and its origin are known.
		work := s.FinishOne
		if only := r.Edits[0].Operation; len(r.Edits) == 1 && (only == edit.Replace || only == edit.Delete) {
			work = s.Describe
		}
		if err := work(ctx, r); err != nil {
			return nil, err
		}
		target := r.Edits[0].Target
		for _, made := range r.Meant() {
			if isOwn(made) {
				target = made.Target
			}
		}
		if _, met := places[target]; !met {
			places[target] = len(all)
			all = append(all, item{target: target})
		}
		all[places[target]].resources = append(all[places[target]].resources, r)
	}
	return all, nil
}

func (i item) caption() ProjectItem {
	r := i.resources[0]
	shown := ProjectItem{Target: i.target, Deletion: r.Deleted, Failed: !r.Held && !r.Deleted}
	var partitions []string
	for _, each := range i.resources {
		// An entity's edits change both its TEMP and its TBLU.
		if !slices.Contains(partitions, each.Partition) {
			partitions = append(partitions, each.Partition)
		}
	}
	shown.Where = words.List(partitions)
	if !r.Held {
		return shown
	}
	shown.Type, shown.Size = r.Contents.Type.String(), r.Contents.Size
	switch source := r.Source(); {
	case source == nil:
		var files []string
		for _, made := range r.Meant() {
			if made.Source != nil {
				files = append(files, made.Source.Path)
			}
		}
		if files != nil {
			shown.Origin = "changed by " + words.List(files)
		}
	case source.Kind == edit.Copy:
		shown.Origin = "copied from " + source.Package
	case source.Kind == edit.Packed:
		shown.Origin = "from " + r.SetBy("").Name
	case source.Picture != "":
		shown.Origin = "made from " + source.Picture
	case source.Type == 0:
		shown.Origin = "replaced by " + source.Path
	default:
		shown.Origin = source.Path
	}
	return shown
}

func (b *Builder) listInputs(page *ItemsPage) {
	p := b.desk.Open
	page.Inputs = []ProjectInput{}
	for _, layer := range p.Inputs() {
		targets := map[edit.Target]bool{}
		for _, e := range layer.Edits {
			targets[e.Target] = true
		}
		note := words.Count(len(targets), "resource")
		if options := words.Count(len(layer.Mod.Options()), "option"); layer.Mod.Options() != nil {
			note += " · " + options
			if len(targets) == 0 {
				note = options
			}
		}
		if len(layer.Pictures) > 0 {
			note += " · " + words.Count(len(layer.Pictures), "picture") + " not encoded"
		}
		if len(layer.Unmatched) > 0 {
			note += " · " + words.Count(len(layer.Unmatched), "file") + " with no matching sound"
		}
		page.Inputs = append(page.Inputs, ProjectInput{layer.ID, layer.Name, note, layer.Modified})
	}
	page.OpenMods = slices.DeleteFunc(b.explorer.OpenMods(), func(mod explorer.OpenMod) bool {
		// A folder of mods has become an input for each, so only the time is sure to be the same.
		return slices.ContainsFunc(page.Inputs, func(in ProjectInput) bool {
			return in.Modified != nil && *in.Modified == mod.Modified &&
				(mod.Folder || strings.HasPrefix(in.Name, mod.Name))
		})
	})
	lines := 0
	for language, count := range p.Work.Languages() {
		if b.fit != nil && b.fit.Language == language {
			count = b.fit.CountWorkedOn()
		}
		lines += count
	}
	if lines > 0 {
		page.Lines = words.Count(lines, "translated line")
	}
}
