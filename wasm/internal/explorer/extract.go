package explorer

import (
	"bufio"
	"context"
	"io"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/words"
	"github.com/packice/packice/core/workspace"
	"github.com/packice/packice/wasm/internal/host"
)

// maxPicks bounds what a draft, which the page sends with every call, takes from the table at once.
const maxPicks = 50_000

// RowSet is one row or, with no handle, the rows of a query.
type RowSet struct {
	Handle *int  `json:"handle"`
	Query  Query `json:"query"`
}

func (s *Session) copies(ctx context.Context, set RowSet) ([]mount.Copy, error) {
	if err := s.needOpen(); err != nil {
		return nil, err
	}
	if s.open.C4 != nil {
		// The refusal, and its reason, are the workspace's.
		_, err := s.open.ExtractZip(ctx, io.Discard, nil, workspace.ExtractOptions{})
		return nil, err
	}
	if _, err := s.glacierViewpoint(""); err != nil {
		return nil, err
	}
	if set.Handle != nil {
		return []mount.Copy{mount.Copy(*set.Handle)}, s.needRow(*set.Handle)
	}
	set.Query.Sort, set.Query.Descending = "", false
	chosen, err := s.selection(ctx, set.Query)
	if err != nil {
		return nil, err
	}
	copies := make([]mount.Copy, chosen.count)
	for at := range copies {
		copies[at] = mount.Copy(chosen.at(at))
	}
	return copies, nil
}

// Amount is how much a set of rows holds.
type Amount struct {
	Count int   `json:"count"`
	Bytes int64 `json:"bytes"`
	// Empty is true when there would be nothing to extract.
	Empty bool `json:"empty"`
}

// Measure adds up a set of rows.
func (s *Session) Measure(ctx context.Context, set RowSet) (Amount, error) {
	copies, err := s.copies(ctx, set)
	if err != nil {
		return Amount{}, err
	}
	amount := Amount{Count: len(copies), Empty: len(copies) == 0 && s.wholePackage(set) == nil}
	for _, c := range copies {
		amount.Bytes += s.table.size(int(c))
	}
	return amount, nil
}

// ExtractRequest asks for a set of rows as a ZIP. SideFiles is meta, json or none.
type ExtractRequest struct {
	RowSet
	SideFiles string `json:"sideFiles"`
	ByPath    bool   `json:"byPath"`
}

// Extract writes the ZIP to the call's output, and returns any warnings.
func (s *Session) Extract(ctx context.Context, request ExtractRequest) ([]string, error) {
	copies, err := s.copies(ctx, request.RowSet)
	if err != nil {
		return nil, err
	}
	options := workspace.ExtractOptions{SideFiles: request.SideFiles, ByPath: request.ByPath, Progress: host.Stage(s.host, "Extracting")}
	if whole := s.wholePackage(request.RowSet); whole != nil {
		copies, options.Packages = nil, []*mount.Package{whole}
	}
	return s.stream(func(out io.Writer) ([]string, error) { return s.open.ExtractZip(ctx, out, copies, options) })
}

// wholePackage is the package that a set is all of, if it is. A patch that only deletes has no rows, and is still worth extracting.
func (s *Session) wholePackage(set RowSet) *mount.Package {
	q := set.Query
	if set.Handle != nil || q != (Query{Source: q.Source, From: q.From, Sort: q.Sort, Descending: q.Descending}) {
		return nil
	}
	return s.open.Glacier.Package(q.Source)
}

// PackFolder writes the .pak of a top-level C4 folder to the call's output, and returns any warnings.
func (s *Session) PackFolder(ctx context.Context, source string) ([]string, error) {
	if err := s.needOpen(); err != nil {
		return nil, err
	}
	return s.stream(func(out io.Writer) ([]string, error) {
		return s.open.PackFolder(ctx, out, source, host.Stage(s.host, "Packing"))
	})
}

func (s *Session) stream(write func(io.Writer) ([]string, error)) ([]string, error) {
	out := bufio.NewWriterSize(host.Output(s.host), 4<<20)
	warnings, err := write(out)
	if err != nil {
		return nil, err
	}
	return append([]string{}, warnings...), out.Flush()
}

// PickedCopy names a copy in a way that outlives a reopening.
type PickedCopy struct {
	ID     rrid.ID `json:"id"`
	Source string  `json:"source"`
}

// Pick names a set of rows, in load order.
func (s *Session) Pick(ctx context.Context, set RowSet) ([]PickedCopy, error) {
	copies, err := s.copies(ctx, set)
	if err != nil {
		return nil, err
	}
	if len(copies) > maxPicks {
		return nil, fault.New(fault.ErrUsage, "Narrow the search first.", "%s are listed, and at most %s can be added at once", words.Count(len(copies), "row"), words.Number(maxPicks))
	}
	picks := make([]PickedCopy, len(copies))
	for i, c := range copies {
		p, _ := s.open.Glacier.Locate(c)
		picks[i] = PickedCopy{s.open.Glacier.ID(c), p.OnDisk}
	}
	return picks, nil
}
