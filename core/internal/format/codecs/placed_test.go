package codecs

import (
	"testing"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/text"
)

func TestPlaced(t *testing.T) {
	for _, c := range []struct{ operation, place, value, want string }{
		{gamejson.MergeItems, "", `{"a":{"Damage":5}}`, "/a/Damage"},
		{gamejson.MergeItems, "", `{"a":{"Damage":5,"Name":"x"}}`, "/a"},
		{gamejson.MergeItems, "", `{"a":{"Damage":5},"b":{"Damage":5}}`, Anywhere},
		{gamejson.PatchJSON, "", `{"op":"remove","path":"/a~1b/c"}`, "/a~1b/c"},
		{quickentity.Patch, "", `{"RemoveEntityByID":"cafe"}`, "/entities/000000000000cafe"},
		{quickentity.EndPatch, "", "", Anywhere},
		{text.SetText, "en/1", "Play", "en/1"},
		{"delete", "", "", ""},
	} {
		if got := Placed(codec.Edit{Operation: c.operation, Place: c.place, Value: c.value}).Place; got != c.want {
			t.Errorf("%s %s is placed at %q, want %q", c.operation, c.value, got, c.want)
		}
	}
}
