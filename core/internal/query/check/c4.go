package check

import (
	"context"
	"fmt"
	"strings"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/words"
)

// c4Finding identifies one finding: its code, and the source that it is about.
type c4Finding struct {
	code   finding.Code
	source *datadir.Source
}

// c4Evidence has the resources of a finding, and the other sources that hold them.
type c4Evidence struct {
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
			if c := (c4Finding{code, source}); conflicts[c] != nil {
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

// findConflicts relies on the order of dir.Copies, in which each winner is followed by the copies that it beats.
func findConflicts(ctx context.Context, dir *datadir.Dir) (map[c4Finding]*c4Evidence, error) {
	conflicts := map[c4Finding]*c4Evidence{}
	var winner datadir.Copy
	add := func(code finding.Code, source, rival *datadir.Source) {
		c := c4Finding{code, source}
		if conflicts[c] == nil {
			conflicts[c] = &c4Evidence{}
		}
		conflicts[c].paths.add(winner.Path())
		conflicts[c].rivals.add(rival)
	}
	for i, c := range dir.Copies {
		if err := game.StoppedAt(ctx, i); err != nil {
			return nil, err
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

func (c c4Finding) describe(s *c4Evidence) finding.Finding {
	count := len(s.paths.items)
	name := c.source.Name
	resources := nameOrCount(count, s.paths.items[0])
	rivals := words.List(each(s.rivals.items, func(rival *datadir.Source) string { return rival.Name }))
	var message, hint string
	switch c.code {
	case finding.PakOrderAmbiguous:
		message = fmt.Sprintf("The engine may load %s from either %s or %s, because their order depends on how it "+
			"sorts capitals and numbers. Packice shows the copy in %[2]s.", resources, name, rivals)
		hint = "Rename the packs so that any order agrees: use the same letter case, and numbers of the same length, " +
			"such as 02 and 10."
	case finding.FolderOrderUnknown:
		message = fmt.Sprintf("The engine may load %s from either the folder %s or %s, because the order of "+
			"folders is not documented. Packice shows the copy in %[2]s.", resources, name, rivals)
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
