package page_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/link"
	"github.com/packice/packice/core/internal/screen/playground"
	"github.com/packice/packice/core/sample"
)

// besidesNotDeployed drops the finding that follows from a deploy that stops.
func besidesNotDeployed(findings []finding.Finding) []finding.Finding {
	stops := []finding.Code{finding.ModStopsDeploy, finding.ModRequirement}
	if len(findings) == 2 && slices.Contains(stops, findings[0].Code) && findings[1].Code == finding.ModNotDeployed {
		return findings[:1]
	}
	return findings
}

// raisesOnly reports whether an example raises one kind of finding and no other, about a resource that it describes.
func raisesOnly(p *browser, story link.State, code finding.Code) bool {
	outcome := call[playground.Outcome](p, "play", story)
	outcome.Findings = besidesNotDeployed(outcome.Findings)
	isShown := story.Show == "" || len(outcome.Resolution.Chain) > 0
	return len(outcome.Mistakes) == 0 && isShown && len(outcome.Findings) == 1 && outcome.Findings[0].Code == code
}

const packagesAndMods = `chunk0.rpkg
adds [a:/t.png].gfx
adds [a:/u.png].gfx
chunk0patch100.rpkg
adds [a:/t.png].gfx
adds [a:/b.entity].entitytype
chunk0patch305.rpkg
adds [a:/u.png].gfx
mod A.B
replaces [a:/t.png].gfx
mod A.C
replaces [a:/u.png].gfx
mod A.D
sets [a:/b.entity].entitytype Door/m_bLocked = true
deployed`

func TestEachConflictIsRetoldAsItselfAndNothingElse(t *testing.T) {
	p := newWorkshop(t)
	for _, drop := range []explorer.Drop{
		{Sample: "framework"}, {Sample: "modded"}, p.dropGame(glacier(packagesAndMods)),
	} {
		p.open(drop)
		losses := call[explorer.ModsPage](p, "mods", explorer.ModsRequest{Learn: true}).Losses
		equal(t, "has conflicts", len(losses) > 0, true)
		for _, loss := range losses {
			line := loss.Lines[0]
			request := explorer.StoryRequest{Choice: line.Listed.Choice, Between: line.Between}
			story := call[link.State](p, "story", request)
			first, second, _ := strings.Cut(loss.Title, ", then ")
			findings := besidesNotDeployed(call[playground.Outcome](p, "play", story).Findings)
			if len(findings) != 1 || !strings.Contains(findings[0].Message, first) ||
				!strings.Contains(findings[0].Message, second) || strings.Contains(findings[0].Message, "B22349.TEMP") {
				t.Errorf("%s is retold as\n%s\nwhich raises %+v", loss.Title, story.Contents, findings)
			}
		}
	}
}

func TestEachFindingOfTheSamplesIsRetoldInAFewLines(t *testing.T) {
	const updated = "chunk0.rpkg\nlacks [a:/b.entity].entitytype Door\nmod A.B\nrequires C.D\n" +
		"sets [a:/b.entity].entitytype Lamp/m_bOn = true\nsets [a:/b.entity].entitytype Door/m_bLocked = true"
	p := newWorkshop(t)
	for _, drop := range []explorer.Drop{
		{Sample: "broken"}, {Sample: "framework"}, {Sample: "c4"}, p.dropGame(glacier(updated)),
		p.dropGame(glacier("chunk0.rpkg\nlacks 00204D1AFD76AB13\nmod A.Chair\nrepository chair/Title = 1")),
	} {
		p.open(drop)
		findings := call[explorer.Checked](p, "check", nil).Findings
		equal(t, "has findings", len(findings) > 0, true)
		for _, f := range findings {
			story := call[*link.State](p, "findingStory", f)
			if f.Code == finding.ModNotDeployed {
				continue
			}
			if story == nil || !raisesOnly(p, *story, f.Code) || strings.Count(story.Contents, "\n") > 10 {
				t.Fatalf("%s %q is retold as %+v", f.Code, f.Message, story)
			}
			if f.Code == finding.ModStopsDeploy && strings.Contains(story.Contents, "deployed") {
				t.Errorf("a deploy that stops is retold as one that worked:\n%s", story.Contents)
			}
		}
	}
}

func TestAFailedPatchIsRetoldWithWhatTheGameReallyLacks(t *testing.T) {
	const scene = "[a:/b.entity].entitytype"
	p := newWorkshop(t)
	for _, c := range []struct{ lacks, change, want string }{
		{"", "sets " + scene + " Door/m_bLocked = true", `(?m)^lacks \S+$`},
		{"Door", "sets " + scene + " Door/m_bLocked = true", `(?m)^lacks \S+ [0-9a-f]+$`},
		{"Door", "removes " + scene + " Door", `(?m)^lacks \S+ [0-9a-f]+$`},
		{"Door/m_bLocked", "sets " + scene + " Door/m_bLocked = true", `(?m)^lacks \S+ [0-9a-f]+/m_bLocked$`},
	} {
		p.open(p.dropGame(sample.Game{
			System: sample.Glacier, Definition: "@partition name=super parent=none type=standard patchlevel=310\n",
			Contents: "chunk0.rpkg\nlacks " + scene + " " + c.lacks + "\nmod A.B\n" + c.change,
		}))
		f := call[explorer.Checked](p, "check", nil).Findings[0]
		story := call[*link.State](p, "findingStory", f)
		if story == nil || !regexp.MustCompile(c.want).MatchString(story.Contents) {
			t.Fatalf("%s %q is retold as %+v", f.Code, f.Message, story)
		}
		equal(t, "the example's finding", call[playground.Outcome](p, "play", story).Findings[0].Code, f.Code)
	}
}

func TestAConflictIsRetoldWithOnlyTheLinesThatClash(t *testing.T) {
	p := newWorkshop(t)
	p.open(p.dropGame(glacier("chunk0.rpkg\nmod A.A\nrepository secret/x = 1\nrepository u/Damage = 1\n" +
		"mod B.B\nrepository u/Damage = 2\nrepository other/y = 3")))
	story := call[link.State](p, "story", game.Choice{Name: "00204D1AFD76AB13"})
	equal(t, "the example", story.Contents, "chunk0.rpkg\n  adds 00204D1AFD76AB13\n    type REPO\n"+
		"mod A.A 1.0.0\n  name A.A\n  repository u/Damage = 1\n"+
		"mod B.B 1.0.0\n  name B.B\n  repository u/Damage = 2\ndeployed\n")
}

func TestAFindingThatCannotBeRetoldGetsNoExample(t *testing.T) {
	p := newWorkshop(t)
	p.open(explorer.Drop{Sample: "modded"})
	f := finding.New(finding.PackageDamaged, "It is cut short.", "", "chunk0.rpkg")
	equal(t, "the example", call[*link.State](p, "findingStory", f), nil)
}

func TestTheReportHasCheckAndMods(t *testing.T) {
	p := newWorkshop(t)
	p.open(explorer.Drop{Sample: "framework"})
	report := call[string](p, "helpReport", nil)
	for _, want := range []string{
		"`mod-stops-deploy`", "The deploy would stop.", "6. Hard Mode 3.2.0 (wins 1)", "9. Dark Menus 1.0.0 (off)",
	} {
		if !strings.Contains(report, want) {
			t.Errorf("it lacks %q:\n%s", want, report)
		}
	}
}

func TestTheReportMarksAModThatDoesNotLoad(t *testing.T) {
	p := newWorkshop(t)
	p.open(explorer.Drop{Sample: "broken"})
	report := call[string](p, "helpReport", nil)
	if !strings.Contains(report, "1. chunk3patch10.rpkg (does not load)") {
		t.Error(report)
	}
}
