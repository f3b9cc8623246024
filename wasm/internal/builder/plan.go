package builder

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/packagedef"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/words"
	"github.com/packice/packice/core/workspace"
	"github.com/packice/packice/wasm/internal/host"
)

// maxListed is how many resources, deletions and warnings a plan lists. All go into the package.
const maxListed = 200

// Plan is the package that a draft would make, and what the open game would make of it.
type Plan struct {
	File       string `json:"file"`
	Partition  string `json:"partition"`
	Number     int    `json:"number"`
	Version    int    `json:"version"`
	Layout     string `json:"layout"`
	Suggestion string `json:"suggestion"`
	// Summary is empty when the package would be.
	Summary string     `json:"summary"`
	Bytes   int64      `json:"bytes"`
	Items   []PlanItem `json:"items"`
	// Verdict and Findings come from mounting the package on the open game.
	Verdict  string            `json:"verdict"`
	Findings []finding.Finding `json:"findings"`
	Warnings []string          `json:"warnings"`
}

// PlanItem is a resource or a deletion.
type PlanItem struct {
	ID         rrid.ID `json:"id"`
	Name       string  `json:"name"`
	Deletion   bool    `json:"deletion"`
	Type       string  `json:"type"`
	Size       uint32  `json:"size"`
	Origin     string  `json:"origin"`
	References string  `json:"references"`
}

// settle replays a draft, and fills in the choices that it leaves open.
func (b *Builder) settle(ctx context.Context, draft PackageDraft) (*contents, Plan, error) {
	c, err := b.replay(ctx, draft.Steps)
	if err != nil {
		return nil, Plan{}, err
	}
	plan := Plan{Partition: strings.ToLower(strings.TrimSpace(draft.Partition)), Number: draft.Number}
	// With no game to go by, take the number that every game counts as a mod.
	number, like := 10, rpkg.Header{}
	if w := b.session.Game(); w != nil {
		var best *mount.Partition
		if best, plan.Suggestion = suggestPartition(w.Glacier, c); best != nil {
			plan.Partition = cmp.Or(plan.Partition, best.ID)
		}
		if p := w.Glacier.Partition(plan.Partition); p != nil {
			plan.Partition, c.Header.Addon = p.ID, p.Addon
		}
		if number = nextFreeNumber(w, plan.Partition); len(w.Glacier.Packages) > 0 {
			like = w.Glacier.Packages[0].Header
		}
	}
	plan.Partition, plan.Number = cmp.Or(plan.Partition, "chunk0"), cmp.Or(plan.Number, number)
	name := mount.Name{Partition: plan.Partition, Role: mount.Patch, Number: plan.Number}
	if draft.Base {
		name = mount.Name{Partition: plan.Partition}
	}
	plan.File = name.String()
	if _, known := mount.ParseName(plan.File); !known {
		return nil, Plan{}, fault.New(fault.ErrUsage, "Give a partition such as chunk0 or dlc2, and a patch number from 1.", "the game would never ask for %s", plan.File)
	}
	c.Header.Version = cmp.Or(draft.Version, like.Version, c.Header.Version)
	c.Header.Layout = cmp.Or(rpkg.Layout(draft.Layout), c.Header.Layout)
	c.NameAs(plan.File)
	c.Header.Patch = !draft.Base
	plan.Version, plan.Layout = c.Header.Version, string(c.Header.Layout)
	return c, plan, nil
}

// Plan describes a draft and checks it against the open game.
func (b *Builder) Plan(ctx context.Context, draft PackageDraft) (Plan, error) {
	c, plan, err := b.settle(ctx, draft)
	if err != nil {
		return Plan{}, err
	}
	plan.Items, plan.Findings = []PlanItem{}, []finding.Finding{}
	plan.Warnings = append([]string{}, c.Warnings[:min(len(c.Warnings), maxListed)]...)
	for i, r := range c.Resources {
		if plan.Bytes += int64(r.Size); i >= len(c.Resources)-maxListed {
			plan.Items = append(plan.Items, PlanItem{r.ID, b.path(r.ID), false, r.Type.String(), r.Size, c.origin[r.ID], b.formatReferences(r.References)})
		}
	}
	for _, id := range c.Header.Deletions[max(0, len(c.Header.Deletions)-maxListed):] {
		plan.Items = append(plan.Items, PlanItem{ID: id, Name: b.path(id), Deletion: true})
	}
	if len(plan.Items) == 0 {
		return plan, nil
	}
	plan.Summary = words.Count(len(c.Resources), "resource") + " and " + words.Count(len(c.Header.Deletions), "deletion")
	if len(c.Resources) > maxListed || len(c.Header.Deletions) > maxListed {
		plan.Summary += fmt.Sprintf("; the latest %d are listed", maxListed)
	}
	if draft.Base && len(c.Header.Deletions) > 0 {
		plan.Warnings = append(plan.Warnings, "A base cannot delete resources. Make it a patch, or remove the deletions.")
	}
	if b.session.Game() == nil {
		plan.Verdict = "It has not been checked, since no game is open."
		return plan, nil
	}
	return plan, b.try(ctx, c, &plan)
}

func (b *Builder) try(ctx context.Context, c *contents, plan *Plan) error {
	trial, err := b.session.With(ctx, standIn(plan.File, c))
	if err != nil {
		return err
	}
	// It is a mod whatever its number, so that its references are judged.
	trial.ModsFrom = min(b.session.Game().FirstMod(), max(1, plan.Number))
	report, err := trial.Check(ctx, workspace.CheckOptions{})
	for _, f := range report.Findings {
		if slices.Contains(f.Files, plan.File) {
			plan.Findings = append(plan.Findings, f)
		}
	}
	wins := 0
	if p := trial.Glacier.Package(plan.File); p != nil {
		for i := range p.Len() {
			if trial.Glacier.State(p.Copy(i), nil) == mount.Wins {
				wins++
			}
		}
	}
	plan.Verdict = fmt.Sprintf("Checked against the open game: %s of %s would win in %s.", words.Number(wins), words.Count(len(c.Resources), "resource"), plan.Partition)
	return err
}

// Build writes the draft's package to the call's output, and returns its file name.
func (b *Builder) Build(ctx context.Context, draft PackageDraft) (string, error) {
	c, plan, err := b.settle(ctx, draft)
	if err != nil {
		return "", err
	}
	return plan.File, c.Write(ctx, b.host, host.Stage(b.host, "Building "+plan.File))
}

// Holds reports whether the files at these paths are resources to build with, rather than a game to open.
func Holds(_ context.Context, paths []string) (bool, error) {
	resources := false
	for _, file := range paths {
		name := strings.ToLower(path.Base(file))
		if ext := path.Ext(name); ext == ".rpkg" || ext == ".pak" || ext == ".zip" || name == packagedef.FileName {
			return false, nil
		}
		stem, _, hasType := strings.Cut(name, ".")
		_, isID := rrid.Parse(stem)
		resources = resources || isID && hasType || strings.Count(name, ".") > 1 && path.Ext(name) == ".meta" || strings.HasSuffix(name, ".meta.json")
	}
	return resources, nil
}
