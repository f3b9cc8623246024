//go:build js && wasm

// Command md5 is the baseline of web/bench/contents.ts: it times one MD5 pass over some bytes.
package main

import (
	"crypto/md5"
	"syscall/js"
	"time"
)

func main() {
	js.Global().Set("timeMD5", js.FuncOf(func(_ js.Value, args []js.Value) any {
		data := make([]byte, args[0].Length())
		js.CopyBytesToGo(data, args[0])
		start := time.Now()
		md5.Sum(data)
		return time.Since(start).Seconds() * 1000
	}))
	select {}
}
