// Package install writes a made-up Glacier install, and its hash list, at any scale.
//
// At scale 1 it has the shape of a large real one: 31 partitions, 145 packages and 60 mods, 1.5 million entries,
// 6 million references and 1.6 million names. The files are sparse, so only their tables take room.
package install

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/packagedef"
)

// Install says where an install is and what it holds. Its JSON is read by web/bench.
type Install struct {
	// Runtime is the folder of packages. The list lies outside it, so that it can be opened without names.
	Runtime   string `json:"runtime"`
	List      string `json:"list"`
	ListBytes int64  `json:"listBytes"`
	Names     int    `json:"names"`
	Entries   int    `json:"entries"`
	// Tables holds the length of each package's header and tables, by file name.
	Tables map[string]int64 `json:"tables"`
}

// TableBytes is the length of all the tables.
func (in Install) TableBytes() int64 {
	var total int64
	for _, length := range in.Tables {
		total += length
	}
	return total
}

func locate(folder string) Install {
	return Install{Runtime: filepath.Join(folder, "Runtime"), List: filepath.Join(folder, "hash_list.txt")}
}

// Write makes an install in folder. The same scale always gives the same bytes.
func Write(folder string, scale float64) (Install, error) {
	in := locate(folder)
	if err := os.MkdirAll(in.Runtime, 0o755); err != nil {
		return in, err
	}
	if err := os.WriteFile(filepath.Join(in.Runtime, packagedef.FileName), []byte(definition()), 0o644); err != nil {
		return in, err
	}
	random := rand.New(rand.NewPCG(1, 2))
	g := newGame(random, scale)
	in.Tables = map[string]int64{}
	var err error
	for _, p := range g.packages {
		in.Tables[p.name.String()], err = p.write(in.Runtime, random)
		if err != nil {
			return in, err
		}
		in.Entries += len(p.resources)
	}
	in.Names = len(g.listed)
	in.ListBytes, err = writeList(in.List, g.listed)
	return in, err
}

func writeList(path string, listed []resource) (int64, error) {
	file, err := os.Create(path)
	if err != nil {
		return 0, err
	}
	var length int64
	out := bufio.NewWriter(file)
	for _, r := range listed {
		// Flush reports any failure.
		n, _ := fmt.Fprintln(out, hashlist.Entry{ID: r.id, Type: r.kind, Text: r.text})
		length += int64(n)
	}
	return length, errors.Join(out.Flush(), file.Close())
}
