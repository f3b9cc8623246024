// Package workbooks is the table of the module that reads and writes .xlsx files.
// It is apart from the others so that the XML decoder is not in the first download.
package workbooks

import (
	"context"
	"encoding/json"
	"io"
	"path"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/internal/format/sheets/workbook"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/page"
)

type converter func(ctx context.Context, out io.Writer, data []byte, progress func(done, total int64)) error

// Table turns a workbook into the JSON of its tables, and the JSON of one table into a workbook.
// Each goes to the call's output.
func Table(h page.Host) page.Table {
	converting := func(verb string, convert converter) page.Method {
		return page.NewMethod(func(ctx context.Context, file host.File) (bool, error) {
			data, err := file.Read(h, sheets.MaxSize)
			if err != nil {
				return false, err
			}
			return host.Stream(h, func(out io.Writer) (bool, error) {
				if err := convert(ctx, out, data, host.Stage(h, verb+" "+path.Base(file.Path))); err != nil {
					return false, fault.In(file.Path, err)
				}
				return true, nil
			})
		})
	}
	return page.Table{"readWorkbook": converting("Reading", read), "writeWorkbook": converting("Writing", write)}
}

func read(ctx context.Context, out io.Writer, data []byte, progress func(done, total int64)) error {
	tables, err := workbook.Read(ctx, data, progress)
	if err != nil {
		return err
	}
	return json.NewEncoder(out).Encode(tables)
}

func write(ctx context.Context, out io.Writer, data []byte, progress func(done, total int64)) error {
	var table sheets.Table
	if err := json.Unmarshal(data, &table); err != nil {
		return err
	}
	return workbook.Write(ctx, out, table, progress)
}
