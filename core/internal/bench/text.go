package main

import (
	"context"
	"crypto/md5"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/query/gametext"
)

// The counts of resources are about Hitman 3's.
const (
	tables, stringsInTable     = 650, 50
	dialogues, linesInDialogue = 17_500, 3
	languages                  = 10
)

// sentences has two to sixteen words in each of the languages, three of which are not in Latin letters.
func sentences(random *rand.Rand) []string {
	all := make([]string, languages)
	count := 2 + random.IntN(15)
	for slot := range all {
		first := []rune("aaaaaaaа一ぁ")[slot]
		var said strings.Builder
		for range count {
			for range 2 + random.IntN(6) {
				said.WriteRune(first + random.Int32N(26))
			}
			said.WriteByte(' ')
		}
		all[slot] = said.String()
	}
	return all
}

func textResources() (all []rpkg.Resource) {
	random := rand.New(rand.NewPCG(1, 2))
	add := func(kind string, data []byte) { all = append(all, resource(rrid.ID(random.Uint64()>>8), kind, data)) }
	for range tables {
		slots := make([][]text.Line, languages)
		for range stringsInTable {
			key := random.Uint32()
			for slot, said := range sentences(random) {
				slots[slot] = append(slots[slot], text.Line{Key: key, Text: said})
			}
		}
		add("LOCR", text.NewLOCR(text.Hitman, []byte{0}, slots))
	}
	for i := range dialogues {
		var lines [][]string
		for range linesInDialogue {
			lines = append(lines, sentences(random))
		}
		if i == dialogues-1 {
			lines[0][1] = "Take the fiber wire."
		}
		add("DLGE", text.NewDLGE(text.Hitman, text.DialogueHitman, lines))
	}
	return all
}

// timeText leaves the package in the folder text, for web/bench/text.ts.
func timeText(folder string, runs int) error {
	resources := textResources()
	pack, err := rpkg.Build(rpkg.Header{Version: 2}, resources...)
	if err != nil {
		return err
	}
	folder = filepath.Join(folder, "text")
	if err := os.Mkdir(folder, 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(folder, "chunk0.rpkg"), pack, 0o600); err != nil {
		return err
	}
	ctx := context.Background()
	g, _, err := game.Open(ctx, game.Options{}, intake.Input{Name: "Runtime", Files: os.DirFS(folder)})
	if err != nil {
		return err
	}
	defer g.Close()
	var reading, hashing []float64
	for range runs {
		debug.FreeOSMemory()
		start := time.Now()
		read, err := gametext.Read(ctx, g, nil, nil)
		if err != nil {
			return err
		}
		if found, err := read.List(ctx, "fiber wire", ""); err != nil || len(found.Strings) != 1 {
			return fmt.Errorf("the search found %d strings: %w", len(found.Strings), err)
		}
		reading = append(reading, time.Since(start).Seconds()*1000)
		start = time.Now()
		for _, r := range resources {
			md5.Sum(r.Data)
		}
		hashing = append(hashing, time.Since(start).Seconds()*1000)
	}
	return printRow("Native: all text, read and searched", reading, "MD5 of the resources", hashing, 10)
}
