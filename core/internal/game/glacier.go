package game

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/words"
)

// glacier is the [engine] for a Glacier game.
type glacier struct{ *Game }

func (g glacier) mount(ctx context.Context, options Options) error {
	if err := g.loadFramework(ctx, options.Progress); err != nil {
		return err
	}
	old := options.Replace
	settings := mount.Options{Definition: g.Folder.Definition, Progress: options.Progress, Spares: g.spareFiles()}
	if old != nil {
		settings.Reuse = old.Glacier
		settings.Changed = changedFiles(old.inputFiles, g.inputFiles)
	}
	mounted, err := mount.Open(ctx, g.Folder.Tree(), settings)
	if err != nil {
		return err
	}
	if old != nil && settings.Reuse == nil {
		_ = old.Close() // read-only files: nothing is lost
	}
	g.take(mounted)
	return nil
}

// take makes mounted the game's packages.
func (g glacier) take(mounted *mount.Game) {
	g.Glacier = mounted
	g.Problems = slices.Concat(g.Folder.Problems, mounted.Problems)
	g.knownMods = g.findKnownMods()
	// The definition's roots need no hash list.
	for _, p := range mounted.Partitions {
		for _, root := range p.Roots {
			text := mounted.Scheme.Text(root.Text)
			g.Names.Own[rrid.Hash(text, mounted.Scheme.Top())] = text
		}
	}
}

// changedFiles finds the names that stand for another file than they did before, so that their tables are read again.
func changedFiles(before, after []*inputFile) map[string]bool {
	identities := map[string]string{}
	for _, f := range after {
		identities[f.id] = f.file.Identity
	}
	changed := map[string]bool{}
	for _, f := range before {
		changed[f.id] = identities[f.id] != f.file.Identity
	}
	return changed
}

func (glacier) system() intake.System { return intake.Glacier }
func (glacier) ignored() []string     { return nil }
func (g glacier) close() error        { return g.Glacier.Close() }

func (g glacier) empty() bool { return !g.HasPackageFiles() && !g.HasFramework() }

func (g glacier) summary() string {
	m := g.Glacier
	frameworkMods := words.Count(len(g.Framework), "framework mod")
	if !g.HasPackageFiles() && g.HasFramework() {
		return frameworkMods + " · no game"
	}
	if g.Folder.IsLoose() {
		return words.Count(m.Resources(), "loose resource") + " · no game"
	}
	partitions := words.Count(len(m.Partitions), "partition")
	if len(m.Packages) == 0 && m.Definition != nil {
		encryption := "plain text"
		if m.Definition.Key != "" {
			encryption = "encrypted with the " + string(m.Definition.Key) + " key"
		}
		return strings.Join([]string{string(m.Definition.Dialect) + " dialect", encryption, partitions,
			"no packages"}, " · ")
	}
	parts := []string{
		m.Scheme.String(), partitions, words.Count(len(m.Packages), "package"), words.Count(m.Resources(), "resource"),
	}
	if g.HasFramework() {
		parts = append(parts, frameworkMods)
	}
	if m.Definition == nil {
		parts = append(parts, "no definition, so ordered by file name")
	}
	return strings.Join(parts, " · ")
}

func (g glacier) sources() []Source {
	sources := make([]Source, len(g.Glacier.Packages))
	for i, p := range g.Glacier.Packages {
		sources[i] = Source{
			Name: p.File, OnDisk: p.OnDisk, Partition: p.Partition, Count: p.Len(), WhyNotLoaded: p.WhyNotLoaded(),
			Place: g.place(p.File),
		}
		if g.IsMod(p) {
			sources[i].Kind = "mod"
		}
	}
	return sources
}

func (g glacier) resources() []string {
	var names []string
	listed := map[rrid.ID]bool{}
	list := func(id rrid.ID) {
		if !listed[id] {
			listed[id] = true
			names = append(names, cmp.Or(g.Names.Path(id), id.String()))
		}
	}
	for _, p := range g.Glacier.Packages {
		for i := range p.Len() {
			list(p.ID(i))
		}
		for _, id := range p.Deletions {
			list(id)
		}
	}
	for _, mod := range g.Framework {
		for _, edit := range mod.Edits {
			list(edit.ID)
		}
	}
	return names
}

func (g glacier) means(typed, resource string) bool {
	return g.Glacier.ParseID(typed) == g.Glacier.ParseID(resource)
}

func (g glacier) choice(row int) (Choice, bool) {
	if row < 0 || row >= g.Glacier.Len() {
		return Choice{}, false
	}
	p, i := g.Glacier.Locate(mount.Copy(row))
	return Choice{Name: p.ID(i).String(), Source: p.OnDisk, Row: row + 1, Partition: p.Name.Partition}, true
}
