package explorer

import (
	"context"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/write/patch"
)

// ItemsRequest asks for the draft's contents that match a search.
type ItemsRequest struct {
	Extent
	Text string `json:"text"`
}

// ItemsPage is the list on the Build tab.
type ItemsPage struct {
	// Total counts the items before they are searched.
	Total int         `json:"total"`
	Items []DraftItem `json:"items"`
	More  string      `json:"more"`
}

// DraftItem is a resource or a deletion.
type DraftItem struct {
	ID         rrid.ID `json:"id"`
	Name       string  `json:"name"`
	Deletion   bool    `json:"deletion"`
	Type       string  `json:"type"`
	Size       uint32  `json:"size"`
	Origin     string  `json:"origin"`
	References string  `json:"references"`

	references rpkg.References
}

// Items lists the draft's resources, then its deletions.
func (s *Session) Items(ctx context.Context, request ItemsRequest) (ItemsPage, error) {
	g := s.Game()
	p, err := s.draft.Package(g, patch.Form{})
	if err != nil {
		return ItemsPage{}, err
	}
	var all []DraftItem
	for _, r := range p.Resources {
		all = append(all, DraftItem{
			ID: r.ID, Type: r.Type.String(), Size: r.Size, Origin: p.Origins[r.ID], references: r.References,
		})
	}
	for _, id := range p.Header.Deletions {
		all = append(all, DraftItem{ID: id, Deletion: true})
	}
	named := rows.Naming{Names: idnames.Names{List: s.names.List}, Schemes: rrid.Schemes()}
	if g != nil {
		named = s.table.Naming()
	}
	found, err := rows.Filter(ctx, named, request.Text, all, func(item DraftItem) rows.Item {
		return rows.Item{Name: item.ID.String(), Type: item.Type}
	})
	page := ItemsPage{Total: len(all), Items: firstOf(found, request.Extent), More: request.more(len(found))}
	for i, item := range page.Items {
		page.Items[i].Name = named.Names.Path(item.ID)
		page.Items[i].References = patch.FormatReferences(g, item.references)
	}
	return page, err
}
