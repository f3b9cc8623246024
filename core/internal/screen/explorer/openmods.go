package explorer

import (
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/base/sorting"
)

// OpenMod is an input that is a package mod.
type OpenMod struct {
	Input
	// Modified is the time of its first file, in milliseconds since 1970.
	Modified int64 `json:"modified"`
}

// OpenMods lists the inputs that are package mods and are switched on, in the order that they load.
func (s *Session) OpenMods() []OpenMod {
	mods := []OpenMod{}
	g := s.Game()
	if g == nil {
		return mods
	}
	numbers := map[string]int{}
	for i, input := range inputs(g.Folder.Parts) {
		part := g.Folder.Parts[i]
		if part.Whole || isMadeUp(part) || part.Receipts != nil {
			continue
		}
		for _, file := range part.Files {
			onDisk, isOn := g.NameIfOn(file)
			if name, isPackage := mount.ParseName(onDisk); isOn && isPackage {
				numbers[input.ID] = max(numbers[input.ID], 1+name.Number)
			}
		}
		if numbers[input.ID] > 0 {
			mods = append(mods, OpenMod{input, part.Files[0].ModTime.UnixMilli()})
		}
	}
	sorting.Stable(mods, func(a, b OpenMod) int { return numbers[a.ID] - numbers[b.ID] })
	return mods
}
