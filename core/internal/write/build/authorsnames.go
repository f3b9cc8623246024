package build

// A resource keeps only hashes. When a file of an opened mod has to be written again, this file gives it back what its
// author wrote and the resource lacks: the file's name, paths, the names of properties, and comments.

import (
	"bytes"
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/savedtext"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/format/typetable"
)

// replacedFile is the path of the opened mod's file of some kind that made a resource and is not carried over, or "".
func (w *modWriter) replacedFile(id rrid.ID, kind string) string {
	for i := 0; w.opened != nil && i < len(w.opened.Files); i++ {
		own := w.opened.Files[i]
		isCarried := func(file filetree.File) bool { return file.Path == own.Path }
		if slices.Contains(own.Makes, id) && strings.HasSuffix(own.Path, "."+kind) &&
			!slices.ContainsFunc(w.files, isCarried) {
			return own.Path
		}
	}
	return ""
}

// fileName is the name for a new file of some kind.
func (w *modWriter) fileName(id rrid.ID, kind string) string {
	if replaced := w.replacedFile(id, kind); replaced != "" {
		return path.Base(replaced)
	}
	return id.String() + "." + kind
}

// inAuthorsWords respells an entity's JSON as the file that it replaces was spelled. It returns it as it is if there is
// no such file, or if the result would be another entity, as when a string happens to look like a hash.
func (w *modWriter) inAuthorsWords(
	ctx context.Context, id rrid.ID, file *jsontree.Value, types *typetable.Table,
) *jsontree.Value {
	replaced := w.replacedFile(id, smf.EntityFile)
	if replaced == "" {
		return file
	}
	var data bytes.Buffer
	linked, err := w.link(ctx, replaced, w.opened.Source(replaced))
	if err != nil || copyFile(linked, &data) != nil {
		return file
	}
	text := savedtext.Unicode(data.Bytes())
	original, err := jsontree.Parse(text)
	if err != nil {
		return file
	}
	spellings := map[string]string{}
	for key, name := range labels.OfWords(string(text)) {
		spellings[strconv.FormatUint(uint64(key), 10)] = name
	}
	addPaths(spellings, original)
	respelled := respell(file, spellings)
	if comments := original.Get("comments"); comments != nil {
		respelled.Set("comments", comments)
	}
	if !makeSameEntity(file, respelled, types) {
		return file
	}
	return respelled
}

// addPaths adds each path in a value under its RRID.
func addPaths(spellings map[string]string, value *jsontree.Value) {
	if text := value.Text(); strings.HasPrefix(text, "[") {
		id, _ := codec.IDOrPath(text)
		spellings[id.String()] = text
	}
	for _, item := range value.Items() {
		addPaths(spellings, item)
	}
	for _, member := range value.Members() {
		addPaths(spellings, member)
	}
}

// respell copies a value, with each member's name and each RRID that has another spelling replaced by that.
func respell(value *jsontree.Value, spellings map[string]string) *jsontree.Value {
	switch value.Kind() {
	case jsontree.List:
		return jsontree.ListOf(value.Items(), func(item *jsontree.Value) *jsontree.Value {
			return respell(item, spellings)
		})
	case jsontree.Object:
		copied := jsontree.NewObject()
		for name, member := range value.Members() {
			// The framework takes these two for the names of files, so they stay hashes.
			if name != "tempHash" && name != "tbluHash" {
				member = respell(member, spellings)
			}
			copied.Set(cmp.Or(spellings[name], name), member)
		}
		return copied
	}
	if spelled := spellings[value.Text()]; strings.HasPrefix(spelled, "[") {
		return jsontree.NewString(spelled)
	}
	return value
}

func makeSameEntity(a, b *jsontree.Value, types *typetable.Table) bool {
	var written [2]codec.Applied
	for i, file := range []*jsontree.Value{a, b} {
		d, err := quickentity.Parse(file.Clone(), types)
		if err != nil || len(d.Check()) > 0 {
			return false
		}
		written[i] = d.Write()
	}
	isSame := func(x, y *codec.Applied) bool {
		return bytes.Equal(x.Data, y.Data) && codec.SameReferences(*x.References, *y.References)
	}
	return isSame(&written[0], &written[1]) && isSame(written[0].Other, written[1].Other)
}
