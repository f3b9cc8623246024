package contents

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
)

func referringTo(r codec.Resource, ids ...rrid.ID) codec.Resource {
	var references []rpkg.Reference
	for _, id := range ids {
		references = append(references, rpkg.Reference{ID: id, Flag: 0x1F})
	}
	r.References = rpkg.NewReferences(rpkg.FlagsFirst, references...)
	return r
}

// changeLines leaves out the zeros that an ID begins with.
func changeLines(t *testing.T, older, newer codec.Resource) (lines []string) {
	t.Helper()
	changes, err := Changes(t.Context(), Copy{Resource: older}, Copy{Resource: newer})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range changes {
		lines = append(lines, strings.ReplaceAll(c.String(), strings.Repeat("0", 15), ""))
	}
	return lines
}

func TestReferencesAreComparedByPosition(t *testing.T) {
	r := codec.Of(1, "MATI", []byte{0, 1})
	for _, c := range []struct {
		ids  []rrid.ID
		want []string
	}{
		{[]rrid.ID{0xA, 0xB, 0xC}, nil},
		{[]rrid.ID{0xB, 0xA, 0xC}, []string{
			"Order of references, B at index 1 → B at index 0",
			"Order of references, A at index 0 → A at index 1",
		}},
		{[]rrid.ID{0xD, 0xA, 0xB, 0xC}, []string{
			"Reference, added: D at index 0, flag 1F (install)",
			"Order of references, 3 references, starting with A, are numbers 0 to 2 in the list → " +
				"3 references, starting with A, are numbers 1 to 3 in the list",
		}},
		{[]rrid.ID{0xA, 0xB}, []string{"Reference, removed: C at index 2, flag 1F (install)"}},
	} {
		if got := changeLines(t, referringTo(r, 0xA, 0xB, 0xC), referringTo(r, c.ids...)); !slices.Equal(got, c.want) {
			t.Errorf("%v: %q", c.ids, got)
		}
	}
}

func TestOnlyEqualListsOfReferencesHaveNoChanges(t *testing.T) {
	choices := []rpkg.Reference{{ID: 1, Flag: 0x1F}, {ID: 1, Flag: 0x9F}, {ID: 2, Flag: 0x1F}}
	list := rapid.SliceOfN(rapid.SampledFrom(choices), 0, 3)
	property.Check(t, func(r *rapid.T) {
		a, b := list.Draw(r, "older"), list.Draw(r, "newer")
		older, newer := rpkg.NewReferences(rpkg.FlagsFirst, a...), rpkg.NewReferences(rpkg.FlagsFirst, b...)
		changes := referenceChanges(older, newer)
		if slices.Equal(a, b) != (changes == nil) {
			r.Fatal(changes)
		}
	})
}

func TestAReferenceOfOneKindInTwoFormsIsNoChange(t *testing.T) {
	in := func(form rpkg.Form, kind rpkg.Kind) rpkg.References {
		return rpkg.NewReferences(form, rpkg.Reference{ID: 1, Flag: form.Flag(kind)})
	}
	for kind, want := range map[rpkg.Kind]int{rpkg.Weak: 0, rpkg.Install: 1} {
		if changes := referenceChanges(in(rpkg.IDsFirst, rpkg.Weak), in(rpkg.FlagsFirst, kind)); len(changes) != want {
			t.Error(kind, changes)
		}
	}
}

// doorOpenedBy is a template of a door and two guards of one name. The door has a link to one of them.
func doorOpenedBy(guard int) codec.Resource {
	link := entity.Setting{Name: "m_eidParent", Value: entity.Local(guard)}
	drafts := []entity.Draft{
		{ID: 1, Name: "Door", Parent: -1, Properties: []entity.Setting{link}},
		{ID: 2, Name: "Guard"}, {ID: 3, Name: "Guard"},
	}
	blueprint := codec.Of(2, "TBLU", entity.WriteBlueprint(entity.Hitman3, drafts))
	return codec.Of(1, "TEMP", entity.WriteTemplate(entity.Hitman3, drafts, 0), blueprint)
}

func TestAnEntitysChangedPropertyHidesNoOtherChange(t *testing.T) {
	older, newer := referringTo(doorOpenedBy(1), 2), referringTo(doorOpenedBy(2), 2, 0xA)
	got := changeLines(t, older, newer)
	if len(got) != 2 || !strings.HasSuffix(got[0], `Guard ("2") → Guard ("3")`) ||
		!strings.HasPrefix(got[1], "Reference, added: A") {
		t.Errorf("%q", got)
	}
}

func TestALongValueIsShownWhereItDiffersAndSearchedWhole(t *testing.T) {
	filler := strings.Repeat("and so on ", 300)
	with := func(word string) Copy {
		return Copy{Resource: codec.Of(1, "JSON", fmt.Appendf(nil, `{"a": "%skettle %[1]s%s %[1]s"}`, filler, word))}
	}
	changes, err := Changes(t.Context(), with("left"), with("right"))
	if err != nil || len(changes) != 1 {
		t.Fatal(changes, err)
	}
	line := changes[0].String()
	if !strings.Contains(line, "on left and") || !strings.Contains(line, "on right and") || len(line) > 1000 {
		t.Error(line)
	}
	if !changes[0].Mentions("kettle") || changes[0].Mentions("teapot") {
		t.Error("the search does not go by the whole value")
	}
}

func TestEntitiesOfOneNameAreToldApartByTheirIDs(t *testing.T) {
	scene := func(sight float32) codec.Resource {
		sees := []entity.Setting{{Name: "m_fSight", Value: sight}}
		drafts := []entity.Draft{
			{ID: 1, Name: "Door", Parent: -1, Properties: sees},
			{ID: 2, Name: "Guard", Properties: sees}, {ID: 3, Name: "Guard", Properties: sees},
		}
		blueprint := codec.Of(2, "TBLU", entity.WriteBlueprint(entity.Hitman3, drafts))
		return referringTo(codec.Of(1, "TEMP", entity.WriteTemplate(entity.Hitman3, drafts, 0), blueprint), 2)
	}
	var names []string
	for _, line := range changeLines(t, scene(1), scene(2)) {
		name, _, _ := strings.Cut(line, ":")
		names = append(names, name)
	}
	if !slices.Equal(names, []string{"Door", "Guard (2)", "Guard (3)"}) {
		t.Errorf("%q", names)
	}
}
