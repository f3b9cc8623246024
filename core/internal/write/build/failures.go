package build

import (
	"fmt"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/words"
)

// refuseStandIns keeps out of a build any resource whose bytes are not those that the game needs.
func refuseStandIns(patches *stage.Patches, carried map[rrid.ID]bool) error {
	for _, p := range patches.Packages {
		for _, r := range p.Staged {
			if r.StandIn == "" || r.Deleted || carried[r.ID] {
				continue
			}
			if patches.Base == nil || patches.Base.Names.Types == nil {
				return fault.New(typetable.ErrNeeded, typetable.WhereToGet,
					"%s cannot be built, because the type table is needed for some of its new values", r.ID)
			}
			return fault.New(fault.ErrUnsupported, "Revert that change, or use the type table of your game's version.",
				"%s cannot be built, because some of its new values could not be converted", r.ID)
		}
	}
	return nil
}

// failuresOf has one finding for each cause in each layer, since a folder that is gone takes thousands of edits along.
// It passes over the resources whose files are carried into the build as they are, since no edit is made in those.
func failuresOf(s *stage.Stage, carried map[rrid.ID]bool) []finding.Finding {
	type cause struct{ layer, why, fix string }
	var causes []cause
	ids := map[cause][]string{}
	for _, f := range s.Failures() {
		if carried[f.ID] {
			continue
		}
		c := cause{f.By.Name, f.Why.Cause, f.Why.Fix}
		if c.layer == "" && f.Source != nil {
			c.layer = f.Source.Path
		}
		if c.fix == codec.GetNewer || c.fix == codec.TellAuthor {
			// Whatever is built is the user's own work.
			c.fix = "Correct its files, and add it again."
			if c.layer == "" {
				c.fix = "Make the change again in the resource as it now is. " +
					"Your next edit there takes out the changes that no longer apply."
			}
		}
		if ids[c] == nil {
			causes = append(causes, c)
		}
		ids[c] = append(ids[c], f.ID.String())
	}
	findings := []finding.Finding{}
	for _, c := range causes {
		listed := slices.Compact(ids[c])
		message := fmt.Sprintf("A change to %s is left out: %s.", words.List(listed), c.why)
		var files []string
		if c.layer != "" {
			message = fmt.Sprintf("What %s changes in %s is left out: %s.", c.layer, words.List(listed), c.why)
			files = []string{c.layer}
		}
		f := finding.New(finding.EditFailed, message, c.fix, files...)
		f.IDs = listed
		findings = append(findings, f)
	}
	if outdated := s.Outdated(); outdated != nil {
		findings = append(findings, finding.New(finding.EditFailed,
			words.List(outdated)+" changed on disk after being added, so the build would have the old contents.",
			"Add it again.", outdated...))
	}
	return findings
}
