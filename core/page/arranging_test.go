package page_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/write/extract"
	"github.com/packice/packice/core/page/games"
)

func (p *browser) steps() []string {
	p.t.Helper()
	return call[explorer.Consequences](p, "consequences", nil).Steps
}

func (p *browser) suitText() string {
	p.t.Helper()
	return call[codec.View](p, "view", game.Choice{Name: suit}).Text
}

const suit = "[assembly:/suit.json].json"

func suitPatch(name, colour string) []filetree.File {
	return filesOf(name + "\nadds " + suit + "\ntext " + colour)
}

func TestTwoDownloadsOfOneFileNameCanBothBeInstalled(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.drop("Game", filesOf("chunk0.rpkg")...),
		p.drop("", zipOf("red.zip", suitPatch("chunk0patch2.rpkg", "red")...)),
		p.drop("", zipOf("blue.zip", suitPatch("chunk0patch2.rpkg", "blue")...)))
	equal(t, "at first", len(p.findings(finding.ModLoses)), 1)
	equal(t, "in the list", strings.Contains(p.mods().Saving.List, "Left out: chunk0patch2.rpkg, from red.zip"), true)
	equal(t, "nothing to view", []bool{p.mods().Mods[0].Viewable, p.mods().Mods[1].Viewable}, []bool{false, true})

	p.changeMods(explorer.ModChange{Kind: "switch", ID: "blue.zip"})
	equal(t, "bytes read", p.bytesRead, 0)
	equal(t, "off", []any{p.suitText(), p.findings(finding.ModLoses)}, []any{"red", []finding.Finding{}})
	shift := call[explorer.Consequences](p, "consequences", nil).Shifts[0]
	equal(t, "shift", []string{shift.Before, shift.After},
		[]string{"chunk0patch2.rpkg of blue.zip", "chunk0patch2.rpkg of red.zip"})
	equal(t, "on again", p.changeMods(explorer.ModChange{Kind: "switch", ID: "blue.zip", On: true}).Settings,
		explorer.Settings{})

	p.changeMods(explorer.ModChange{Kind: "place", File: "red.zip/chunk0patch2.rpkg", To: "3"})
	equal(t, "renumbered", []any{p.suitText(), p.steps()},
		[]any{"red", []string{"chunk0patch2.rpkg of red.zip becomes chunk0patch3.rpkg."}})
	equal(t, "contested", p.mods().LostCount, 1)
	equal(t, "the list", p.mods().Saving.List, "Package mods, in load order. The last in each chunk wins.\n"+
		"chunk0patch2.rpkg, from blue.zip\nchunk0patch3.rpkg, from red.zip, renamed from chunk0patch2.rpkg\n")
	p.refuses("changeMods", explorer.ModChange{Kind: "place", File: "chunk0patch2.rpkg", To: "3"}, "is taken")

	p.changeMods(explorer.ModChange{Kind: "switch", ID: "red.zip"})
	p.changeMods(explorer.ModChange{Kind: "switch", ID: "red.zip", On: true})
	equal(t, "it keeps its number while it is off", p.winnerOf(""), "chunk0patch3.rpkg")
}

func TestAFileThatWasDisplacedWorksInTheOtherTabs(t *testing.T) {
	p := newWorkshop(t)
	p.open(p.drop("Game", suitPatch("chunk0.rpkg", "plain")...),
		p.drop("", zipOf("red.zip", suitPatch("chunk0patch2.rpkg", "red")...)),
		p.drop("", zipOf("blue.zip", suitPatch("chunk0patch2.rpkg", "blue")...)))
	p.changeMods(explorer.ModChange{Kind: "switch", ID: "blue.zip"})
	p.pick(extract.Selection{})
	equal(t, "a build", strings.Contains(p.plan().Verdict, "1 of 1 resource would win"), true)
	mods := p.mods().Mods
	equal(t, "mods", []any{mods[0].Name, mods[0].On, mods[1].Name, mods[1].On},
		[]any{"blue.zip", false, "red.zip", true})
	winner := p.rows(rows.Query{Source: "chunk0patch2.rpkg", State: "wins"})[0]
	equal(t, "the viewer", call[codec.View](p, "view", winner.Choice).Text, "red")
}

func TestSwitchingOffALooseModBringsBackTheOfficialPatchOfItsName(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.drop("Game", append(filesOf("chunk0.rpkg"), suitPatch("chunk0patch2.rpkg", "official")...)...),
		p.drop("", suitPatch("chunk0patch2.rpkg", "modded")...))
	p.changeMods(explorer.ModChange{Kind: "switch", ID: "chunk0patch2.rpkg"})
	equal(t, "text", p.suitText(), "official")
	equal(t, "mods", []any{len(p.mods().Mods), p.mods().Mods[0].On}, []any{1, false})
}

func TestSwitchingOffADamagedModTakesItsProblemAway(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.drop("Game", filesOf("chunk0.rpkg")...),
		p.drop("", zipOf("good.zip", suitPatch("chunk0patch2.rpkg", "good")...)),
		p.drop("", zipOf("bad.zip", filetree.Bytes("chunk0patch2.rpkg", []byte("not a package")))))
	isSkipped := func() bool { return strings.Contains(p.mods().Summary, "Skipped") }
	equal(t, "at first", isSkipped(), true)
	p.changeMods(explorer.ModChange{Kind: "switch", ID: "bad.zip"})
	equal(t, "off", []any{isSkipped(), p.suitText()}, []any{false, "good"})
}

func TestAnInstalledModStaysAModUnderALowNumber(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.drop("Game", filesOf("chunk0.rpkg\nchunk0patch1.rpkg\nchunk0patch100.rpkg\nadds "+sound)...))
	overview := p.changeMods(explorer.ModChange{Kind: "place", File: "chunk0patch100.rpkg", To: "5"})
	var tags []string
	for _, source := range overview.Tree[0].Sources {
		tags = append(tags, source.Tag)
	}
	equal(t, "tags", tags, []string{"", "", "mod"})
	equal(t, "listed", len(p.mods().Mods), 1)
}

func TestANewVersionOfAFrameworkModKeepsItsPlaceAndOptionsAndIsOn(t *testing.T) {
	for name, newer := range map[string]string{"a.zip": "mod a 1.0.0\ndescription Mended", "a-2.zip": "mod a 2.0.0"} {
		p := newBrowser(t, games.Table)
		const options = "\noption Hat off\nreplaces " + sound
		p.open(p.drop("", zipOf("a.zip", modFiles("mod a 1.0.0"+options)...)),
			p.drop("", zipOf("b.zip", modFiles("mod b")...)))
		p.changeMods(explorer.ModChange{Kind: "option", ID: "a", Option: "Hat", On: true})
		p.changeMods(explorer.ModChange{Kind: "switch", ID: "a"})
		p.changeMods(explorer.ModChange{Kind: "switch", ID: "b"})
		notes := p.add(p.drop("", zipOf(name, modFiles(newer+options)...))).Notes
		rows := p.mods().Mods
		equal(t, name, []any{rows[0].ID, rows[0].On, rows[0].Options[0].On, rows[1].On}, []any{"a", true, true, false})
		equal(t, "said", slices.Contains(notes, "a is switched on, as it is not the version that you switched off."),
			true)
	}
}

func TestSettingsThatWereStoredWithoutVersionsStillOpen(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(explorer.Drop{Sample: "framework"}, p.drop("", zipOf("red.zip", suitPatch("chunk0patch20.rpkg", "red")...)))
	stored := `{"modsFrom": 5, "whatIf": [{"source": "chunk0patch20.rpkg", "off": false, "to": "21"}],
		"framework": {"on": {"Wren.KeyHelper": false}, "options": {"Plover.HardMode": []}}}`
	equal(t, "the rest", call[explorer.Resumed](p, "resume", json.RawMessage(stored)).Rest, explorer.Settings{})
	equal(t, "steps", p.steps(), []string{
		"chunk0patch20.rpkg becomes chunk0patch21.rpkg.", "Switched off: Key Helper.", "Other options: Hard Mode.",
		modsAreApplied,
	})
}

func TestTheSavedConfigHoldsTheModsAndOptionsOnShow(t *testing.T) {
	p := newBrowser(t, games.Table)
	files := []filetree.File{filetree.Bytes("config.json", []byte("{skipIntro: true, loadOrder: [], modOptions: {}}"))}
	for _, file := range modFiles("mod installed\noption Hat\noption Coat off") {
		file.Path = "Mods/" + file.Path
		files = append(files, file)
	}
	p.open(p.drop("SMF", files...), p.drop("", zipOf("new.zip", modFiles("mod new\nname New\noption Cane off")...)))
	p.changeMods(explorer.ModChange{Kind: "switch", ID: "installed", On: true})
	p.changeMods(explorer.ModChange{Kind: "option", ID: "new", Option: "Cane", On: true})
	equal(t, "beforehand", p.mods().Saving, explorer.Saving{
		Config: true, ToAdd: "Before you use the saved config.json, add 1 mod in the mod manager: New.",
	})
	call[[]string](p, "saveConfig", nil)
	equal(t, "saved", string(p.output),
		`{skipIntro: true, loadOrder: ["new","installed"], modOptions: {"installed": ["Hat"],"new": ["Cane"]}}`)
}

func TestSettingsThatHaveBeenInstalledAreNoWhatIfOnTheNextVisit(t *testing.T) {
	p := newBrowser(t, games.Table)
	p.open(p.dropGame(glacier("mod a\nmod b\nmod c")))
	p.changeMods(explorer.ModChange{Kind: "switch", ID: "a"})
	stored := p.changeMods(explorer.ModChange{Kind: "up", ID: "c"}).Settings
	p.open(p.dropGame(glacier("mod c\nmod b\nmod a\noff")))
	equal(t, "settings", call[explorer.Resumed](p, "resume", stored).Overview.Settings, explorer.Settings{})

	p.changeMods(explorer.ModChange{Kind: "up", ID: "a"})
	equal(t, "moving a mod that is off", []any{p.steps(), p.mods().Mods[1].ID},
		[]any{[]string{"Only mods that are off have moved."}, "a"})
}

func TestATriedOrderGivesWayOnlyToAMoveInTheModManager(t *testing.T) {
	const undone = "The load order in config.json has changed, so the one that you were trying was undone."
	for name, c := range map[string]struct {
		installed, order   string
		isWhatIf, isUndone bool
	}{
		"a mod was added":         {"mod a\nmod b\nmod c\nmod d", "a c b d", true, false},
		"another mod was moved":   {"mod b\nmod a\nmod c", "b a c", false, true},
		"the order was installed": {"mod a\nmod c\nmod b", "a c b", false, false},
	} {
		for _, isNextVisit := range []bool{false, true} {
			p := newBrowser(t, games.Table)
			p.open(p.dropGame(glacier("chunk0.rpkg\nmod a\nmod b\nmod c")))
			stored := p.changeMods(explorer.ModChange{Kind: "up", ID: "c"}).Settings
			var notes []string
			if again := p.dropGame(glacier("chunk0.rpkg\n" + c.installed)); isNextVisit {
				p.open(again)
				notes = call[explorer.Resumed](p, "resume", stored).Notes
			} else {
				notes = p.add(again).Notes
			}
			var order []string
			for _, mod := range p.mods().Mods {
				order = append(order, mod.ID)
			}
			equal(t, name, []any{strings.Join(order, " "), len(p.steps()) > 0, slices.Contains(notes, undone)},
				[]any{c.order, c.isWhatIf, c.isUndone})
		}
	}
}

func TestAnArchiveWithNoManifestIsListedUnderTheNameOfItsFolder(t *testing.T) {
	p := newBrowser(t, games.Table)
	suit := filetree.Bytes("chunk0/suit.rpkg", bytesOf(suitPatch("chunk0patch2.rpkg", "red")[0]))
	p.open(p.drop("SMF", filetree.Bytes("config.json", []byte("{loadOrder: [], modOptions: {}}"))),
		p.drop("", zipOf("Red suit 1.0.zip", suit)))
	equal(t, "the note", p.mods().Saving.ToAdd, "Before you use the saved config.json, add 1 mod in the mod manager: "+
		"“Red suit 1.0” (give it exactly that name).")
	call[[]string](p, "saveConfig", nil)
	equal(t, "saved", string(p.output), `{loadOrder: ["Red suit 1.0"], modOptions: {}}`)
}

func TestAFrameworkIsSeenWithoutItsModsFolderAndAStrayConfigIsNot(t *testing.T) {
	const text = "{loadOrder: []}"
	config := filetree.Bytes("config.json", []byte(text))
	for name, c := range map[string]struct {
		files  []filetree.File
		isSeen bool
	}{
		"in a game":    {append(filesOf("chunk0.rpkg"), filetree.Bytes("SMF/config.json", []byte(text))), true},
		"by itself":    {[]filetree.File{config, filetree.Bytes("Deploy.exe", nil)}, true},
		"beside a mod": {append(filesOf("chunk0patch10.rpkg"), config), false},
	} {
		p := newBrowser(t, games.Table)
		p.open(p.drop("Folder", c.files...))
		equal(t, name, p.mods().Saving.Config, c.isSeen)
	}
}
