package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/words"
)

// wholePartitions finds the partitions whose official files, and whose ancestors' files, are all open and readable. In
// any other, a resource that seems to be missing may only be unopened. With no definition the ancestors are unknown, so
// none is whole.
func (g Glacier) wholePartitions(d *packagedef.Definition) map[string]bool {
	whole := map[string]bool{}
	if d == nil {
		return whole
	}
	readable := map[string]bool{}
	for _, p := range g.Game.Packages {
		if p.Name.Role != mount.Patch && p.Status != mount.SwitchedOff {
			readable[p.Name.Partition] = true
		}
	}
	for _, name := range g.damagedNames() {
		if !g.IsMod(&mount.Package{Name: name}) {
			readable[name.Partition] = false
		}
	}
	parentsBroken := slices.ContainsFunc(d.Findings, func(f finding.Finding) bool {
		return f.Code == finding.ParentUnknown || f.Code == finding.ParentCycle
	})
	parents := parentsOf(d)
	for _, partition := range d.Partitions {
		at := partition.ID
		for readable[at] && parents[at] != "" {
			at = parents[at]
		}
		whole[partition.ID] = readable[at] && (!parentsBroken || at == "chunk0")
	}
	return whole
}

func parentsOf(d *packagedef.Definition) map[string]string {
	parents := make(map[string]string, len(d.Partitions))
	for _, partition := range d.Partitions {
		parents[partition.ID] = partition.Parent
	}
	return parents
}

func (g Glacier) damagedNames() []mount.Name {
	var names []mount.Name
	for _, problem := range g.Problems {
		if name, known := mount.ParseName(problem.File); known {
			names = append(names, name)
		}
	}
	return names
}

func (r *run) absentParts() {
	if r.Game.Definition == nil && r.Game.DefinitionFile == "" && len(r.Game.Packages) > 0 {
		r.report(finding.New(finding.DefinitionMissing,
			"No "+packagedef.FileName+
				" is open, so patch levels and parents are unknown, and the checks that need them are skipped.",
			"Open the game's Runtime folder together with these packages."))
	}
	hasBase := map[string]bool{}
	for _, name := range r.damagedNames() {
		hasBase[name.Partition] = hasBase[name.Partition] || name.Role != mount.Patch
	}
	var patches []*mount.Package
	var bases set[string]
	for _, p := range r.Game.Packages {
		if p.Partition != nil && p.Status != mount.SwitchedOff && !p.Partition.Installed() && !hasBase[p.Partition.ID] {
			patches = append(patches, p)
			bases.add(p.Partition.ID + ".rpkg")
		}
	}
	if patches == nil {
		return
	}
	r.report(newFinding(finding.BaseMissing, patches[0], patches, nil,
		fmt.Sprintf("%s %s open without %s, so what %s is not checked.", packageList(patches),
			plural(len(patches), "is", "are"), words.List(bases.items),
			plural(len(patches), "it needs and replaces", "they need and replace")),
		fmt.Sprintf("Open the game's Runtime folder too. If %s is not there, install that part of the game.",
			plural(len(bases.items), bases.items[0], "a base"))))
}

// checked says what the run looked at, and what it had to skip.
func (r *run) checked() (text string, partial bool) {
	var packages, mods int
	var unjudged []*mount.Package
	for _, p := range r.Game.Packages {
		if p.Status == mount.SwitchedOff {
			continue
		}
		packages++
		if r.IsMod(p) {
			mods++
		}
		if p.Status == mount.Loaded && (r.All || r.IsMod(p)) && !r.canJudge(p) {
			unjudged = append(unjudged, p)
		}
	}
	sentences := []string{r.checkedSentence(packages, mods)}
	var skipped []string
	switch {
	case packages == 0:
	case r.Game.Definition == nil:
		skipped = append(skipped,
			"Patch levels, references and what mods replace were skipped: they need the definition.")
	case len(unjudged) > 0:
		skipped = append(skipped, fmt.Sprintf("References and replacements were skipped for %s: "+
			"part of the game that %s on is absent or damaged.",
			packageList(unjudged), plural(len(unjudged), "it builds", "they build")))
	case !r.All && packages > mods:
		sentences = append(sentences, "The references of official packages were not checked.")
	}
	if count := r.comparer.skipped; count > 0 {
		skipped = append(skipped, "Packice could not check the partition of "+words.Count(count, "resource")+
			", because of their size or an error in reading them.")
	}
	if folders := r.unmountedAs(intake.SetAside); folders != nil {
		sentences = append(sentences,
			"The game does not read "+words.List(folders)+". That looks like a backup or a mod manager's folder.")
	}
	if folders := r.unmountedAs(intake.PassedOver); folders != nil {
		skipped = append(skipped, "Skipped the files in "+words.List(folders)+": the game reads one folder.")
	}
	skipped = append(skipped, otherProblemsNote(r.Problems, r.Game.DefinitionFile)...)
	return strings.Join(append(sentences, skipped...), " "), len(skipped) > 0 || packages == 0
}

func (r *run) checkedSentence(packages, mods int) string {
	counted := words.Count(packages, "package")
	if mods > 0 {
		counted += " (" + words.Number(mods) + " from mods)"
	}
	switch hasDefinition := r.Game.Definition != nil; {
	case hasDefinition && packages > 0:
		return "Checked the definition and " + counted + "."
	case hasDefinition:
		return "Checked the definition alone. Whether its roots exist was skipped: no package is open."
	case packages > 0:
		return "Checked " + counted + "."
	}
	return "There was no readable package to check."
}
