package main

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
)

// nativeSheets compares the command's peak memory for a workbook with that for the same sheet as CSV.
func nativeSheets(ctx context.Context, s settings) ([]row, error) {
	folder, err := os.MkdirTemp("", "packice-sheets-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	text, err := prepareSheets(ctx, folder, int(800_000*s.scale))
	if err != nil {
		return nil, err
	}
	saving, reading := map[string][]float64{}, map[string][]float64{}
	for range s.runs {
		for _, format := range []string{"xlsx", "csv"} {
			saved, saveErr := text("-o", "saved."+format)
			// The search finds nothing, so that writing adds nothing to the figure.
			read, readErr := text("--merge", "filled."+format, "--search", "no such line", "-o", "none.csv")
			if err := errors.Join(saveErr, readErr); err != nil {
				return nil, err
			}
			saving[format] = append(saving[format], saved)
			reading[format] = append(reading[format], read)
		}
	}
	const asCSV = "the same sheet as CSV"
	return []row{
		{"Native: saving a large .xlsx, memory", byteCount, saving["xlsx"], &baseline{asCSV, saving["csv"]}, 1.5},
		{"Native: reading it, translated, memory", byteCount, reading["xlsx"], &baseline{asCSV, reading["csv"]}, 1.5},
	}, nil
}

// textCommand runs `packice text` on a game with some flags, and returns its peak memory.
type textCommand func(flags ...string) (float64, error)

// prepareSheets writes the command, a game, filled.csv and filled.xlsx to a folder.
func prepareSheets(ctx context.Context, folder string, lines int) (textCommand, error) {
	game := filepath.Join(folder, "Runtime")
	if err := os.Mkdir(game, 0o700); err != nil {
		return nil, err
	}
	command, err := prepareCommand(ctx, folder, "-lines", strconv.Itoa(lines), game)
	if err != nil {
		return nil, err
	}
	text := func(flags ...string) (float64, error) {
		if err := forgetOwnPeak(); err != nil {
			return 0, err
		}
		run := exec.CommandContext(ctx, command, append([]string{"text", game, "--force"}, flags...)...)
		run.Dir = folder
		if printed, err := run.CombinedOutput(); err != nil {
			return 0, fmt.Errorf("packice text %v: %w: %s", flags, err, printed)
		}
		return peakMemory(run.ProcessState)
	}
	if _, err := text("-o", "saved.csv"); err != nil {
		return nil, err
	}
	if err := fillSheet(filepath.Join(folder, "saved.csv"), filepath.Join(folder, "filled.csv")); err != nil {
		return nil, err
	}
	_, err = text("--merge", "filled.csv", "-o", "filled.xlsx")
	return text, err
}

// fillSheet copies a sheet, and gives each row a translation about as long as its source.
func fillSheet(from, to string) error {
	empty, err := os.Open(from)
	if err != nil {
		return err
	}
	defer empty.Close()
	filled, err := os.Create(to)
	if err != nil {
		return err
	}
	in, out := csv.NewReader(empty), csv.NewWriter(filled)
	cells, err := in.Read()
	source, translation := slices.Index(cells, "source"), slices.Index(cells, "translation")
	for err == nil {
		_ = out.Write(cells) // An error waits for Flush.
		cells, err = in.Read()
		if err == nil {
			cells[translation] = cells[source] + "çıkış"
		}
	}
	if errors.Is(err, io.EOF) {
		out.Flush()
		err = out.Error()
	}
	return errors.Join(err, filled.Close())
}
