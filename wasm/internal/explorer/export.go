package explorer

import (
	"bufio"
	"context"
	"encoding/csv"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/packice/packice/wasm/internal/host"
)

// ExportRequest asks for a query's rows as a file. Format is csv or json.
type ExportRequest struct {
	Query  Query  `json:"query"`
	Format string `json:"format"`
}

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

// Export writes the rows to the call's output, and returns how many there were.
func (s *Session) Export(ctx context.Context, request ExportRequest) (int, error) {
	chosen, err := s.selection(ctx, request.Query)
	if err != nil {
		return 0, err
	}
	out := bufio.NewWriterSize(host.Output(s.host), 4<<20)
	write, finish := jsonRows(out)
	if request.Format == "csv" {
		write, finish = csvRows(out)
	}
	for at := range chosen.count {
		if at%1024 == 0 {
			if s.host.Progress("Saving the list", int64(at), int64(chosen.count)); ctx.Err() != nil {
				return 0, ctx.Err()
			}
		}
		t, handle := s.table, chosen.at(at)
		row := t.row(handle, chosen)
		exported := exportedRow{row.ID, row.Name, row.Name != "" && !row.Hint, row.Type, t.size(handle), row.Source, "", row.State}
		if partition := t.sources[t.source(handle)].partition; partition != nil {
			exported.Partition = partition.ID
		}
		if err := write(exported); err != nil {
			return 0, err
		}
	}
	finish()
	return chosen.count, out.Flush()
}

// A bufio.Writer keeps its first error for Flush, so these need not check each write.

func jsonRows(out *bufio.Writer) (write func(exportedRow) error, finish func()) {
	encoder, separator := json.NewEncoder(out), "["
	encoder.SetEscapeHTML(false)
	write = func(row exportedRow) error {
		_, _ = out.WriteString(separator)
		separator = ","
		return encoder.Encode(row)
	}
	return write, func() { _, _ = out.WriteString(strings.TrimPrefix(separator, ",") + "]\n") }
}

func csvRows(out *bufio.Writer) (write func(exportedRow) error, finish func()) {
	table := csv.NewWriter(out)
	table.UseCRLF = true
	write = func(row exportedRow) error {
		// A spreadsheet would take an ID such as 0012345678901E23 for a number.
		if row.ID != "" {
			row.ID = "0x" + row.ID
		}
		return table.Write([]string{
			row.ID, asText(row.Name), strconv.FormatBool(row.Verified), asText(row.Type),
			strconv.FormatInt(row.Size, 10), asText(row.Source), row.Partition, row.State,
		})
	}
	// Without a byte order mark Excel does not read UTF-8.
	_ = table.Write([]string{"\ufeffid", "name", "verified", "type", "size", "source", "partition", "state"})
	return write, table.Flush
}

// asText keeps a spreadsheet from running a cell as a formula. Where the list
// separator is a semicolon, a cell also begins after each of those.
func asText(cell string) string {
	parts := strings.Split(cell, ";")
	for i, part := range parts {
		if start := strings.TrimLeft(part, ` "`); start != "" && strings.ContainsRune("=+-@\t\r\n", rune(start[0])) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
