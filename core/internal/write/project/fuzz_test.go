package project_test

import (
	"encoding/json"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/savedtext"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/write/project"
)

// What release 7e46906 kept in the browser is refused, or becomes a project that can be used and stored.
func FuzzMigrate(f *testing.F) {
	f.Add([]byte(`{"version":1,"entries":[{"language":"en","key":"00000000000000A2:00000001","text":"a"}]}`),
		[]byte(`[{"kind":"folder"},{"kind":"references","id":"00000000000000A1","text":"5F 00000000000000A2"},`+
			`{"kind":"pick","picks":[{"name":"00000000000000A2","source":"chunk0.rpkg"}]},`+
			`{"kind":"replace","id":"00000000000000A2"},{"kind":"delete","id":"00000000000000A3"},`+
			`{"kind":"await","text":"mine"},{"kind":"remove","id":"00000000000000A1"}]`))
	f.Fuzz(func(t *testing.T, translation, draft []byte) {
		projects, err := project.FromTranslation(translation, nil, project.Options{})
		if err != nil {
			use(t, nil, err)
		}
		var steps []project.DraftStep
		if json.Unmarshal(draft, &steps) == nil {
			d := project.Draft{Project: project.New(project.Facts{})}
			files := []filetree.File{filetree.Bytes("00000000000000A1.JSON", []byte("1"))}
			for _, step := range steps {
				must(0, d.Take(t.Context(), step, give(d.Project, "mine", files...), files))
			}
			projects = append(projects, d.Done(stage.Form{}))
		}
		for _, p := range projects {
			use(t, p, nil)
			equal(t, "once it is stored", contentsOf(must(project.Load(saved(p), nil))), contentsOf(p))
		}
	})
}

// A converted file that was edited in any way is refused with advice, or is built. What that converts to must build
// the same again, and plain JSON must come back as it was given.
func FuzzConvertedFile(f *testing.F) {
	g := convertibleGame(f)
	folder, names := convertedFolder(f, g, false), []string{jsonFile, itemsFile, stringsFile, entityFile}
	for i, change := range [][2]string{{"1.50", "2"}, {"Kettle", "Urn"}, {"Quit", "Leave"}, {"Lantern", "Lamp"}} {
		f.Add(uint8(i), folder.with(names[i], change[0], change[1])[names[i]])
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		name := names[int(which)%len(names)]
		p, added := givenBack(t, g, texts{name: text})
		for _, problem := range added.Problems {
			use(t, nil, problem)
		}
		if !p.HasEdits() {
			return
		}
		built, _ := builtGame(t, g, p)
		back := conversionOf(t, built, name)
		if name == jsonFile && !jsontree.Equal(parsed(back), parsed(string(must(savedtext.Read([]byte(text)))))) {
			t.Fatalf("it comes back as %s", back)
		}
		again, added := givenBack(t, g, texts{name: back})
		equal(t, "problems the second time", len(added.Problems), 0)
		built, _ = builtGame(t, g, again)
		equal(t, "the second time", conversionOf(t, built, name), back)
	})
}
