package api_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io/fs"
	"path"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/sample"
	"github.com/packice/packice/wasm/api"
	"github.com/packice/packice/wasm/internal/explorer"
	"github.com/packice/packice/wasm/internal/host"
)

// page stands in for the browser: it lends files, calls methods and keeps their output.
type page struct {
	t     *testing.T
	table api.Table
	lock  sync.Mutex
	lent  [][]byte

	// readError, when set, fails every read.
	readError  error
	onProgress func()

	// These describe the latest call.
	output    []byte
	bytesRead int
	progress  []api.Progress
}

// newPage serves one module, such as api.Explorer.
func newPage(t *testing.T, module func(host.Host) api.Table) *page {
	p := &page{t: t}
	p.table = module(p)
	return p
}

func (p *page) ReadAt(handle int, into []byte, offset int64) (int, error) {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.readError != nil {
		return 0, p.readError
	}
	n, err := bytes.NewReader(p.lent[handle]).ReadAt(into, offset)
	p.bytesRead += n
	return n, err
}

func (p *page) WriteAt(data []byte, offset int64) (int, error) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.output = append(p.output, make([]byte, max(0, int(offset)+len(data)-len(p.output)))...)
	return copy(p.output[offset:], data), nil
}

func (p *page) Progress(label string, done, total int64) {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.progress = append(p.progress, api.Progress{Label: label, Done: done, Total: total}); p.onProgress != nil {
		p.onProgress()
	}
}

// drop lends files inside a folder or, when that is "", loose.
func (p *page) drop(folder string, files ...filetree.File) explorer.Drop {
	var drop explorer.Drop
	for _, f := range files {
		drop.Files = append(drop.Files, host.File{Handle: len(p.lent), Path: path.Join(folder, f.Path), Size: f.Size, Modified: int64(len(p.lent) + 1)})
		p.lent = append(p.lent, must(fs.ReadFile(filetree.New(f), f.Path)))
	}
	return drop
}

// dropGame lends a made-up game's folder, as if from disk: no resource has a name.
func (p *page) dropGame(game sample.Game) explorer.Drop {
	p.t.Helper()
	built := game.Build()
	if len(built.Mistakes) > 0 {
		p.t.Fatal(built.Mistakes)
	}
	return p.drop(built.Folder, built.Files...)
}

func (p *page) open(drops ...explorer.Drop) explorer.Overview {
	p.t.Helper()
	return call[explorer.Overview](p, "open", explorer.OpenRequest{Drops: drops})
}

func (p *page) rows(query explorer.Query) []explorer.Row {
	p.t.Helper()
	var rows []explorer.Row
	for {
		next := call[explorer.RowsPage](p, "rows", explorer.RowsRequest{Query: query, Start: len(rows), Count: 100})
		if rows = append(rows, next.Rows...); len(next.Rows) == 0 {
			equal(p.t, "total", next.Total, len(rows))
			return rows
		}
	}
}

// reply is an api.Reply as the page receives it. Both fields are empty after a cancelled call.
type reply struct {
	Result json.RawMessage
	Errors []*fault.Error
}

func (p *page) send(ctx context.Context, method string, request any) reply {
	p.output, p.bytesRead, p.progress = nil, 0, nil
	var r reply
	must(0, json.Unmarshal(p.table.Call(ctx, method, must(json.Marshal(request))), &r))
	return r
}

// call requires a method to succeed.
func call[Result any](p *page, method string, request any) Result {
	p.t.Helper()
	var result Result
	r := p.send(p.t.Context(), method, request)
	if err := json.Unmarshal(r.Result, &result); err != nil || r.Errors != nil {
		p.t.Fatalf("%s: errors %v, result %s", method, r.Errors, r.Result)
	}
	return result
}

// refuses requires a method to fail, first of all with this text and a fix.
func (p *page) refuses(method string, request any, text string) []*fault.Error {
	p.t.Helper()
	r := p.send(p.t.Context(), method, request)
	if r.Result != nil || len(r.Errors) == 0 || r.Errors[0].Fix == "" || !strings.Contains(r.Errors[0].Error(), text) {
		p.t.Fatalf("%s: want error %q, got errors %v, result %s", method, text, r.Errors, r.Result)
	}
	return r.Errors
}

func glacier(contents string) sample.Game {
	return sample.Game{System: sample.Glacier, Contents: contents}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %.600s\nwant %.600s", what, must(json.Marshal(got)), must(json.Marshal(want)))
	}
}
