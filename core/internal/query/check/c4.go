package check

import (
	"context"
	"fmt"
	"strings"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/words"
)

// conflict is a source that a finding is about.
type conflict struct {
	code   finding.Code
	source *datadir.Source
}

// conflictDetails are the resources in a conflict, and the other sources that hold them.
type conflictDetails struct {
	paths  set[string]
	rivals set[*datadir.Source]
}

// C4 runs every rule on a Data folder.
func C4(ctx context.Context, dir *datadir.Dir, problems []*fault.Error) (Result, error) {
	conflicts, err := findConflicts(ctx, dir)
	if err != nil {
		return Result{}, err
	}
	findings := unreadable(problems, "")
	packs := 0
	for _, source := range dir.Sources {
		if source.Pack {
			packs++
		}
		for _, code := range []finding.Code{
			finding.PakOrderAmbiguous, finding.FolderOrderUnknown, finding.FolderShadowed,
		} {
			if c := (conflict{code, source}); conflicts[c] != nil {
				findings = append(findings, c.describe(conflicts[c]))
			}
		}
	}
	if count := len(dir.Ignored); count > 0 {
		findings = append(findings, finding.New(finding.FileIgnored,
			fmt.Sprintf("The engine ignores %s: only folders and .pak files count at the top of the Data folder.",
				words.List(dir.Ignored)),
			"If the game needs "+plural(count, "it, move it", "them, move them")+" into a folder there.",
			capped(dir.Ignored)...))
	}
	checked := fmt.Sprintf("Checked %s and %s.", words.Count(packs, "pack"),
		words.Count(len(dir.Sources)-packs, "folder"))
	skipped := otherProblemsNote(problems, "")
	return Result{
		Findings: BySeverity(findings), Checked: strings.Join(append([]string{checked}, skipped...), " "),
		Partial: skipped != nil,
	}, nil
}

func findConflicts(ctx context.Context, dir *datadir.Dir) (map[conflict]*conflictDetails, error) {
	conflicts := map[conflict]*conflictDetails{}
	var winner datadir.Copy
	add := func(code finding.Code, source, rival *datadir.Source) {
		c := conflict{code, source}
		if conflicts[c] == nil {
			conflicts[c] = &conflictDetails{}
		}
		conflicts[c].paths.add(winner.Path())
		conflicts[c].rivals.add(rival)
	}
	for i, c := range dir.Copies {
		if i%stepsPerLook == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		switch {
		case c.Wins:
			winner = c
		case c.Source == winner.Source:
		case !winner.Source.Pack:
			add(finding.FolderOrderUnknown, winner.Source, c.Source)
		case !c.Source.Pack:
			add(finding.FolderShadowed, c.Source, winner.Source)
		case !winner.Source.SurelySortsAfter(c.Source):
			add(finding.PakOrderAmbiguous, winner.Source, c.Source)
		}
	}
	return conflicts, ctx.Err()
}

func (c conflict) describe(s *conflictDetails) finding.Finding {
	count := len(s.paths.items)
	name := c.source.Name
	resources := nameOrCount(count, s.paths.items[0])
	rivals := words.List(each(s.rivals.items, func(rival *datadir.Source) string { return rival.Name }))
	var message, hint string
	switch c.code {
	case finding.PakOrderAmbiguous:
		message = fmt.Sprintf("%s beats %s for %s only if names sort character by character, capitals first. "+
			"The vendor does not say, so the engine may load the other copy.", name, rivals, resources)
		hint = "Rename the packs so that any order agrees: use the same letter case, and numbers of the same length, " +
			"such as 02 and 10."
	case finding.FolderOrderUnknown:
		message = fmt.Sprintf("The folder %s shares %s with %s. Packice takes %s, but the vendor does not say which "+
			"folder wins, so the engine may load the other copy.", name, resources, rivals, name)
		hint = "Keep one copy, or pack the folder that should win."
	default:
		message = fmt.Sprintf("The folder %s loses %s to %s, so edits to the loose %s do nothing.", name, resources,
			rivals, plural(count, "file", "files"))
		hint = fmt.Sprintf("Move %s out of the Data folder while you edit, "+
			"or pack your changes under a name that sorts later.", rivals)
	}
	f := finding.New(c.code, message, hint, c.source.OnDisk)
	f.Files = append(f.Files, each(s.rivals.items, func(rival *datadir.Source) string { return rival.OnDisk })...)
	f.IDs = capped(s.paths.items)
	return f
}
