package mods

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/words"
)

// mostFilesNamed is how many of a mod's files with one kind of fault get a finding each.
const mostFilesNamed = 5

func manifestOf(p *smf.Placed) string { return p.Folder + "/" + smf.ManifestFile }

// nameInMod returns a file's path without the mod's folder.
func nameInMod(p *smf.Placed, file string) string { return strings.TrimPrefix(file, p.Folder+"/") }

func hasScript(p *smf.Placed) bool {
	return slices.ContainsFunc(p.Sections(), func(s smf.Section) bool { return len(s.Scripts) > 0 })
}

// mod reports what is wrong with one mod by itself.
func (c *checker) mod(p *smf.Placed) {
	c.namesakes(p)
	switch {
	case p.Unread != nil:
		message := fmt.Sprintf("%s could not be read, so what it does is not known. %s: %s.", p.Name, p.Unread.File,
			p.Unread.Cause)
		c.add(p.ID, finding.ModUnreadable, message, p.Unread.Fix, p.Unread.File)
		c.stopsAtUnreadable(p)
		return
	case !p.On && c.isReallyOn(p):
		hint := "To make that real, switch it off in the mod manager, and deploy."
		if !p.Installed {
			hint = "To make that real, do not install it."
		}
		c.add(p.ID, finding.ModDisabled, p.Name+" is off in this what-if, so it does nothing.", hint, manifestOf(p))
		return
	case !p.On:
		c.add(p.ID, finding.ModDisabled, p.Name+" is off, so it does nothing.",
			"Switch it on in the mod manager, and deploy.", manifestOf(p))
		return
	case p.Refused != nil:
		message := fmt.Sprintf("The framework would not deploy %s. %s: %s.", p.Name, p.Refused.File, p.Refused.Cause)
		c.add(p.ID, finding.ModUnreadable, message, p.Refused.Fix, p.Refused.File)
	}
	c.files(p, finding.ModUnreadable, slices.Concat(c.unreadable(p), p.Absent), "cannot be read")
	c.stopsAtUnreadable(p)
	c.files(p, finding.ModStopsDeploy, p.Stops, "stops the deploy")
	c.files(p, finding.ModFileIgnored, p.Ignored, "does nothing")
	c.needs(p)
	c.unticked(p)
	if hasScript(p) {
		c.add(p.ID, finding.ModScript, p.Name+" has a script, which can change anything. Packice never runs it.",
			"If something is wrong that nothing here explains, try without this mod.", manifestOf(p))
	}
	// Of a mod that could not be read whole, it is not known that it does nothing.
	if !p.HasEffect() && len(p.Unreadable)+len(p.Absent)+len(p.Unclear) == 0 {
		c.noEffect(p)
	}
}

// isReallyOn reports whether a mod is on without the what-if.
func (c *checker) isReallyOn(p *smf.Placed) bool {
	return slices.ContainsFunc(c.g.Real().Framework, func(other *smf.Placed) bool {
		return other.ID == p.ID && other.On
	})
}

func (c *checker) namesakes(p *smf.Placed) {
	for _, other := range p.Namesakes {
		message := fmt.Sprintf("The folders %s and %s both hold %s. "+
			"The framework uses only the first, which is version %s, and never reads the second, which is version %s.",
			p.Folder, other.Folder, p.ID, p.Version, other.Version)
		c.add(p.ID, finding.ModDuplicate, message, "Take the folder that you do not want out of Mods, and deploy.",
			manifestOf(p), other.Folder+"/"+smf.ManifestFile)
	}
}

// stopsAtUnreadable says that the framework cannot read a mod's damaged files either. Each has a finding of its own
// that gives the cause, so they share this one.
func (c *checker) stopsAtUnreadable(p *smf.Placed) {
	var files, names []string
	for _, e := range append([]*fault.Error{p.Unread, p.Refused}, c.unreadable(p)...) {
		// A limit of Packice's, or a disk that fails, says nothing of what the framework would do.
		if e != nil && errors.Is(e, fault.ErrDamaged) {
			files = append(files, e.File)
			names = append(names, path.Base(e.File))
		}
	}
	if p.On && files != nil {
		message := fmt.Sprintf("The deploy stops at %s, because the framework cannot use %s.", p.Name,
			words.List(names))
		c.add(p.ID, finding.ModStopsDeploy, message, "Download the mod again, or switch it off.",
			files[:min(len(files), mostFilesNamed)]...)
		c.offer(switching(p, false))
	}
}

// files adds a finding for each of the first few faults, and counts the rest.
func (c *checker) files(p *smf.Placed, code finding.Code, faults []*fault.Error, what string) {
	for i, e := range faults[:min(len(faults), mostFilesNamed)] {
		message := fmt.Sprintf("In %s, %s %s: %s.", p.Name, nameInMod(p, e.File), what, e.Cause)
		if rest := len(faults) - mostFilesNamed; i == mostFilesNamed-1 && rest > 0 {
			message += " The same goes for " + words.Count(rest, "more file") + "."
		}
		c.add(p.ID, code, message, e.Fix, e.File)
	}
}

func (c *checker) unticked(p *smf.Placed) {
	for _, u := range p.Unticked {
		why, hint := "which is not on", "Install that mod and switch it on, and then choose the option again."
		if u.Needs.Range != "" {
			why, hint = "and the manager cannot check a range of versions in an option", "Tell the mod's author."
		}
		message := fmt.Sprintf("The mod manager unticks the option “%s” of %s. It needs %s, %s.", u.Option, p.Name,
			u.Needs, why)
		c.add(p.ID, finding.ModDisabled, message, hint, manifestOf(p))
	}
}

func (c *checker) noEffect(p *smf.Placed) {
	var skipped []string
	for _, e := range p.Ignored {
		skipped = append(skipped, nameInMod(p, e.File))
	}
	skipped = slices.Compact(append(skipped, p.Skipped...))
	switch {
	case p.Ignored == nil && p.HasIdleOptions():
		c.add(p.ID, finding.ModDisabled, p.Name+" changes no resource: the options that would are off.",
			"Choose an option in the mod manager, and deploy.", manifestOf(p))
	case skipped != nil:
		var files []string
		for _, name := range skipped[:min(len(skipped), mostFilesNamed)] {
			files = append(files, p.Folder+"/"+name)
		}
		c.add(p.ID, finding.ModNoEffect,
			p.Name+" is on, and changes nothing. The framework skips "+words.List(skipped)+".",
			"Name each file by its kind, as in mine.entity.patch.json, or by its ID and type, "+
				"as in 0056778EFC29F027.GFXI. If you did not make the mod, download it again.", files...)
	case p.PackagesOnly:
		c.add(p.ID, finding.ModNoEffect,
			p.Name+" is on, and changes nothing: its folder has no manifest.json and no package.",
			"Take the folder out of Mods, and add the mod again in the mod manager.", p.Folder)
	default:
		c.add(p.ID, finding.ModNoEffect,
			p.Name+" is on, and changes nothing: its manifest names no folder that has a file in it.",
			"List the mod's folders under contentFolders in its manifest, or download it again.", manifestOf(p))
	}
}

func (c *checker) needs(p *smf.Placed) {
	for _, section := range p.Sections() {
		for _, needed := range smf.Mentions(section.Requirements) {
			if !smf.Meets(c.g.Framework, needed) {
				c.requirement(p, needed)
			}
		}
	}
	// The framework never reads an option's incompatibilities.
	for _, other := range mentioned(c.g.Framework, p, p.Incompatibilities) {
		c.add(p.ID, finding.ModIncompatible, p.Name+" cannot be used with "+other.Name+", so the deploy stops.",
			"Switch one of them off.", manifestOf(p), manifestOf(other))
		c.offer(switching(p, false), switching(other, false))
	}
}

func (c *checker) requirement(p *smf.Placed, needed smf.Mention) {
	state, hint := "is not among these mods", "Install it, or open it here too."
	remedy := switching(p, false)
	for _, other := range c.g.Framework {
		switch {
		case other.ID != needed.ID:
		case needed.Covers(other.Mod):
			state, hint = "is off", "Switch "+other.Name+" on."
			remedy = switching(other, true)
		default:
			state, hint = "is at version "+other.Version, "Get a version of "+other.Name+" in that range."
		}
	}
	message := fmt.Sprintf("%s needs %s, which %s, so the deploy stops.", p.Name, needed, state)
	c.add(p.ID, finding.ModRequirement, message, hint, manifestOf(p))
	c.offer(remedy)
}
