package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

type unit string

const (
	milliseconds unit = "ms"
	byteCount    unit = "bytes"
	pathsFound   unit = "paths"
	percentFound unit = "%"
	decibels     unit = "dB"
)

func (u unit) format(value float64) string {
	if u == byteCount {
		return fmt.Sprintf("%.2f MB", value/1e6)
	}
	if u == decibels {
		return fmt.Sprintf("%.2f dB", value)
	}
	return fmt.Sprintf("%.0f %s", value, u)
}

func (u unit) moreIsBetter() bool { return u == pathsFound || u == percentFound || u == decibels }

func millisecondsSince(start time.Time) float64 { return time.Since(start).Seconds() * 1000 }

// A row is one line of the table, with a sample from each run. Row in web/bench/subject.ts is its JSON.
type row struct {
	Work     string    `json:"work"`
	Unit     unit      `json:"unit"`
	Samples  []float64 `json:"samples"`
	Baseline *baseline `json:"baseline"`
	// Limit bounds the ratio to the baseline or, with no baseline, the measure itself.
	// It is a ceiling, unless more of the unit is better.
	Limit float64 `json:"atMost"`
}

type baseline struct {
	Name    string    `json:"name"`
	Samples []float64 `json:"samples"`
}

// readRows takes a row from each line of JSON.
func readRows(printed []byte) (rows []row, err error) {
	for line := range bytes.Lines(printed) {
		var r row
		if err := json.Unmarshal(line, &r); err != nil {
			return rows, err
		}
		rows = append(rows, r)
	}
	return rows, nil
}

func median(samples []float64) float64 {
	sorted := slices.Sorted(slices.Values(samples))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func printTable(out io.Writer, rows []row) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Work\tMeasured\tBaseline\tRatio\tLimit\tResult")
	for _, r := range rows {
		measured := median(r.Samples)
		judged := measured
		var against, ratio string
		target := r.Unit.format(r.Limit)
		if r.Baseline != nil {
			base := median(r.Baseline.Samples)
			judged = measured / base
			against = r.Unit.format(base) + ", " + r.Baseline.Name
			ratio = fmt.Sprintf("%.2f×", judged)
			target = fmt.Sprintf("%g×", r.Limit)
			if r.Limit < 1 && strings.HasPrefix(r.Work, "Kernel") {
				ratio = fmt.Sprintf("%.1f× faster", 1/judged)
				target = fmt.Sprintf("%.0f× faster", 1/r.Limit)
			}
		}
		met := judged <= r.Limit
		result := "missed"
		if r.Unit.moreIsBetter() {
			met = judged >= r.Limit
			target = "at least " + target
		}
		if met {
			result = "met"
		}
		if r.Limit == 0 && (r.Unit.moreIsBetter() || r.Baseline != nil) {
			target, result = "none", ""
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", r.Work, r.Unit.format(measured), against, ratio, target, result)
	}
	return table.Flush()
}
