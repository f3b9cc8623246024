package converted

// This file decides whether a file is what a copy converts to, allowing for what an editor does when it only saves.

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/savedtext"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/picture"
	"github.com/packice/packice/core/internal/query/contents"
)

// isUntouched reports whether data is the file with that ending that one of the originals converts to.
func (f *file) isUntouched(ctx context.Context, originals []original, ending string, data []byte) bool {
	for _, o := range originals {
		for _, c := range f.waysToConvert(o, ending) {
			// A copy that cannot be read is reported when its differences are looked for.
			if opened, err := c.Open(ctx); err == nil && convertsTo(ctx, opened, ending, data) {
				return true
			}
		}
	}
	return false
}

// waysToConvert lists the ways in which a copy may have been seen when the file was made from it: as it is now, before
// a later patch replaced something that it refers to, and either of those without the type table.
func (f *file) waysToConvert(o original, ending string) []contents.Copy {
	ways := []contents.Copy{o.Copy}
	if o.References.Len() > 0 && o.holder.Partition != nil {
		earlier := o.Copy
		earlier.Neighbour = func(id rrid.ID) (codec.Resource, bool) {
			c, found := contents.AsOf(f.Game.Glacier, id, o.holder, true)
			if !found {
				return codec.Resource{}, false
			}
			return contents.InGame(f.Game, c, o.holder.Partition).Resource, true
		}
		ways = append(ways, earlier)
	}
	if ending == ".json" && o.Types != nil {
		for _, way := range ways {
			way.Types = nil
			ways = append(ways, way)
		}
	}
	return ways
}

func convertsTo(ctx context.Context, opened *contents.Opened, ending string, data []byte) bool {
	if opened.Picture != nil && isPicture(ending) {
		return picture.Unchanged(ctx, opened.Picture, data)
	}
	at := slices.IndexFunc(opened.Files, func(file codec.File) bool { return strings.EqualFold(file.Suffix, ending) })
	if at >= 0 && opened.Wrote != nil {
		return opened.Wrote(data)
	}
	var own bytes.Buffer
	if at < 0 || opened.Files[at].Write(ctx, &own) != nil {
		return false
	}
	switch {
	case bytes.Equal(own.Bytes(), data):
		return true
	case ending == ".txt":
		return bytes.Equal(plainLines(own.Bytes()), plainLines(data))
	case !strings.HasSuffix(ending, ".json"):
		return false
	}
	theirs, err := parseJSON(own.Bytes())
	given, givenErr := parseJSON(data)
	if err != nil || givenErr != nil {
		return false
	}
	if ending == ".json" && opened.Kind != codec.Text {
		theirs, given = withoutCaptions(theirs), withoutCaptions(given)
	}
	return jsontree.Equal(theirs, given)
}

func plainLines(data []byte) []byte {
	text, _ := savedtext.Read(data) // Bytes that are not text are compared as they are.
	return bytes.TrimRight(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), "\n")
}

func parseJSON(data []byte) (*jsontree.Value, error) {
	text, err := savedtext.Read(data)
	if err != nil {
		return nil, err
	}
	return jsontree.Parse(text)
}

// withoutCaptions takes out of a viewer's JSON what depends on where it was seen from, or on the lists of names.
func withoutCaptions(view *jsontree.Value) *jsontree.Value {
	for _, name := range []string{"source", "note", "hint"} {
		view.Delete(name)
	}
	unname := func(list *jsontree.Value) {
		for _, item := range list.Items() {
			item.Delete("name")
		}
	}
	unname(view.Get("strings"))
	for _, e := range view.Get("entities").Items() {
		unname(e.Get("properties"))
	}
	for _, e := range view.Get("otherScenes").Items() {
		unname(e.Get("overrides"))
	}
	return view
}

func isPicture(ending string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".tga", ".dds", ".texture.tga"}, ending)
}
