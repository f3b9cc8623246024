package explorer

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/words"
)

// maxGroups bounds a folder's listing and a treemap. Smaller groups are added together.
const maxGroups = 2000

// GroupsRequest asks how the rows of a query divide.
type GroupsRequest struct {
	Query Query `json:"query"`
	// By is the query's field to divide on: partition, source, type or folder.
	By string `json:"by"`
}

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

// Groups divides a query's rows, largest first. Folders are those directly inside the query's.
func (s *Session) Groups(ctx context.Context, request GroupsRequest) ([]Group, error) {
	request.Query.Sort, request.Query.Descending = "", false
	chosen, err := s.selection(ctx, request.Query)
	if err != nil {
		return nil, err
	}
	t := s.table
	groupOf := t.grouping(request.By, request.Query.Folder)
	var groups []*Group
	for at := range chosen.count {
		if at%cancelStride == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		row := chosen.at(at)
		group := groupOf(row)
		if group.Count == 0 {
			groups = append(groups, group)
		}
		group.Count++
		group.Bytes += t.size(row)
	}
	slices.SortFunc(groups, func(a, b *Group) int { return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), strings.Compare(a.Label, b.Label)) })
	result := []Group{}
	for i, group := range groups {
		if i <= maxGroups {
			result = append(result, *group)
			continue
		}
		rest := result[maxGroups]
		result[maxGroups] = Group{Label: words.Number(i+1-maxGroups) + " more", Count: rest.Count + group.Count, Bytes: rest.Bytes + group.Bytes}
	}
	return result, nil
}

func (t *table) grouping(by, folder string) func(row int) *Group {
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
			kind := t.kind(row)
			return group(t.kinds.texts[kind], t.kinds.texts[kind])
		}
	case "folder":
		unnamed, here := &Group{Label: "no known path"}, &Group{Label: "in no subfolder"}
		numbers := t.folderNumbers()
		byFolder := make([]*Group, len(t.folders.texts))
		for i, path := range t.folders.texts {
			rest, inside := strings.CutPrefix(path, folder)
			switch child, deeper, _ := strings.Cut(rest, "/"); {
			case i == noFolder || !inside:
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
			bySource[i] = group(source.name, source.name)
		case source.partition != nil:
			bySource[i] = group(source.partition.ID, source.partition.String())
		default:
			bySource[i] = group("", "in no partition")
		}
	}
	return func(row int) *Group { return bySource[t.source(row)] }
}
