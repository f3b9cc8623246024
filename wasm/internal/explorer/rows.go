package explorer

import (
	"context"
	"strings"
)

const maxRowsPerCall = 500

// RowsRequest asks for a stretch of the rows that match a query.
type RowsRequest struct {
	Query Query `json:"query"`
	Start int   `json:"start"`
	Count int   `json:"count"`
}

// RowsPage answers a [RowsRequest].
type RowsPage struct {
	Total   int    `json:"total"`
	Summary string `json:"summary"`
	Rows    []Row  `json:"rows"`
	// Needs is set when the query asks what a resource needs.
	Needs *NeedsSummary `json:"needs"`
}

// Row is one copy of a resource.
type Row struct {
	// Handle addresses the row, since JSON would mangle a name that is not UTF-8.
	Handle int `json:"handle"`
	// ID is empty for C4.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Short is the telling part of the name, for a narrow column.
	Short string `json:"short"`
	// Hint is true when the name is the hash list's guess, not the path.
	Hint   bool   `json:"hint"`
	Type   string `json:"type"`
	Size   *int64 `json:"size"`
	Source string `json:"source"`
	State  string `json:"state"`
}

// Rows filters and sorts if the query is new, and returns the rows asked for.
func (s *Session) Rows(ctx context.Context, request RowsRequest) (RowsPage, error) {
	chosen, err := s.selection(ctx, request.Query)
	if err != nil {
		return RowsPage{}, err
	}
	page := RowsPage{Total: chosen.count, Summary: chosen.summary(s.table), Rows: []Row{}, Needs: chosen.needs}
	for at := max(0, request.Start); at < min(chosen.count, request.Start+min(request.Count, maxRowsPerCall)); at++ {
		page.Rows = append(page.Rows, s.table.row(chosen.at(at), chosen))
	}
	return page, nil
}

func (t *table) row(handle int, chosen *selection) Row {
	kind := t.kind(handle)
	row := Row{Handle: handle, Type: t.kinds.texts[kind], Source: t.sources[t.source(handle)].name}
	row.Name, row.Hint = t.name(handle)
	if row.Short = row.Name; t.id != nil {
		row.ID, row.Short = t.id(handle).String(), sourcePath(row.Name)
	}
	if !t.rootsOnly {
		row.Size, row.State = new(t.size(handle)), t.state(handle, chosen.from).String()
	}
	return row
}

// sourcePath is the path at the heart of a Resource ID. Other text is returned as it is.
func sourcePath(name string) string {
	end := strings.IndexByte(name, ']')
	if end < 0 || name[0] != '[' {
		return name
	}
	return strings.TrimLeft(name[:end], "[")
}
