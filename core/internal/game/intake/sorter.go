package intake

import (
	"cmp"
	"context"
	"io/fs"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/unpacked"
)

// sorter is a [Sorted] that is being added to.
type sorter struct {
	Sorted
	// open is the system of the first part, or of what the parts will be laid over.
	open System
	// depth counts the collections that it is inside.
	depth int
}

func (s *sorter) add(ctx context.Context, input Input) error {
	if input.Name != "" {
		defer s.noteUnopened(s.Sorted, input.ID, input.Name, Directory)
		return s.addFolder(ctx, input, nil)
	}
	listing, err := fs.ReadDir(input.Files, ".")
	if err != nil {
		return err
	}
	if len(listing) > 1 {
		listing = withoutAppleDoubles(listing)
	}
	loose := &survey{input: input}
	loose.tally.note(".", listing)
	if loose.isSheets() {
		return s.takeSheets(ctx, loose)
	}
	// Resources only make sense together with their side files.
	if !slices.ContainsFunc(listing, isNamedForAGame) &&
		(holdsConverted(".", listing) || HoldsResources(ctx, input)) {
		s.addResources(input, listing[0].Name())
		return nil
	}
	for _, entry := range listing {
		before, f := s.Sorted, &file{input: input, name: entry.Name()}
		err := s.addFile(ctx, f)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		s.refuse(f.name, err)
		if len(s.Refused) > len(before.Refused) && f.mayBeMod() {
			s.noteUnopened(before, input.ID, f.name, LooseFile)
		}
	}
	return nil
}

// HoldsResources reports whether an input has extracted resources in it, whatever else it has.
func HoldsResources(ctx context.Context, input Input) bool {
	// A folder that cannot be read is reported when it is taken for something else.
	holds, _ := unpacked.HoldsResources(ctx, input.Files)
	return holds
}

func (s *sorter) addResources(input Input, name string) {
	refusal := fault.New(fault.ErrFormat, "To make patches of them, add the folder to a build by itself.",
		"it holds no .rpkg, only extracted resources")
	s.Others = append(s.Others, Other{Kind: Resources, Input: input, refusal: fault.In(name, refusal)})
}

func (s *sorter) refuse(name string, err error) {
	if err != nil {
		s.Refused = append(s.Refused, fault.In(name, err))
	}
}

// addPart keeps a part that has any file. Of one that has none, only the problems are left.
func (s *sorter) addPart(part Part) {
	if len(part.Files)+len(part.Mods)+len(part.Receipts) == 0 && part.Config == nil {
		s.Refused = append(s.Refused, part.Problems...)
		return
	}
	s.open = cmp.Or(s.open, part.System)
	s.Parts = append(s.Parts, part)
}

// IsExtracted reports whether an input is a folder of extracted resources, and no game.
func IsExtracted(ctx context.Context, input Input) bool {
	if input.Name == "" {
		return false
	}
	v := &survey{input: input}
	return v.search(ctx) == nil && v.isResources() && !v.isGlacier() && !v.isCollection()
}
