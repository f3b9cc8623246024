package main

import (
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/text"
)

// writeLines writes a game with so many lines of English to a folder, for build/bench/sheets.go.
func writeLines(folder string, count int) error {
	const linesInTable, english = 1000, 1
	random := rand.New(rand.NewPCG(1, 2))
	var tables []rpkg.Resource
	for ; count > 0; count -= linesInTable {
		slots := make([][]text.Line, languages)
		for key := range min(count, linesInTable) {
			slots[english] = append(slots[english], text.Line{Key: uint32(key), Text: sentences(random)[english]})
		}
		data := text.NewLOCR(text.Hitman, []byte{0}, slots)
		tables = append(tables, resource(rrid.ID(random.Uint64()>>8), "LOCR", data))
	}
	pack, err := rpkg.Build(rpkg.Header{Version: 2}, tables...)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "chunk0.rpkg"), pack, 0o600)
}
