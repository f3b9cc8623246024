package check

import (
	"fmt"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/envelope"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rpkg"
)

// packageFormat is the kind of package that a game reads. A field is zero if the open files do not show it.
type packageFormat struct {
	layout       rpkg.Layout
	onlyVersion1 bool
}

var layoutGames = map[rpkg.Layout]string{
	rpkg.Classic: "Hitman", rpkg.FirstLight: "007 First Light", rpkg.Alpha: "Hitman's 2015 alpha",
}

var keyLayouts = map[envelope.Key]rpkg.Layout{
	envelope.Hitman: rpkg.Classic, envelope.Hitman2016Early: rpkg.Classic, envelope.FirstLight: rpkg.FirstLight,
}

// gameFormat trusts a base package more than the definition, because mods often replace the definition.
func (r *run) gameFormat() packageFormat {
	var f packageFormat
	if d := r.Game.Definition; d != nil {
		f = packageFormat{layout: keyLayouts[d.Key], onlyVersion1: d.Dialect != packagedef.Hitman3}
	}
	for _, p := range r.Game.Packages {
		if p.Name.Partition == "chunk0" && !p.Patch && p.Len() > 0 {
			f.layout = p.Layout
			f.onlyVersion1 = p.Version == 1 && (f.onlyVersion1 || r.Game.Definition == nil)
			break
		}
	}
	return f
}

func (r *run) otherGames() {
	f := r.gameFormat()
	r.definitionFormat(f)
	for _, p := range r.Game.Packages {
		// The layout of a package with no entries shows only in the IDs that it deletes.
		layoutKnown := p.Len()+len(p.Deletions) > 0
		switch {
		case p.Status == mount.SwitchedOff:
		case layoutKnown && f.layout != "" && p.Layout != f.layout:
			r.report(newFinding(finding.FormatOtherGame, p, nil, nil,
				fmt.Sprintf("The game cannot read %s, because it was made for %s and this game is %s.", p.File,
					layoutGames[p.Layout], layoutGames[f.layout]),
				r.otherLayoutHint(p)))
		case f.onlyVersion1 && p.Version == 2:
			r.report(newFinding(finding.FormatOtherGame, p, nil, nil,
				p.File+" is a version 2 package, as Hitman 3's are. Hitman 2016 and 2 read only version 1.",
				"Get the mod's version for this game. "+
					"If it is meant for this game, extract it and pack it again as version 1."))
		}
	}
}

func (r *run) otherLayoutHint(p *mount.Package) string {
	if p.Name.Partition != "" && !r.IsMod(p) {
		return "It has the name of one of the game's own packages. Verify the install in the game's launcher."
	}
	return "Remove it, and get the mod's version for this game."
}

func (r *run) definitionFormat(f packageFormat) {
	d := r.Game.Definition
	if d == nil || d.Key == envelope.Plain || (keyLayouts[d.Key] == rpkg.FirstLight) == (f.layout == rpkg.FirstLight) {
		return
	}
	r.report(finding.New(finding.FormatOtherGame,
		fmt.Sprintf("%s is encrypted with the %s key, and the packages are those of %s, so the game cannot read it.",
			r.Game.DefinitionFile, d.Key, layoutGames[f.layout]),
		"Restore the game's own definition, or save this one with this game's key.", r.Game.DefinitionFile))
}
