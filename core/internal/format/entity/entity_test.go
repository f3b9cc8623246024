package entity_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/labels"
)

func hall() []entity.Draft {
	return []entity.Draft{
		{ID: 1, Name: "Scene", Parent: -1},
		{ID: 2, Name: "Door", Parent: 2, Connections: []entity.Wiring{{"Opened", 2, "Light"}},
			Properties: []entity.Setting{
				{"locked", true}, {"count", int32(-3)}, {"width", float32(0.1)}, {"odd", float32(math.Inf(1))},
				{"at", [3]float32{1, 2, 3}},
				{"name", "Cellar"}, {"room", entity.Local(2)}, {"nobody", entity.Local(-1)},
				{"mesh", entity.Reference(0)},
			}},
		{ID: 3, Name: "Hall", Parent: 0},
	}
}

func read(t *testing.T, l *entity.Layout, made, named []entity.Draft) codec.Contents {
	t.Helper()
	r := codec.Of(1, "TEMP", entity.WriteTemplate(l, made, 0), codec.Of(0xB, "TBLU", entity.WriteBlueprint(l, named)))
	names := labels.OfWords("locked count width odd at name room nobody mesh")
	r.Label = func(key uint32) string { return names[key] }
	contents, err := entity.Codec.Read(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	contents.Complete(&contents.View)
	return contents
}

func TestEachGamesLayoutIsToldFromItsPointers(t *testing.T) {
	const values = `[true,-3,0.1,"+Inf",[1,2,3],"Cellar","0000000000000003",null,"000000000000000B"]`
	for name, layout := range map[string]*entity.Layout{
		"2016": entity.Hitman2016, "2": entity.Hitman2, "3": entity.Hitman3, "First Light": entity.FirstLight,
	} {
		// Among these counts, a list's length suits more than one layout.
		for count := 3; count <= 44; count++ {
			drafts := hall()
			for len(drafts) < count {
				drafts = append(drafts, entity.Draft{ID: uint64(100 + len(drafts)), Name: "More"})
			}
			c := read(t, layout, drafts, drafts)
			door := c.Entities[1]
			var all []any
			for _, p := range door.Properties {
				all = append(all, p.Value)
			}
			text, err := json.Marshal(all)
			got := fmt.Sprintln(len(c.Entities), c.Hint, door.Name, door.Parent, door.Connections, string(text), err,
				c.Outline.Nodes[2])
			want := fmt.Sprintln(count, "Scene Door 0000000000000003 [{Opened 0000000000000003 Light <nil>}]", values,
				nil, "{0000000000000002 Door  2 }")
			if got != want {
				t.Fatalf("%s:\n got %swant %s", name, got, want)
			}
		}
	}
}

func TestChangesGoByIDAndNotByPlace(t *testing.T) {
	before := hall()
	after := []entity.Draft{
		before[0], before[2], before[1], {ID: 4, Name: "Lamp", Properties: []entity.Setting{{"locked", false}}},
	}
	after[2].Parent = 1
	after[2].Connections = nil
	after[2].Properties = append([]entity.Setting{{"locked", false}, {"room", entity.Local(1)}},
		before[1].Properties[1:6]...)
	changes, err := read(t, entity.Hitman3, after, after).Outline.ChangesFrom(t.Context(),
		read(t, entity.Hitman3, before, before).Outline)
	var got []string
	for _, change := range changes {
		first, _, _ := strings.Cut(change.String(), "\n")
		got = append(got, first)
	}
	want := []string{
		"Door: locked, true → false", "Door: nobody, removed: none", "Door: mesh, removed: 000000000000000B",
		"Door: Opened, removed: Hall → Light", "Lamp, added: locked = false",
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(diff, err)
	}
}

func TestHalvesThatDoNotMatchAreNotMixed(t *testing.T) {
	c := read(t, entity.Hitman3, hall(), hall()[:2])
	if c.Entities[1].Name != "" || c.Entities[1].ID != "#1" || !strings.Contains(c.Note, "has 2 entities") {
		t.Errorf("%+v, %s", c.Entities[1], c.Note)
	}
}

func TestACircleOfParentsLosesNoEntity(t *testing.T) {
	drafts := hall()
	drafts[2].Parent = 1
	if nodes := read(t, entity.Hitman3, drafts, drafts).Outline.Nodes; len(nodes) != 3 {
		t.Error(nodes)
	}
}

func TestARealSceneMatchesItsTwin(t *testing.T) {
	file := func(name string) []byte {
		data, _ := os.ReadFile(realfiles.Path(t, "contents/entities/scene-after/"+name))
		return data
	}
	var twin struct {
		SubEntities []struct {
			EntityID   uint64
			EntityName string
		}
	}
	c, err := entity.Codec.Read(t.Context(), codec.Of(1, "TBLU", file("002358C35FE1FD13.TBLU")))
	if err != nil || json.Unmarshal(file("002358C35FE1FD13.TBLU.JSON"), &twin) != nil {
		t.Fatal(err)
	}
	c.Complete(&c.View)
	if len(c.Entities) != len(twin.SubEntities) {
		t.Fatal(len(c.Entities))
	}
	for i, want := range twin.SubEntities {
		if got := c.Entities[i]; got.ID != fmt.Sprintf("%016x", want.EntityID) || got.Name != want.EntityName {
			t.Errorf("%+v is not %+v", got, want)
		}
	}
}

func TestAPropertyThatIsSetTwiceSaysSo(t *testing.T) {
	drafts := []entity.Draft{{ID: 1, Name: "Door", Properties: []entity.Setting{{"locked", false}, {"locked", true}}}}
	fields := read(t, entity.Hitman3, drafts, drafts).Outline.Fields(0)
	if first, last := fields[0].Name, fields[1].Name; first != last+" (set again below)" {
		t.Errorf("the fields are %q and %q", first, last)
	}
}
