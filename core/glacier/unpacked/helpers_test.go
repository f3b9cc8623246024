package unpacked_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
)

var classic = rpkg.Header{Version: 2, Layout: rpkg.Classic}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T any](t rapid.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func fails(t rapid.TB, err, kind error, texts ...string) {
	t.Helper()
	if !errors.Is(err, kind) {
		t.Fatalf("got error %v, want one of kind %q", err, kind)
	}
	mentions(t, []string{err.Error()}, texts...)
}

func mentions(t rapid.TB, messages []string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(strings.Join(messages, "\n"), text) {
			t.Errorf("%q do not mention %q", messages, text)
		}
	}
}

type memory []byte

func (m *memory) WriteAt(p []byte, at int64) (int, error) {
	*m = append(*m, make([]byte, max(0, int(at)+len(p)-len(*m)))...)
	return copy((*m)[at:], p), nil
}

func opener(data []byte) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
}

func reader(data []byte) *rpkg.Reader {
	return must(rpkg.NewReader(bytes.NewReader(data), int64(len(data))))
}

func resource(id rrid.ID, kind, data string) rpkg.Resource {
	return rpkg.Resource{Entry: rpkg.Entry{ID: id, Type: rpkg.TypeOf(kind)}, Data: []byte(data)}
}

func folderOf(namesAndTexts ...string) fstest.MapFS {
	folder := fstest.MapFS{}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		folder[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return folder
}

func planWhole(r *rpkg.Reader, file string, options unpacked.ExtractOptions) *unpacked.Extraction {
	all := unpacked.Selection{Package: r, File: file}
	for i := range r.Len() {
		all.Entries = append(all.Entries, i)
	}
	return must(unpacked.NewExtraction([]unpacked.Selection{all}, options))
}

func extract(r *rpkg.Reader, file string, options unpacked.ExtractOptions) (fstest.MapFS, []string) {
	folder := fstest.MapFS{}
	return folder, must(planWhole(r, file, options).Write(context.Background(),
		unpacked.Output{Add: func(name string, data io.Reader) (err error) {
			if folder[name] != nil {
				return fs.ErrExist
			}
			folder[name] = &fstest.MapFile{}
			folder[name].Data, err = io.ReadAll(data)
			return err
		}}, nil))
}

func read(folder fs.FS) *unpacked.Package { return must(unpacked.Read(context.Background(), folder)) }

func build(p *unpacked.Package, file string) []byte {
	var out memory
	p.NameAs(file)
	must(0, p.Write(context.Background(), &out, nil))
	return out
}

func references(e rpkg.Entry) []rpkg.Reference { return slices.Collect(e.References.All()) }

func readAll(r io.Reader) []byte { return must(io.ReadAll(r)) }
