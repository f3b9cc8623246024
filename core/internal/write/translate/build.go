package translate

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/base/zipout"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/internal/write/patch"
	"github.com/packice/packice/core/words"
)

// Caveat goes with every build.
const Caveat = "No game has loaded a patch that Packice built. Try it before you share it."

// Order says what to build.
type Order struct {
	// Replaces is the language whose text is replaced. It is the source's if empty.
	Replaces string `json:"replaces"`
	// Mod names a mod for Simple Mod Framework. Without it, the build is patches.
	Mod string `json:"mod"`
}

// Build is the files that install a translation.
type Build struct {
	// Folder is where they go: Runtime, or the mod's own.
	Folder string
	// Files is empty if nothing would change.
	Files      []string
	Translated int
	Verdict    string
	Findings   []finding.Finding

	write func(ctx context.Context, add func(name string, data io.Reader) error) error
}

// rewrite is a resource with its translations.
type rewrite struct {
	*gametext.Resource
	slot  int
	texts map[uint32]string
	data  []byte
}

// Build checks the files against the game, and writes nothing yet. progress may be nil.
func (f *Fit) Build(ctx context.Context, order Order, progress game.Progress) (*Build, error) {
	g := f.Text.Game
	if g == nil {
		return nil, fault.New(fault.ErrUsage, "Open the game's Runtime folder.",
			"a translation is built from the game's own resources, and no game is open")
	}
	if order.Mod != "" && !f.SuitsFramework() {
		return nil, fault.New(fault.ErrUnsupported, "Build patches instead.",
			"Simple Mod Framework is for Hitman 3, and this is not that game")
	}
	b := &Build{
		Folder: "Runtime", Files: []string{}, Verdict: "No line differs from the game's, so there is nothing to build.",
		Findings: f.Findings(),
	}
	rewrites, err := rewritten(ctx, g, f.gather(b, cmp.Or(order.Replaces, f.Language)), progress)
	if err != nil || len(rewrites) == 0 {
		return b, err
	}
	if order.Mod != "" {
		return b, b.asMod(g, order.Mod, rewrites)
	}
	packages, err := packagesOf(g, rewrites)
	if err != nil {
		return nil, err
	}
	set, err := patch.NewSet(g, packages...)
	if err != nil {
		return nil, err
	}
	verdict, err := set.Check(ctx)
	b.Files = set.Files()
	b.Verdict = verdict.Summary
	b.Findings = append(verdict.Findings, b.Findings...)
	b.write = func(ctx context.Context, add func(string, io.Reader) error) error { return set.Write(ctx, add, nil) }
	return b, err
}

// gather gives each winning copy its rows' translations, and counts the rows.
func (f *Fit) gather(b *Build, language string) (all []rewrite) {
	var slotless []string
	for place, s := range f.Text.Strings {
		row := &f.Rows[f.rowOf[place]]
		built := row.State.IsBuilt()
		// An earlier build's line that has since been cleared goes back to its source.
		if !built && (!row.installed || language != f.Language) {
			continue
		}
		r := f.Text.Resource(s)
		slot := slices.Index(r.Languages, language)
		if slot < 0 {
			slotless = append(slotless, row.Key.String())
			continue
		}
		if len(all) == 0 || all[len(all)-1].Resource != r {
			all = append(all, rewrite{Resource: r, slot: slot, texts: map[uint32]string{}})
		}
		all[len(all)-1].texts[row.Key.Number] = row.asStored()
		if built && row.Place == place {
			b.Translated++
		}
	}
	if slotless != nil {
		skipped := finding.New(finding.RowSkipped, fmt.Sprintf("There is no room for %s in the resources of %s: %s.",
			gametext.LanguageName(language), words.Count(len(slotless), "line"), words.List(slotless)),
			"Replace another language.")
		skipped.IDs = slotless
		b.Findings = append(b.Findings, skipped)
	}
	return all
}

// asStored breaks its lines as the source does.
func (r *Row) asStored() string {
	switch {
	case !r.State.IsBuilt() || r.Text() == withNewlines(r.Source):
		return r.Source
	case strings.Contains(r.Source, "\r\n"):
		return strings.ReplaceAll(r.Text(), "\n", "\r\n")
	}
	return r.Text()
}

// rewritten leaves out what stays as the game has it. A mod's copy is kept even so, as the mod may be the build that
// this one replaces.
func rewritten(ctx context.Context, g *game.Game, all []rewrite, progress game.Progress) ([]rewrite, error) {
	stored := make([]resourcedata.Resource, len(all))
	for i, r := range all {
		p, index := g.Glacier.Locate(r.Copy)
		stored[i] = resourcedata.Resource{Package: p, Index: index}
	}
	var table text.Table
	var failure error
	err := resourcedata.Each(ctx, stored, progress, func(i int, data []byte, err error) {
		r := &all[i]
		if err == nil {
			err = table.Read(r.Type, data, r.FirstLight())
		}
		if err != nil {
			failure = fault.In(r.Package.File, err)
		} else if changed := table.With(r.slot, r.texts); !bytes.Equal(changed, data) || g.IsMod(r.Package) {
			r.data = bytes.Clone(changed)
		}
	})
	return slices.DeleteFunc(all, func(r rewrite) bool { return r.data == nil }), cmp.Or(err, failure)
}

func packagesOf(g *game.Game, rewrites []rewrite) ([]*patch.Package, error) {
	drafts := map[*mount.Partition]patch.Draft{}
	for _, r := range rewrites {
		if r.Package.Status != mount.Loaded || r.Package.Name.Partition == "" {
			return nil, fault.In(r.Package.File, fault.New(fault.ErrUsage,
				"Open the game's Runtime folder, or name the file as the game does, such as chunk0.rpkg.",
				"its name does not say which partition a patch must be for"))
		}
		drafts[r.Package.Partition] = append(drafts[r.Package.Partition], patch.Rewrite(r.Copy, r.data))
	}
	var packages []*patch.Package
	for _, partition := range g.Glacier.Partitions {
		if draft := drafts[partition]; draft != nil {
			p, err := draft.Package(g, patch.Form{Partition: partition.ID})
			if err != nil {
				return nil, err
			}
			packages = append(packages, p)
		}
	}
	return packages, nil
}

// Write gives add each of the files.
func (b *Build) Write(ctx context.Context, add func(name string, data io.Reader) error) error {
	if b.write == nil {
		return nil
	}
	return b.write(ctx, add)
}

// Zip writes the files in their folder.
func (b *Build) Zip(ctx context.Context, out io.Writer) error {
	archive := zipout.New(out)
	if err := b.Write(ctx,
		func(name string, data io.Reader) error { return archive.Add(b.Folder+"/"+name, data) }); err != nil {
		return err
	}
	return archive.Close()
}
