package rows

import (
	"bufio"
	"context"
	"io"
	"strconv"
	"strings"

	"github.com/packice/packice/core/internal/base/csvcells"
	"github.com/packice/packice/core/internal/base/jsonout"
	"github.com/packice/packice/core/internal/game"
)

// exportedRow is a format that people keep: add keys, and never change one.
type exportedRow struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Verified  bool   `json:"verified"`
	Type      string `json:"type"`
	Size      int64  `json:"size"`
	Source    string `json:"source"`
	Partition string `json:"partition"`
	State     string `json:"state"`
}

// Export writes the rows as csv or json. progress counts rows.
func (s *Selection) Export(ctx context.Context, to io.Writer, format string, progress game.Progress) error {
	out := bufio.NewWriter(to)
	newWriter := jsonRows
	if format == "csv" {
		newWriter = csvRows
	}
	write, finish := newWriter(out)
	c := s.table.columns
	for position := range s.count {
		if position%1024 == 0 {
			progress(int64(position), int64(s.count))
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		at := s.At(position)
		row := s.Row(position)
		exported := exportedRow{
			ID: row.ID, Name: row.Name, Verified: row.Name != "" && !row.Hint,
			Type: row.Type, Size: c.size(at), Source: row.Source, State: row.State,
		}
		if partition := s.table.sources[c.source(at)].Partition; partition != nil {
			exported.Partition = partition.ID
		}
		if err := write(exported); err != nil {
			return err
		}
	}
	finish()
	return out.Flush()
}

// A bufio.Writer keeps its first error for Flush, so these need not check each write.

func jsonRows(out *bufio.Writer) (write func(exportedRow) error, finish func()) {
	separator := "["
	encoder := jsonout.NewEncoder(out)
	write = func(row exportedRow) error {
		_, _ = out.WriteString(separator)
		separator = ","
		return encoder.Encode(row)
	}
	return write, func() { _, _ = out.WriteString(strings.TrimPrefix(separator, ",") + "]\n") }
}

func csvRows(out *bufio.Writer) (write func(exportedRow) error, finish func()) {
	table := csvcells.NewWriter(out, "id", "name", "verified", "type", "size", "source", "partition", "state")
	write = func(row exportedRow) error {
		return table.Write([]string{
			csvcells.ID(row.ID), csvcells.Text(row.Name), strconv.FormatBool(row.Verified), csvcells.Text(row.Type),
			strconv.FormatInt(row.Size, 10), csvcells.Text(row.Source), row.Partition, row.State,
		})
	}
	return write, table.Flush
}
