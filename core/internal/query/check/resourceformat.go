package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/mismatch"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/words"
)

const convertIt = "Renaming a file does not convert it. Convert it to the game's format with a modding tool, " +
	"or tell the mod's author."

// resourceFormats reports the resources of mods that are plainly another kind of file than their types need.
func (r *run) resourceFormats(ctx context.Context) error {
	var packages []*mount.Package
	for _, p := range r.Game.Packages {
		if r.onlyKnownFormats && r.Formats[p.Reader] == nil {
			continue
		}
		// A package with an unknown name is most likely a mod too.
		if p.Status != mount.SwitchedOff && (r.IsMod(p) || p.Name.Partition == "") {
			packages = append(packages, p)
		}
	}
	if err := learnFormats(ctx, packages, r.Formats, r.Progress); err != nil {
		return err
	}
	for _, p := range packages {
		r.report(wrongFormats(p, r.Formats[p.Reader].Wrong, r.Path)...)
	}
	return nil
}

// wrongFormats has a finding for each type and kind of file. wrong names the kind, by the index of an entry.
func wrongFormats(p *mount.Package, wrong map[int]string, path func(rrid.ID) string) (findings []finding.Finding) {
	var causes set[[2]string]
	ids := map[[2]string][]rrid.ID{}
	for i := range p.Len() {
		if kind := wrong[i]; kind != "" {
			cause := [2]string{p.Type(i).String(), kind}
			causes.add(cause)
			ids[cause] = append(ids[cause], p.ID(i))
		}
	}
	for _, cause := range causes.items {
		count := len(ids[cause])
		message := fmt.Sprintf("In %s, %s %s the type %s, but %s %s. The game cannot read that, and may crash.",
			p.File, Glacier{Path: path}.resources(ids[cause]), plural(count, "has", "have"), cause[0],
			plural(count, "is", "each is"), cause[1])
		findings = append(findings, newFinding(finding.ResourceFormat, p, nil, ids[cause], message, convertIt))
	}
	return findings
}

// learnFormats reads the start of each resource that has not been read yet.
func learnFormats(ctx context.Context, packages []*mount.Package, known game.Formats, progress game.Progress) error {
	var unread []resourcedata.Resource
	for _, p := range packages {
		if known[p.Reader] == nil {
			known[p.Reader] = &game.PackageFormats{Read: make([]bool, p.Len()), Wrong: map[int]string{}}
		}
		for i, read := range known[p.Reader].Read {
			if read {
				continue
			}
			if mismatch.Judges(p.Type(i).String()) {
				unread = append(unread, resourcedata.Resource{Package: p, Index: i})
			} else {
				known[p.Reader].Read[i] = true
			}
		}
	}
	return resourcedata.Heads(ctx, unread, mismatch.HeadSize, progress, func(n int, head []byte) {
		p, i := unread[n].Package, unread[n].Index
		known[p.Reader].Read[i] = true
		if kind := mismatch.Of(p.Type(i).String(), head); kind != "" {
			known[p.Reader].Wrong[i] = kind
		}
	})
}

// frameworkFormats does the same for the resources that framework mods supply as they are.
func frameworkFormats(
	ctx context.Context, g *game.Game, progress game.Progress,
) (findings []finding.Finding, err error) {
	d, err := deploy.Run(ctx, g, progress)
	if err != nil {
		return nil, err
	}
	var unread []*deploy.Step
	var copies []resourcedata.Resource
	for _, step := range d.Steps {
		if step.Copy.Package != nil && step.StandIn == "" && step.ReallyIs == nil && mismatch.Judges(step.Type) &&
			(step.Whole.IsRaw || step.Whole.Package != nil) {
			unread, copies = append(unread, step), append(copies, step.Copy)
		}
	}
	err = resourcedata.Heads(ctx, copies, mismatch.HeadSize, progress, func(n int, head []byte) {
		unread[n].ReallyIs = new(mismatch.Of(unread[n].Type, head))
	})
	if err != nil {
		return nil, err
	}
	wrongIn := map[*smf.Placed][]*deploy.Step{}
	for _, step := range d.Steps {
		if step.ReallyIs != nil && *step.ReallyIs != "" {
			wrongIn[step.Mod] = append(wrongIn[step.Mod], step)
		}
	}
	for _, p := range g.Framework {
		wrong := wrongIn[p]
		if wrong == nil {
			continue
		}
		first := wrong[0]
		message := fmt.Sprintf("In %s, the %s in %s is %s. The game cannot read that, and may crash.",
			p.Name, first.Type, first.File, *first.ReallyIs)
		if len(wrong) > 1 {
			message += " The format is wrong in " + words.Count(len(wrong)-1, "more resource") + " too."
		}
		files := each(capped(wrong), func(w *deploy.Step) string { return p.Folder + "/" + w.File })
		f := finding.New(finding.ResourceFormat, message, convertIt, slices.Compact(files)...)
		f.IDs = each(capped(wrong), func(w *deploy.Step) string { return w.ID.String() })
		findings = append(findings, f)
	}
	return findings, nil
}
