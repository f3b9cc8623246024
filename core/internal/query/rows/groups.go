package rows

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/words"
)

// maxGroups bounds a folder's listing and a treemap. Smaller groups are added together.
const maxGroups = 2000

// Group is a share of the rows.
type Group struct {
	// Key is the value of the query's field that selects the group. It is empty if none does.
	Key   string `json:"key"`
	Label string `json:"label"`
	Count int    `json:"count"`
	Bytes int64  `json:"bytes"`
	// Divisible is true of a folder that has folders in it.
	Divisible bool `json:"divisible"`
}

// Groups divides a query's rows by partition, source, type or folder, largest first.
// Folders are those directly inside the query's.
func (t *Table) Groups(ctx context.Context, q Query, by string) ([]Group, error) {
	chosen, err := t.Select(ctx, q.Unsorted())
	if err == nil && by == "folder" {
		err = t.Prepare(ctx)
	}
	if err != nil {
		return nil, err
	}
	groupOf := t.grouping(by, q.Folder)
	var groups []*Group
	for at := range chosen.count {
		if err := game.StoppedAt(ctx, at); err != nil {
			return nil, err
		}
		row := chosen.At(at)
		group := groupOf(row)
		if group.Count == 0 {
			groups = append(groups, group)
		}
		group.Count++
		group.Bytes += t.columns.size(row)
	}
	slices.SortFunc(groups, func(a, b *Group) int {
		return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), strings.Compare(a.Label, b.Label))
	})
	result := []Group{}
	for i, group := range groups {
		if i <= maxGroups {
			result = append(result, *group)
			continue
		}
		rest := result[maxGroups]
		result[maxGroups] = Group{
			Label: words.Number(i+1-maxGroups) + " more", Count: rest.Count + group.Count,
			Bytes: rest.Bytes + group.Bytes,
		}
	}
	return result, nil
}

func (t *Table) grouping(by, folder string) func(row int) *Group {
	byKey := map[string]*Group{}
	group := func(key, label string) *Group {
		if byKey[key] == nil {
			byKey[key] = &Group{Key: key, Label: label}
		}
		return byKey[key]
	}
	switch by {
	case "type":
		return func(row int) *Group {
			kind := t.columns.kind(row)
			return group(kind, kind)
		}
	case "folder":
		unnamed := &Group{Label: "no known path"}
		here := &Group{Label: "in no subfolder"}
		numbers := t.folders.ofRow
		byFolder := make([]*Group, t.folders.len())
		for i := range byFolder {
			path := t.folders.path(i)
			rest, inside := strings.CutPrefix(path, folder)
			switch child, deeper, _ := strings.Cut(rest, "/"); {
			case path == noFolderPath || !inside:
				byFolder[i] = unnamed
			case rest == "":
				byFolder[i] = here
			default:
				byFolder[i] = group(path[:len(path)-len(deeper)], child)
				byFolder[i].Divisible = byFolder[i].Divisible || deeper != ""
			}
		}
		return func(row int) *Group { return byFolder[numbers[row]] }
	}
	bySource := make([]*Group, len(t.sources))
	for i, source := range t.sources {
		switch {
		case by == "source":
			bySource[i] = group(source.Name, source.Name)
		case source.Partition != nil:
			bySource[i] = group(source.Partition.ID, source.Partition.String())
		default:
			bySource[i] = group("", "in no partition")
		}
	}
	return func(row int) *Group { return bySource[t.columns.source(row)] }
}
