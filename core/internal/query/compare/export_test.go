package compare

import (
	"slices"
	"strings"
	"testing"
)

func TestAnExportListsEachDifferenceOnce(t *testing.T) {
	changed := func(name, partition, note string) Difference {
		return Difference{Name: name, Partition: partition, Change: Changed, Note: note}
	}
	var out strings.Builder
	count, err := Export(&out, []Difference{changed("x", "p0", ""), changed("x", "p1", ""), changed("y", "p0", "")},
		[]AffectedMod{
			{Source: "Dusk", Resources: []Difference{changed("x", "p1", "It fails."), changed("z", "p0", "")}},
			{Source: "Dawn", Resources: []Difference{
				changed("x", "p1", ""), changed("y", "p2", ""), changed("z", "p0", ""),
			}},
		}, "csv")
	want := []string{
		"changed,x,,,p0,,,", "changed,x,,,p1,,Dusk; Dawn,Dusk: It fails.", "changed,y,,,p0,,Dawn,",
		"changed-under-mod,z,,,p0,,Dusk; Dawn,", "",
	}
	if got := strings.Split(out.String(), "\r\n")[1:]; err != nil || count != 4 || !slices.Equal(got, want) {
		t.Errorf("got %d rows: %q, %v", count, got, err)
	}
}
