//go:build js && wasm

// Command decode is a baseline of web/bench/search.ts: it times decompressing all of a package that is in memory.
package main

import (
	"bytes"
	"syscall/js"
	"time"

	"github.com/packice/packice/core/glacier/rpkg"
)

func main() {
	js.Global().Set("timeDecoding", js.FuncOf(func(_ js.Value, args []js.Value) any {
		file := make([]byte, args[0].Length())
		js.CopyBytesToGo(file, args[0])
		p, err := rpkg.NewReader(bytes.NewReader(file), int64(len(file)))
		var room []byte
		start := time.Now()
		for i := 0; err == nil && i < p.Len(); i++ {
			e := p.Entry(i)
			var data []byte
			data, err = e.Decode(file[e.Offset:][:e.StoredSize()], room)
			if e.Compressed() {
				room = data
			}
		}
		if err != nil {
			panic(err)
		}
		return time.Since(start).Seconds() * 1000
	}))
	select {}
}
