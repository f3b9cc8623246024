package page_test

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
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/page"
	"github.com/packice/packice/core/sample"
)

// browser lends files, calls methods and keeps their output.
type browser struct {
	t     *testing.T
	table page.Table
	lock  sync.Mutex
	lent  [][]byte

	// readError, when set, fails every read.
	readError  error
	onProgress func()

	// These describe the latest call.
	output    []byte
	bytesRead int
	progress  []page.Progress
}

// newBrowser serves one module, such as games.Table.
func newBrowser(t *testing.T, module func(host.Host) page.Table) *browser {
	p := &browser{t: t}
	p.table = module(p)
	return p
}

func (p *browser) ReadAt(handle int, into []byte, offset int64) (int, error) {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.readError != nil {
		return 0, p.readError
	}
	n, err := bytes.NewReader(p.lent[handle]).ReadAt(into, offset)
	p.bytesRead += n
	return n, err
}

func (p *browser) WriteAt(data []byte, offset int64) (int, error) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.output = append(p.output, make([]byte, max(0, int(offset)+len(data)-len(p.output)))...)
	return copy(p.output[offset:], data), nil
}

func (p *browser) Progress(label string, done, total int64) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.progress = append(p.progress, page.Progress{Label: label, Done: done, Total: total})
	if p.onProgress != nil {
		p.onProgress()
	}
}

// drop lends files inside a folder or, when that is "", loose. All have one time, as files out of one archive do.
func (p *browser) drop(folder string, files ...filetree.File) explorer.Drop {
	var drop explorer.Drop
	for _, f := range files {
		drop.Files = append(drop.Files, host.File{
			Handle: len(p.lent), Path: path.Join(folder, f.Path), Size: f.Size, Modified: 1,
		})
		p.lent = append(p.lent, must(fs.ReadFile(filetree.New(f), f.Path)))
	}
	return drop
}

// dropGame lends a made-up game's folder, as if from disk: no resource has a name.
func (p *browser) dropGame(game sample.Game) explorer.Drop {
	p.t.Helper()
	built := game.Build()
	if len(built.Mistakes) > 0 {
		p.t.Fatal(built.Mistakes)
	}
	return p.drop(built.Folder, built.Files...)
}

// open starts again with these drops.
func (p *browser) open(drops ...explorer.Drop) explorer.Overview {
	p.t.Helper()
	return *call[*explorer.Overview](p, "restore", explorer.Log{Drops: drops})
}

// add drops on what is open.
func (p *browser) add(drop explorer.Drop) explorer.Opened {
	p.t.Helper()
	return call[explorer.Opened](p, "open", drop)
}

func (p *browser) rows(query rows.Query) []rows.Row {
	p.t.Helper()
	var all []rows.Row
	for {
		next := call[explorer.RowsPage](p, "rows", explorer.RowsRequest{Query: query, Start: len(all), Count: 100})
		if len(next.Rows) == 0 {
			equal(p.t, "total", next.Total, len(all))
			return all
		}
		all = append(all, next.Rows...)
	}
}

// reply is an page.Reply as the page receives it. Both fields are empty after a cancelled call.
type reply struct {
	Result json.RawMessage
	Errors []*fault.Error
}

func (p *browser) send(ctx context.Context, method string, request any) reply {
	p.output, p.bytesRead, p.progress = nil, 0, nil
	var r reply
	must(0, json.Unmarshal(p.table.Call(ctx, method, must(json.Marshal(request))), &r))
	return r
}

// call requires a method to succeed.
func call[Result any](p *browser, method string, request any) Result {
	p.t.Helper()
	var result Result
	r := p.send(p.t.Context(), method, request)
	if err := json.Unmarshal(r.Result, &result); err != nil || r.Errors != nil {
		p.t.Fatalf("%s: errors %v, result %s", method, r.Errors, r.Result)
	}
	return result
}

// refuses requires a method to fail, first of all with this text and a fix.
func (p *browser) refuses(method string, request any, text string) []*fault.Error {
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
