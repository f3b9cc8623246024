package page_test

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/screen/builder"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/projects"
	"github.com/packice/packice/core/internal/screen/translator"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/sample"
)

func TestABuildThatWasInstalledWithoutItsReceiptIsStillReplaced(t *testing.T) {
	p, runtime := withThreeChunks(t)
	p.translate("Play", "Oyna")
	p.build()
	patches := slices.DeleteFunc(p.download(), func(f filetree.File) bool {
		return !strings.HasSuffix(f.Path, ".rpkg")
	})
	runtime = copiedOver(runtime, patches...)
	p.openRuntime(runtime)
	p.translate("Play", "")
	p.translate("Quit", "Çık")
	equal(t, "the patch", patchOf(p.plan()), patches[0].Path)
	equal(t, "the menu", menuIn(t, p.install(runtime)), []string{"Play", "Çık"})
}

func TestABuildForAnotherGameHasNoPatchForAPartitionThatItLacks(t *testing.T) {
	p := newWorkshop(t)
	p.openRuntime(runtimeOf("chunk0.rpkg\nadds 00000000000000A1\n" + strings.Replace(firstMenu, "chunk0", "chunk1", 1)))
	p.translate("Play", "Oyna")
	p.build()
	p.openRuntime(sample.Game{System: sample.Glacier, Contents: firstMenu, Definition: "@chunk patchlevel=310"}.
		Build().Files)
	p.translate("Quit", "Çık")
	p.build()
	var patches []string
	for _, f := range p.download() {
		if strings.HasSuffix(f.Path, ".rpkg") {
			patches = append(patches, f.Path)
		}
	}
	equal(t, "the patches", patches, []string{"chunk0patch10.rpkg"})
}

func TestATranslationSeesTheLinesOfAModInTheSameProject(t *testing.T) {
	const mod = "chunk0patch2.rpkg\nadds " + menu + "\ntype LOCR\nsays PLAY = Begin\nsays HELP = Help"
	p, runtime := withThreeChunks(t)
	p.addFiles(p.drop("", filesOf(mod)...))
	p.translate("Help", "Yardım")
	equal(t, "where it is from",
		call[translator.TextLine](p, "textLine", p.lines(translator.TextQuery{})[0].ID).Origin.Package, "your project")
	equal(t, "findings", codesOf(p.plan()), nil)
	equal(t, "the menu", menuIn(t, p.install(runtime)), []string{"Begin", "Yardım"})
}

func TestALineOfANewStringTableIsTranslatedWhereverTheTableGoes(t *testing.T) {
	const table = "00000000000000E1"
	maker := newWorkshop(t)
	maker.open(maker.drop("", filesOf("chunk0patch2.rpkg\nadds "+table+"\ntype LOCR\nsays NEW = Novel")...))
	p, runtime := withThreeChunks(t)
	p.addResources(p.drop("mine", filetree.Bytes(table+".LOCR", maker.extracted(table+".LOCR")),
		themeFile("chunk2", "x")))
	p.translate("Novel", "Yeni")
	equal(t, "the menu", menuIn(t, p.install(runtime)), []string{"Play", "Quit", "Yeni"})
}

// extracted is the bytes of one resource of what is open.
func (p *browser) extracted(name string) []byte {
	call[[]string](p, "extract", explorer.ExtractRequest{})
	files := p.download()
	return bytesOf(files[slices.IndexFunc(files, func(f filetree.File) bool { return path.Base(f.Path) == name })])
}

func TestWhatIsUntouchedInAnInstalledModIsNotBuiltAndIsListedLast(t *testing.T) {
	p := newWorkshop(t)
	p.openRuntime(runtimeOf(threeChunks + "chunk0patch50.rpkg\nadds 00000000000000C1\ntype JSON\ntext 1"))
	call[[]string](p, "extract", explorer.ExtractRequest{})
	files := p.download()
	at := slices.IndexFunc(files, func(f filetree.File) bool { return f.Path == "chunk2patch1/JSON/"+theme+".JSON" })
	files[at] = themeFile("chunk2patch1/JSON", "mine")
	p.addResources(p.drop("all", files...))
	plan, items := p.plan(), p.items("")
	equal(t, "what is built", []string{plan.Summary, patchOf(plan)},
		[]string{"1 resource", "chunk2patch10.rpkg"})
	equal(t, "the list", []any{items[0].Where, items[0].Unchanged, items[1].Unchanged}, []any{"chunk2", false, true})
}

func TestAModThatTheBrowserCouldNotKeepGoesBackToItsPlace(t *testing.T) {
	p, _ := withThreeChunks(t)
	red := filesOf("chunk1patch2.rpkg\nadds " + theme + "\ntype JSON\ntext 1")
	p.addFiles(p.drop("red", red...))
	p.addFiles(p.drop("blue", red...))
	call[projects.ProjectSummary](p, "projectSave", nil)
	saved := p.drop("", filetree.Bytes("project", p.output)).Files[0]
	call[projects.ProjectSummary](p, "projectLoad", projects.StoredProject{Saved: &saved})
	equal(t, "without its files", slices.Contains(codesOf(p.plan()), "edit-failed"), true)
	p.addFiles(p.drop("red", red...))
	inputs := call[builder.ItemsPage](p, "items", builder.ItemsRequest{}).Inputs
	equal(t, "the order", []any{len(inputs), inputs[0].Name}, []any{2, "red"})
}

func TestTheListHasTheSizeOfAnEditedResource(t *testing.T) {
	const id, edited = "00000000000000C1", `{"a":1,"more":2}`
	p := newWorkshop(t)
	p.openRuntime(runtimeOf(threeChunks + "chunk0patch1.rpkg\nadds " + id + "\ntype JSON\ntext {\"a\":1}"))
	p.addResources(p.drop("mine", filetree.Bytes(id+".json", []byte(edited))))
	equal(t, "its size", int(p.items("")[0].Size), len(edited))
}

func TestAnotherProjectsPatchesAreWarnedOfInTheWordsOfEachForm(t *testing.T) {
	p, _ := withThreeChunks(t)
	p.addResources(p.drop("mine", themeFile("chunk2", "mine")))
	other := build.OtherBuild{Name: "Old", Patches: []string{"chunk2patch10.rpkg"}, Resources: theme + ":chunk2"}
	for want, asMod := range map[string]bool{"one will undo the other": false, "merges only its own mods": true} {
		p.setOptions(project.Options{AsMod: asMod})
		plan := call[builder.Plan](p, "plan", builder.BuildRequest{Others: []build.OtherBuild{other}})
		equal(t, want, []any{plan.AsMod, strings.Contains(strings.Join(plan.Warnings, ""), want)}, []any{asMod, true})
	}
}

func TestAModIsBuiltTheSameWhileItsLastVersionIsTriedBesideAnother(t *testing.T) {
	p := newWorkshop(t)
	p.open(p.drop("Runtime", runtimeOf(modelGame)...), p.drop("", zipOf("a.zip", modFiles(modelMods[0])...)))
	p.setOptions(project.Options{AsMod: true})
	// The other mod sets the same damage.
	items := `[{"ID_":"a","Name":"Urn","Damage":5,"Tags":["x"]},{"ID_":"b","Name":"Pan"}]`
	p.addFiles(p.drop("mine", filetree.Bytes(modelItems+".REPO", []byte(items))))
	p.build()
	first := p.output
	p.add(p.drop("", filetree.Bytes("mine.zip", first)))
	p.build()
	equal(t, "the second build", p.output, first)
}
