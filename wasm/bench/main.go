//go:build js && wasm

// Command bench times the SIMD kernel and its baselines in a browser. web/bench/kernel.ts runs it.
package main

import (
	"bytes"
	"context"
	"crypto/md5"
	"encoding/binary"
	"slices"
	"strings"
	"syscall/js"
	"time"

	"github.com/packice/packice/core/glacier/bulk"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/wasm/internal/kernel"
)

func main() {
	bulk.Use(kernel.SIMD{})
	paths := bytesOf("benchPaths")
	lines := strings.Split(strings.TrimSpace(string(paths)), "\n")
	// Each returns a count of what it found, so that the two of a pair can be held to one answer.
	subjects := map[string]func() int{"hash": hashing(paths)}
	subjects["candidates"], subjects["candidatesBaseline"] = candidates(lines)
	subjects["search"], subjects["searchBaseline"] = searching(bytesOf("benchList"))
	js.Global().Set("benchRun", js.FuncOf(func(_ js.Value, args []js.Value) any {
		start := time.Now()
		answer := subjects[args[0].String()]()
		return map[string]any{"ms": time.Since(start).Seconds() * 1000, "answer": answer}
	}))
	select {}
}

func bytesOf(global string) []byte {
	data := make([]byte, js.Global().Get(global).Length())
	js.CopyBytesToGo(data, js.Global().Get(global))
	return data
}

// hashing goes from one text of lines to IDs, and counts the odd ones.
func hashing(text []byte) func() int {
	var hasher bulk.Hasher
	room := make([]bulk.Span, 1024)
	ids := make([]rrid.ID, 1024)
	return func() (odd int) {
		for at := 0; at < len(text); {
			var lines []bulk.Span
			lines, at = hasher.Lines(text, at, room)
			hasher.Hash(text, lines, ids)
			for _, id := range ids[:len(lines)] {
				odd += int(id & 1)
			}
		}
		return odd
	}
}

// candidates crosses the paths' folders with their file names, against 100,000 of the paths.
func candidates(lines []string) (withKernel, baseline func() int) {
	const side = 1500
	var folders, endings []string
	var ids []rrid.ID
	set := map[rrid.ID]bool{}
	for i, line := range lines {
		if id := rrid.Hash(line, 0); len(set) < 100_000 && !set[id] {
			set[id] = true
			ids = append(ids, id)
		}
		if cut := strings.LastIndexByte(line, '/') + 1; i%max(1, len(lines)/side) == 0 {
			folders = append(folders, line[:cut])
			endings = append(endings, line[cut:])
		}
	}
	targets := bulk.NewTargets(ids)
	laidOut := bulk.NewEndings(endings)
	withKernel = func() (hits int) {
		prober := bulk.NewProber(targets, func(string, rrid.ID) { hits++ })
		for _, folder := range folders {
			prober.TryEndings(folder, laidOut)
		}
		prober.Flush()
		return hits
	}
	return withKernel, func() (hits int) {
		var path []byte
		for _, folder := range folders {
			for _, ending := range endings {
				path = append(append(path[:0], folder...), ending...)
				if sum := md5.Sum(path); set[rrid.ID(binary.BigEndian.Uint64(sum[:])<<8>>8)] {
					hits++
				}
			}
		}
		return hits
	}
}

// searching counts the names that hold each of three words taken from the list.
func searching(text []byte) (withKernel, baseline func() int) {
	list, err := hashlist.Parse(context.Background(), text, nil)
	if err != nil {
		panic(err)
	}
	var folded []byte
	var needles []string
	for i := range list.Len() {
		name := list.Folded(i)
		folded = append(append(folded, name...), '\n')
		if file := name[strings.LastIndexByte(name, '/')+1:]; len(needles) < 3 && len(file) > 16 &&
			i >= len(needles)*list.Len()/3 {
			needles = append(needles, file[:6+4*len(needles)])
		}
	}
	withKernel = func() (found int) {
		for _, needle := range needles {
			found += len(slices.Collect(list.Search(context.Background(), needle)))
		}
		return found
	}
	return withKernel, func() (found int) {
		for _, needle := range needles {
			for rest := folded; ; found++ {
				at := bytes.Index(rest, []byte(needle))
				if at < 0 {
					break
				}
				rest = rest[at+bytes.IndexByte(rest[at:], '\n'):]
			}
		}
		return found
	}
}
