package check

import (
	"fmt"
	"path"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
)

// tables runs the rules that need nothing but the package.
func (r *run) tables(p *mount.Package) {
	r.header(p)
	if p.TableSizesWrong {
		r.report(newFinding(finding.TableSizeWrong, p, nil, nil,
			"The header of "+p.File+" misstates the size of its tables. "+
				"Such packages have been seen to load, but other tools may refuse it.",
			"If it gives trouble, extract it and pack it again."))
	}
	var repeated set[rrid.ID]
	for id := range r.Game.Repeats(p) {
		repeated.add(id)
	}
	if !repeated.empty() {
		r.report(newFinding(finding.DuplicateID, p, nil, repeated.items,
			fmt.Sprintf("%s holds %s more than once, so the game may load either copy. Packice shows the last.",
				p.File, r.resources(repeated.items)),
			"If the copies differ, pack it again with only the one that is meant."))
	}
}

// header goes by the name on disk, as a renumbering that is only a what-if has not rewritten the header yet.
func (r *run) header(p *mount.Package) {
	name, known := mount.ParseName(path.Base(p.OnDisk))
	if !known || p.Version != 2 {
		return
	}
	patch := 0
	if name.Role == mount.Patch {
		patch = name.Number
	}
	if p.Chunk == uint8(name.Chunk()) && p.PatchNumber == uint8(patch) {
		return
	}
	stated := mount.Name{Partition: fmt.Sprint("chunk", p.Chunk), Number: int(p.PatchNumber)}
	if p.PatchNumber != 0 {
		stated.Role = mount.Patch
	}
	hint := "If it works, leave it. If not, rewrite the header: choose Save beside its number in the Mods tab, " +
		"or run packice renumber."
	if p.Chunk != uint8(name.Chunk()) {
		hint = fmt.Sprintf("Check that the mod is meant for %s and not %s. "+
			"If it is, extract it and pack it again under this name.", name.Partition, stated.Partition)
	}
	r.report(newFinding(finding.HeaderNameMismatch, p, nil, nil,
		fmt.Sprintf("%s has the header of %s, so it was probably renamed, and may not load as its author meant.",
			p.OnDisk, stated), hint))
}
