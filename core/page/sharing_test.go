package page_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/link"
	"github.com/packice/packice/core/internal/screen/playground"
)

func raises(p *browser, story link.State, code finding.Code) bool {
	outcome := call[playground.Outcome](p, "play", story)
	return len(outcome.Mistakes) == 0 &&
		slices.ContainsFunc(outcome.Findings, func(f finding.Finding) bool { return f.Code == code })
}

func TestEachFindingOfTheSamplesIsRetoldInAFewLines(t *testing.T) {
	const updated = "chunk0.rpkg\nlacks [a:/b.entity].entitytype Door\nmod A.B\nrequires C.D\n" +
		"sets [a:/b.entity].entitytype Lamp/m_bOn = true\nsets [a:/b.entity].entitytype Door/m_bLocked = true"
	p := newWorkshop(t)
	for _, drop := range []explorer.Drop{
		{Sample: "broken"}, {Sample: "framework"}, {Sample: "c4"}, p.dropGame(glacier(updated)),
	} {
		p.open(drop)
		findings := call[explorer.Checked](p, "check", nil).Findings
		equal(t, "has findings", len(findings) > 0, true)
		for _, f := range findings {
			story := call[*link.State](p, "findingStory", f)
			if f.Code == finding.ModNotDeployed {
				continue
			}
			if story == nil || !raises(p, *story, f.Code) || strings.Count(story.Contents, "\n") > 9 {
				t.Errorf("%s %q is retold as %+v", f.Code, f.Message, story)
			}
		}
	}
}

func TestAConflictIsRetoldWithOnlyTheLinesThatClash(t *testing.T) {
	p := newWorkshop(t)
	p.open(p.dropGame(glacier("chunk0.rpkg\nmod A.A\nrepository secret/x = 1\nrepository u/Damage = 1\n" +
		"mod B.B\nrepository u/Damage = 2\nrepository other/y = 3")))
	story := call[link.State](p, "story", game.Choice{Name: "00204D1AFD76AB13"})
	equal(t, "the example", story.Contents, "chunk0.rpkg\n  adds 00204D1AFD76AB13\n"+
		"mod A.A 1.0.0\n  name A.A\n  repository u/Damage = 1\n"+
		"mod B.B 1.0.0\n  name B.B\n  repository u/Damage = 2\n")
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
		"`mod-stops-deploy`", "The deploy would stop.", "Hard Mode", "Dark Menus (off): 1.",
	} {
		if !strings.Contains(report, want) {
			t.Errorf("it lacks %q:\n%s", want, report)
		}
	}
}
