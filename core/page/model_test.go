package page_test

// This file holds that a project comes to the same whatever the user did on the way. One modder edits, undoes, reloads,
// builds and installs at random. A second makes only the edits that still stand, in a game that has never had a build
// installed, and builds once. A player must get the same game from both.

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/builder"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/screen/projects"
	"github.com/packice/packice/core/internal/write/extract"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/page/games"
)

// modder is a browser, with what its storage and its disk hold.
type modder struct {
	*browser
	r     *rapid.T
	asMod bool
	// runtime is the game's folder. log has the drop of that folder first, and then those of the mods.
	runtime []filetree.File
	log     explorer.Log
	stored  projects.StoredProject
	// steps counts the project's new steps, and amended those that were joined to an earlier one.
	steps, amended int
}

func newModder(t *testing.T, r *rapid.T, runtime, mods []filetree.File, asMod bool) *modder {
	m := &modder{browser: newWorkshop(t), r: r, asMod: asMod, runtime: runtime}
	m.log.Drops = []explorer.Drop{m.drop("Runtime", runtime...)}
	for _, mod := range mods {
		m.log.Drops = append(m.log.Drops, m.drop("", mod))
	}
	m.open(m.log.Drops...)
	m.setOptions(project.Options{AsMod: asMod})
	m.save()
	return m
}

// try makes a call that may be refused, and stores the project's changes as the page does.
func (m *modder) try(method string, request any) {
	for _, err := range m.send(m.t.Context(), method, request).Errors {
		if err.Fix == "" || strings.HasPrefix(err.Cause, "Packice failed") {
			m.r.Fatalf("%s: %v", method, err)
		}
	}
	output := m.output
	reported := call[projects.ProjectChanges](m.browser, "projectChanges", nil)
	m.stored.Changes = append(m.stored.Changes, reported.Changes...)
	m.stored.Batches = slices.DeleteFunc(m.stored.Batches, func(batch projects.BatchFiles) bool {
		return !slices.Contains(reported.Summary.Batches, batch.ID)
	})
	for _, text := range reported.Changes {
		var change project.Change
		must(0, json.Unmarshal([]byte(text), &change))
		if change.Amends {
			m.amended++
		} else if change.Step != nil {
			m.steps++
		}
	}
	if reported.Whole {
		m.r.Fatalf("%s made a change that is too large for the model to follow", method)
	}
	m.output = output
}

// keep puts files in the browser's storage.
func (m *modder) keep(folder string, files ...filetree.File) projects.BatchFiles {
	batch := batchOf(m.drop(folder, files...).Files)
	m.stored.Batches = append(m.stored.Batches, batch)
	return batch
}

func (m *modder) lendOutput() *host.File {
	return &m.drop("", filetree.Bytes("file", m.output)).Files[0]
}

func (m *modder) save() {
	call[projects.ProjectSummary](m.browser, "projectSave", nil)
	m.stored.Saved, m.stored.Changes = m.lendOutput(), nil
}

func (m *modder) reload() {
	m.table = games.Table(m.browser)
	call[*explorer.Overview](m.browser, "restore", m.log)
	call[projects.ProjectSummary](m.browser, "projectLoad", m.stored)
}

// buildAndInstall copies the patches into the game, or gives the framework the mod in place of its last version.
// The page does not see that until the game is opened again.
func (m *modder) buildAndInstall() (refusal string) {
	if errors := m.send(m.t.Context(), "plan", builder.BuildRequest{}).Errors; errors != nil {
		return errors[0].Cause
	}
	name := m.plan().File
	if name != "" {
		m.try("build", builder.BuildRequest{})
	}
	isOwnMod := func(drop explorer.Drop) bool { return drop.Files[0].Path == "mine.zip" }
	m.log.Drops = slices.DeleteFunc(m.log.Drops, isOwnMod)
	switch {
	case name != "" && m.asMod:
		m.log.Drops = append(m.log.Drops, m.drop("", filetree.Bytes("mine.zip", m.output)))
	case name != "":
		m.runtime = copiedOver(m.runtime, m.download()...)
		m.log.Drops[0] = m.drop("Runtime", m.runtime...)
	}
	return ""
}

// loaded has the bytes and the side data of all that each level loads.
func (p *browser) loaded() map[string]string {
	// A side file begins with the resource's ID and its place and size in the package.
	const placeEnds = 20
	all := map[string]string{}
	for _, level := range []string{"chunk1", "chunk2"} {
		call[[]string](p, "extract",
			explorer.ExtractRequest{Selection: extract.Selection{Query: rows.Query{From: level, State: "wins"}}})
		for _, file := range p.download() {
			if data := bytesOf(file); strings.HasPrefix(path.Base(file.Path), "00") {
				if path.Ext(file.Path) == ".meta" {
					data = data[placeEnds:]
				}
				all[level+" "+path.Base(file.Path)] = string(data)
			}
		}
	}
	return all
}

// played is what the game loads, as it is seen by someone who has no project.
func (m *modder) played() map[string]string {
	player := newBrowser(m.t, games.Table)
	player.lent = m.lent
	call[*explorer.Overview](player, "restore", m.log)
	return player.loaded()
}

func (m *modder) expectSame(what string, got, want map[string]string) {
	both := maps.Clone(got)
	maps.Copy(both, want)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		if got[name] != want[name] {
			m.r.Fatalf("%s, %s is\n%.600q, and not\n%.600q", what, name, got[name], want[name])
		}
	}
}

// deed is something that a modder does, and that another can do in the same way.
type deed func(*modder)

// history is what the first modder has done that the second must do too.
type history struct {
	entries []*entry
	// done and undone are the project's steps, with the next to be undone or redone last.
	done, undone []*entry
}

type entry struct {
	deeds    []deed
	isUndone bool
}

func (h *history) do(m *modder, d deed) {
	steps, amended := m.steps, m.amended
	d(m)
	switch {
	case m.steps > steps:
		e := &entry{deeds: []deed{d}}
		h.entries, h.done, h.undone = append(h.entries, e), append(h.done, e), nil
	case m.amended > amended:
		last := h.done[len(h.done)-1]
		last.deeds = append(last.deeds, d)
	}
}

// move undoes or redoes a step.
func (h *history) move(m *modder, kind string, from, to *[]*entry) {
	if len(*from) == 0 {
		m.r.Skip()
	}
	e := (*from)[len(*from)-1]
	*from, *to, e.isUndone = (*from)[:len(*from)-1], append(*to, e), !e.isUndone
	m.try("projectAct", projects.ProjectAct{Kind: kind})
}

func (h *history) repeat(m *modder) {
	for _, e := range h.entries {
		for _, d := range e.deeds {
			if !e.isUndone {
				d(m)
			}
		}
	}
}

func TestAnyWorkOnAProjectEqualsDoingItAfresh(t *testing.T) {
	runtime := runtimeOf(modelGame)
	var mods []filetree.File
	for i, contents := range modelMods {
		mods = append(mods, zipOf(fmt.Sprint(i, ".zip"), modFiles(contents)...))
	}
	property.Check(t, func(r *rapid.T) {
		var h history
		m := newModder(t, r, runtime, mods, rapid.Bool().Draw(r, "as a mod"))
		actions := map[string]func(*rapid.T){
			"undo":    func(*rapid.T) { h.move(m, "undo", &h.done, &h.undone) },
			"redo":    func(*rapid.T) { h.move(m, "redo", &h.undone, &h.done) },
			"reload":  func(*rapid.T) { m.reload() },
			"save":    func(*rapid.T) { m.save() },
			"install": func(*rapid.T) { m.buildAndInstall() },
			"install and open again": func(*rapid.T) {
				m.buildAndInstall()
				call[*explorer.Overview](m.browser, "restore", m.log)
			},
			"build": func(*rapid.T) { m.try("build", builder.BuildRequest{}) },
			// Looking fills the caches that a later change must not leave stale.
			"look": func(*rapid.T) { m.items(""); m.try("plan", builder.BuildRequest{}) },
			"arrange": func(*rapid.T) {
				d := m.drawArranging()
				d(m)
				h.entries = append(h.entries, &entry{deeds: []deed{d}})
			},
		}
		for name, draw := range modelEdits {
			actions[name] = func(*rapid.T) { h.do(m, draw(m)) }
		}
		r.Repeat(actions)

		fresh := newModder(t, r, runtime, mods, m.asMod)
		h.repeat(fresh)
		refusal, want := fresh.buildAndInstall(), fresh.played()
		if !m.asMod {
			call[explorer.Overview](m.browser, "showProject", true)
			m.expectSame("with the project applied", m.loaded(), want)
		}
		// A mod cannot be built if it changes a property whose name is not known.
		if got := m.buildAndInstall(); got != refusal || got != "" && !m.asMod {
			r.Fatalf("the build is refused with %q, and afresh with %q", got, refusal)
		}
		if refusal == "" {
			m.expectSame("once it is installed", m.played(), want)
		}
	})
}
