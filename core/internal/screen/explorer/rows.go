package explorer

import (
	"context"
	"io"
	"strings"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

const maxRowsPerCall = 500

// RowsRequest asks for a stretch of the rows that match a query.
type RowsRequest struct {
	Query rows.Query `json:"query"`
	Start int        `json:"start"`
	Count int        `json:"count"`
}

// RowsPage answers a [RowsRequest].
type RowsPage struct {
	Total   int        `json:"total"`
	Summary string     `json:"summary"`
	Rows    []rows.Row `json:"rows"`
	// Needs is set when the query asks what a resource needs.
	Needs *NeedsSummary `json:"needs"`
}

// NeedsSummary describes all that a resource needs, itself included.
type NeedsSummary struct {
	Bytes int64  `json:"bytes"`
	Text  string `json:"text"`
}

func (s *Session) selection(ctx context.Context, q rows.Query) (*rows.Selection, error) {
	if err := s.needOpen(); err != nil {
		return nil, err
	}
	return s.table.Select(ctx, q)
}

// Prepare indexes the names in the background, so that the first search or sort does not have to wait for that.
func (s *Session) Prepare(ctx context.Context, _ struct{}) (bool, error) {
	if err := s.needOpen(); err != nil {
		return false, err
	}
	return true, s.table.Prepare(ctx)
}

// Rows returns the rows asked for.
func (s *Session) Rows(ctx context.Context, request RowsRequest) (RowsPage, error) {
	selection, err := s.selection(ctx, request.Query)
	if err != nil {
		return RowsPage{}, err
	}
	page := RowsPage{Total: selection.Len(), Summary: selection.Summary(), Rows: []rows.Row{}}
	if selection.Needs != nil {
		page.Needs = &NeedsSummary{selection.Needs.Size, describeNeeds(*selection.Needs)}
	}
	end := min(selection.Len(), request.Start+min(request.Count, maxRowsPerCall))
	for at := max(0, request.Start); at < end; at++ {
		page.Rows = append(page.Rows, selection.Row(at))
	}
	return page, nil
}

func describeNeeds(needs game.Needs) string {
	if len(needs.Copies) == 0 {
		return "This partition or level does not load it."
	}
	var shares []string
	for _, p := range needs.Partitions {
		shares = append(shares, words.Number(needs.Counts[p])+" from "+p.String())
	}
	text := words.Count(len(needs.Copies), "resource")
	if len(shares) > 0 {
		text += ": " + strings.Join(shares, ", ")
	}
	if len(needs.Unresolved) > 0 {
		text += ". Referred to and not found: " + words.Number(len(needs.Unresolved))
	}
	return text + "."
}

// GroupsRequest asks how the rows of a query divide.
type GroupsRequest struct {
	Query rows.Query `json:"query"`
	// By is the query's field to divide on: partition, source, type or folder.
	By string `json:"by"`
}

// Groups divides a query's rows, largest first.
func (s *Session) Groups(ctx context.Context, request GroupsRequest) ([]rows.Group, error) {
	if err := s.needOpen(); err != nil {
		return nil, err
	}
	return s.table.Groups(ctx, request.Query, request.By)
}

// ExportRequest asks for a query's rows as a file. Format is csv or json.
type ExportRequest struct {
	Query  rows.Query `json:"query"`
	Format string     `json:"format"`
}

// Export writes the rows to the call's output, and returns how many there were.
func (s *Session) Export(ctx context.Context, request ExportRequest) (int, error) {
	selection, err := s.selection(ctx, request.Query)
	if err != nil {
		return 0, err
	}
	return host.Stream(s.host, func(out io.Writer) (int, error) {
		return selection.Len(), selection.Export(ctx, out, request.Format, host.Stage(s.host, "Saving the list"))
	})
}
