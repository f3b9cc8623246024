package page_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/builder"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/write/extract"
	"github.com/packice/packice/core/sample"
)

const title = "[assembly:/ui/menu/title.png].gfx"

func (p *browser) extractAll() filetree.File {
	p.t.Helper()
	call[[]string](p, "extract", explorer.ExtractRequest{})
	return filetree.Bytes("resources.zip", p.output)
}

func TestAFolderDroppedAgainLosesNothing(t *testing.T) {
	p := newWorkshop(t)
	kept, removed := filetree.Bytes(sound+".PRIM", nil), filetree.Bytes("00000000000000E2.PRIM", nil)
	deleting := must(rpkg.Build(rpkg.Header{Version: 1, Layout: rpkg.Classic, Patch: true, Deletions: []rrid.ID{7}}))
	meta := filetree.Bytes("mod.meta", deleting)
	p.addResources(p.drop("mod", kept, removed, meta))
	p.editItem(builder.ItemEdit{Kind: "references", ID: sound, Text: "00000000000000AA"})
	for _, c := range []struct {
		files  []filetree.File
		note   string
		inputs int
	}{
		{[]filetree.File{kept, meta}, "stays too, as it has 1 resource that this one lacks", 2},
		{[]filetree.File{kept, removed, meta}, "takes the place of the mod that was added before", 1},
	} {
		_, added := p.addResources(p.drop("mod", c.files...))
		equal(t, added.Notes[0], strings.Contains(added.Notes[0], c.note), true)
		equal(t, "inputs", len(call[builder.ItemsPage](p, "items", nil).Inputs), c.inputs)
		equal(t, "summary", p.plan().Summary, "2 resources and 1 deletion")
		equal(t, "the edit", p.items(sound)[0].References, "5F 00000000000000AA\n")
	}
}

func TestAResourceAndItsDeletionAreNeverBothBuilt(t *testing.T) {
	p := newWorkshop(t)
	p.editItem(builder.ItemEdit{Kind: "delete", ID: sound})
	p.addResources(p.drop("mod", filetree.Bytes(sound+".PRIM", nil)))
	equal(t, "added after its deletion", p.plan().Summary, "1 resource")
	p.editItem(builder.ItemEdit{Kind: "delete", ID: sound})
	equal(t, "deleted again", p.plan().Summary, "1 deletion")
	p.editItem(builder.ItemEdit{Kind: "remove", ID: sound})
	equal(t, "removed", len(p.items("")), 0)
}

func TestAnExtractionOfSeveralPackagesComesBackAsAZip(t *testing.T) {
	p := newWorkshop(t)
	p.open(p.dropGame(glacier("chunk0patch2.rpkg\nadds " + sound + "\ntext old\nadds " + plank +
		"\nchunk0patch10.rpkg\ndeletes " + plank + "\nadds " + sound + "\ntext newer")))
	extraction := p.extractAll()
	p = newWorkshop(t)
	p.addResources(p.drop("", extraction))
	equal(t, "summary", p.plan().Summary, "1 resource and 1 deletion")
	equal(t, "the later copy", p.items(sound)[0].Size, uint32(len("newer")))
}

func TestEveryItemCanBeReached(t *testing.T) {
	p := newWorkshop(t)
	var files []filetree.File
	for i := range 250 {
		files = append(files, filetree.Bytes(fmt.Sprintf("%016X.PRIM", i+1), nil))
	}
	p.addResources(p.drop("mod", files...))
	further := call[builder.ItemsPage](p, "items", builder.ItemsRequest{Extent: explorer.Extent{Further: 1}})
	equal(t, "listed", []int{len(p.items("")), len(further.Items), len(p.items("00000000000000FA"))},
		[]int{200, 250, 1})
}

func TestTheVerdictGivesItsReasons(t *testing.T) {
	p := newWorkshop(t)
	p.open(explorer.Drop{Sample: "modded"}, p.drop("", filesOf("chunk0patch400.rpkg\nadds "+title)...))
	p.pick(extract.Selection{Query: rows.Query{Text: title}})
	equal(t, "the copy taken", p.items("")[0].Origin, "copied from chunk0patch200.rpkg")
	equal(t, "the number", p.plan().Form.Number, 201)
	p.editItem(builder.ItemEdit{Kind: "delete", ID: sound})
	for number, want := range map[int]string{
		150: "0 of 1 resource would win in chunk0. The rest would lose to what loads later: chunk0patch200.rpkg.",
		201: "0 of 1 deletion would remove something from chunk0. No earlier package of chunk0 holds " + sound,
		311: "it would never load, because",
	} {
		verdict := p.planAs(stage.Form{Number: number}).Verdict
		equal(t, verdict, strings.Contains(verdict, want), true)
	}
}

func TestAPackThatWouldReplaceOneIsWarnedOf(t *testing.T) {
	p := newWorkshop(t)
	p.open(explorer.Drop{Game: &sample.Game{
		System: sample.C4, Contents: "Demo/\n a.tex\nTools/\n b.tex\ndemo.pak\n c.tex",
	}})
	folders := call[[]explorer.Packable](p, "packables", nil)
	equal(t, "findings", []any{folders[0].Findings[0].Code, len(folders[1].Findings)}, []any{finding.NameTaken, 0})
}

func TestDifferencesAreExportedWhole(t *testing.T) {
	p := newWorkshop(t)
	contents := "chunk0patch1.rpkg\nchunk0patch2.rpkg"
	for i := range 250 {
		contents += fmt.Sprintf("\nadds %016X", i+1)
	}
	p.open(p.dropGame(glacier(contents)))
	request := explorer.DifferencesRequest{Format: "csv"}
	request.Sides = explorer.Sides{Source: "chunk0patch1.rpkg", OtherSource: "chunk0patch2.rpkg"}
	call[int](p, "exportDifferences", request)
	records := must(csv.NewReader(bytes.NewReader(p.output)).ReadAll())
	equal(t, "rows", []any{len(records), records[250][:2]}, []any{251, []string{"added", "0x00000000000000FA"}})
}

func TestAPatchDiffersFromItsBaseOnlyInWhatItTouches(t *testing.T) {
	p := newWorkshop(t)
	p.open(p.dropGame(glacier("chunk0.rpkg\nadds 00000000000000A1\nadds 00000000000000A2\nadds 00000000000000A3\n" +
		"chunk0patch1.rpkg\ndeletes 00000000000000A2\nadds 00000000000000A3\nadds 00000000000000A4")))
	for isReversed, want := range map[bool]string{false: "removed changed added", true: "added changed removed"} {
		request := explorer.DifferencesRequest{Format: "csv"}
		request.Sides = explorer.Sides{Source: "chunk0.rpkg", OtherSource: "chunk0patch1.rpkg"}
		request.OtherIsOlder = isReversed
		call[int](p, "exportDifferences", request)
		var changes []string
		for _, record := range must(csv.NewReader(bytes.NewReader(p.output)).ReadAll())[1:] {
			changes = append(changes, record[0])
		}
		equal(t, "changes", strings.Join(changes, " "), want)
	}
}

func TestAnExportOfDifferencesHasTheAffectedMods(t *testing.T) {
	const mod = "\nchunk0patch100.rpkg\nadds 00000000000000A1"
	p := newWorkshop(t)
	p.open(p.dropGame(glacier("chunk0.rpkg\nadds 00000000000000A1\ntext 1" + mod)))
	request := explorer.DifferencesRequest{Format: "csv"}
	request.Other = new(p.dropGame(glacier("chunk0.rpkg\nadds 00000000000000A1\ntext 2" + mod)))
	call[int](p, "exportDifferences", request)
	last := must(csv.NewReader(bytes.NewReader(p.output)).ReadAll())[1]
	equal(t, "the row", []string{last[0], last[1], last[6]},
		[]string{"changed-under-mod", "0x00000000000000A1", "chunk0patch100.rpkg"})
}
