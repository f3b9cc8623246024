package page_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/reviser"
)

const (
	coin     = "dda002e9-02b1-4208-82a5-cf059f3c79cf"
	key      = "dda002e9-02b1-4208-82a5-cf059f3c79c0"
	noItem   = "dda002e9-02b1-4208-82a5-cf059f3c79c1"
	itemList = "[assembly:/repository/pro.repo].repo"
	hall     = "[assembly:/hall.entity].entitytemplate"
)

// openLinked opens a game in which two mods give a door different items, and one of them adds an entity.
func openLinked(t *testing.T) (*browser, string) {
	p := newWorkshop(t)
	p.open(p.dropGame(glacier(strings.Join([]string{
		"chunk0.rpkg", "adds " + itemList,
		`text [{"ID_": "` + coin + `", "Title": "Coin"},`,
		`text {"ID_": "` + key + `", "Title": "Key", "Pair": ["` + coin + `", "` + coin + `", "` + noItem + `"]}]`,
		"adds " + hall, "needs [assembly:/hall.entity].entityblueprint",
		"entity Door m_sItem = " + coin, "entity Door m_rGuard = Guard", "entity Guard",
		"adds [assembly:/hall.entity].entityblueprint",
		"mod a", "sets " + hall + ` Door/m_sItem = "🍷 ` + key + `"`,
		"mod b", "sets " + hall + ` Door/m_sItem = "` + noItem + `"`,
	}, "\n"))))
	return p, p.mods().Shared[0].Listed.Choice.Name
}

// targets gives the key of the node that each link leads to.
func targets(links []explorer.IDLink) (keys []string) {
	for _, link := range links {
		keys = append(keys, link.Key)
	}
	return keys
}

func TestIDsAreLinksInAModsChangesAndInTheTableOfWhoWins(t *testing.T) {
	p, name := openLinked(t)
	change := call[explorer.ModChanges](p, "modChanges", explorer.ModChangesRequest{Mod: "a", Name: name}).Changes[0]
	equal(t, "changes", [][]string{targets(change.OldLinks), targets(change.NewLinks)}, [][]string{{coin}, {key}})
	before, _, _ := strings.Cut(*change.New, key)
	equal(t, "the place", change.NewLinks[0].Start, codec.Units(before))
	listed := call[explorer.ModContents](p, "modContents", explorer.ModContentsRequest{Mod: "a"})
	equal(t, "the first few", listed.Resources[0].Changes[0], change)

	var cells [][]string
	for _, links := range p.modTables(explorer.ModTablesRequest{Name: name})[0].Links[0].Cells {
		cells = append(cells, targets(links))
	}
	equal(t, "cells", cells, [][]string{{coin}, {key}, nil})
}

func TestAFormListsEachIDOnceAndNotItsOwn(t *testing.T) {
	p, _ := openLinked(t)
	linksIn := func(path, label string) (links []explorer.IDLink, keys map[string]string) {
		subject := explorer.Subject{Choice: game.Choice{Name: path}}
		keys = map[string]string{}
		request := explorer.OutlineRequest{Subject: subject}
		request.Count = 100
		for _, row := range call[explorer.OutlinePage](p, "draftOutline", request).Rows {
			keys[row.Label] = row.Key
		}
		node := reviser.DraftNode{Drafted: reviser.Drafted{Subject: subject}, Key: keys[label]}
		for _, each := range call[reviser.DraftForm](p, "draftForm", node).Links {
			links = append(links, each...)
		}
		return links, keys
	}
	links, _ := linksIn(itemList, "Key")
	equal(t, "an item", targets(links), []string{coin})
	links, keys := linksIn(hall, "Door")
	equal(t, "an entity", targets(links), []string{coin, keys["Guard"], keys["Scene"]})
}

func TestTheIDsInAConflictAndInItsFindingAreLinks(t *testing.T) {
	p, resource := openLinked(t)
	line := p.mods().Losses[0].Lines[0]
	checked := call[explorer.Checked](p, "check", nil)
	at := slices.IndexFunc(checked.Findings, func(f finding.Finding) bool { return f.Code == finding.ModLoses })
	for _, links := range [][]explorer.IDLink{line.Links, checked.Links[at]} {
		// They name the door, and the one of its two items that the repository has.
		equal(t, "targets", targets(links), []string{"e453849011755df3", key})
		equal(t, "the door's scene", links[0].Choice.Name, resource)
	}
}
