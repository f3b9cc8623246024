package stage

// This file finds the edits that would leave the game as it is. A user can then add a whole extracted folder to a
// project, and only the files that they changed are built.

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// passOverUntouched handles a resource whose last file, or deletion, is as the game has it. That is no change, so
// the other edits are made without it: an earlier one may be the user's work, and those that follow belong in the copy
// that loads, which may be newer than the file. If there are no others, the resource is unchanged.
func (s *Stage) passOverUntouched(ctx context.Context, r *Resource) error {
	asGiven := *r.result
	var passed []int
	for s.isUntouched(ctx, r) {
		passed = append(passed, r.lastWhole)
		if err := s.describeIfEdited(ctx, r, slices.Clone(passed), asGiven); err != nil || r.unchanged {
			return err
		}
	}
	for _, index := range passed {
		if !r.followsAnotherLayer(index) {
			continue
		}
		wins, err := s.winsUntouched(ctx, r, index, asGiven)
		if err == nil && wins {
			for earlier := range index {
				if !slices.Contains(passed, earlier) {
					passed = append(passed, earlier)
				}
			}
			err = s.describeIfEdited(ctx, r, passed, asGiven)
		}
		r.dependsOnOthers = true
		if err != nil || wins {
			return err
		}
	}
	return ctx.Err()
}

func (s *Stage) describeIfEdited(ctx context.Context, r *Resource, ignored []int, asGiven result) error {
	if len(ignored) < len(r.Edits) {
		return s.describeWithout(ctx, r, ignored)
	}
	*r.result = asGiven
	r.unchanged = true
	return nil
}

// followsAnotherLayer reports whether an edit of another layer comes before one, and has not been passed over.
func (r *Resource) followsAnotherLayer(index int) bool {
	for earlier, made := range r.Edits[:index] {
		if made.By != r.Edits[index].By && !slices.Contains(r.ignored, earlier) {
			return true
		}
	}
	return false
}

// otherHalves has the types that only work in pairs. One of each pair refers to the other.
var otherHalves = map[string]string{"TEXT": "TEXD", "TEXD": "TEXT", "TEMP": "TBLU", "TBLU": "TEMP"}

// winsUntouched reports whether an edit undoes the earlier ones although it is as the game has it. A package mod's
// does, as it would if it were installed. A file does only if it came with a changed other half, which needs it.
func (s *Stage) winsUntouched(ctx context.Context, r *Resource, index int, asGiven result) (bool, error) {
	made := r.Edits[index]
	if made.Source == nil {
		return made.Value == "", nil
	}
	wanted := otherHalves[asGiven.Contents.Type.String()]
	if made.Source.Kind == edit.Packed || wanted == "" {
		return made.Source.Kind == edit.Packed, nil
	}
	kind := rpkg.TypeOf(wanted)
	for _, other := range s.Resources {
		last := -1
		for i, each := range other.Edits {
			if each.By == made.By && each.Source != nil && (each.Source.Type == 0 || each.Source.Type == kind) {
				last = i
			}
		}
		if last < 0 || other.Partition != r.Partition {
			continue
		}
		half := &Resource{Target: other.Target, Edits: other.Edits[:last+1], result: &result{}}
		if err := s.Describe(ctx, half); err != nil {
			return false, err
		}
		if half.Contents.Type == kind &&
			(refersTo(half.Contents, r.ID) || refersTo(asGiven.Contents, half.ID)) && !s.isUntouched(ctx, half) {
			return true, nil
		}
	}
	return false, ctx.Err()
}

func refersTo(r unpacked.Resource, id rrid.ID) bool {
	for reference := range r.References.All() {
		if reference.ID == id {
			return true
		}
	}
	return false
}

func (s *Stage) isUntouched(ctx context.Context, r *Resource) bool {
	switch {
	case !s.mayBeUntouched(r):
		return false
	case r.Deleted:
		return !s.losesACopy(r)
	}
	return s.isGamesOwn(ctx, r)
}

// mayBeUntouched is false if the user has asked for the resource itself, and not only for the folder that it lies in.
func (s *Stage) mayBeUntouched(r *Resource) bool {
	return s.Base != nil && r.lastWhole >= 0 && !r.Edits[r.lastWhole].By.KeepUnchanged &&
		(r.Deleted || r.Source().Kind != edit.Copy)
}

// losesACopy reports whether a deletion would take anything from the game that the user can have meant it to.
// One that was extracted with an installed patch is not the user's, even if a later patch brings the resource back.
func (s *Stage) losesACopy(r *Resource) bool {
	extractedFrom := r.Edits[r.lastWhole].Value
	isOrigin := func(p *mount.Package) bool {
		return strings.EqualFold(p.OnDisk, extractedFrom) && s.isInstalled(p)
	}
	deleters := s.Base.Glacier.Deleters(r.ID)
	winner, found := s.winner(r.Target)
	hasCopy := found && winner.Package.Partition.ID == r.Partition
	// If a mod has deleted it already, the build may be meant to take that mod's place.
	return (hasCopy || slices.ContainsFunc(deleters, s.Base.IsMod)) && !slices.ContainsFunc(deleters, isOrigin)
}

// isGamesOwn reports whether a file is the game's own copy: the one that it was extracted from, or the one that
// loads. A mod's copy counts only as the former, since otherwise the build may be meant to take that mod's place.
func (s *Stage) isGamesOwn(ctx context.Context, r *Resource) bool {
	extractedFrom, _ := s.copyIn(r.Source().Package, r)
	winner, _ := s.winner(r.Target)
	for _, official := range slices.Compact([]resourcedata.Resource{extractedFrom, winner}) {
		isOwn := official.Package != nil &&
			(!s.Base.IsMod(official.Package) || official == extractedFrom && s.isInstalled(official.Package))
		if isOwn && isSame(ctx, r.asInItsFile(official), official) {
			return true
		}
	}
	return false
}

// asInItsFile is the resource without the references of other edits. A file with no side file has only bytes to
// compare, so it is given the rest of the copy that it is compared with.
func (r *Resource) asInItsFile(official resourcedata.Resource) unpacked.Resource {
	given := r.Contents
	switch source := r.Source(); {
	case source.Side != nil:
		given.References = source.Side.References.References
	case source.Kind == edit.File:
		e := official.Package.Entry(official.Index)
		given.References, given.SystemMemory, given.VideoMemory = e.References, e.SystemMemory, e.VideoMemory
	}
	return given
}

// isInstalled reports whether a package that was extracted is part of the game as the user has it. What is untouched
// in a mod that is installed stays out of a build too, or the user would pass on someone else's work without knowing.
func (s *Stage) isInstalled(p *mount.Package) bool {
	return !s.Base.IsMod(p) || p.Status == mount.Loaded && s.Base.CameWithTheGame(p)
}

// isSame is false if either cannot be read. Building then reports why.
func isSame(ctx context.Context, r unpacked.Resource, official resourcedata.Resource) bool {
	e := official.Package.Entry(official.Index)
	if e.Size != r.Size || e.Type != r.Type || e.VideoMemory != r.VideoMemory || e.SystemMemory != r.SystemMemory ||
		!e.References.Equal(r.References) {
		return false
	}
	theirs, err := official.Package.Open(e)
	if err != nil {
		return false
	}
	ours, err := r.OpenDecoded()
	if err != nil {
		return false
	}
	defer ours.Close()
	const chunk = 1 << 20
	a, b := make([]byte, min(e.Size, chunk)), make([]byte, min(e.Size, chunk))
	for left := int64(e.Size); left > 0; left -= chunk {
		n := min(left, chunk)
		_, ourErr := io.ReadFull(ours, a[:n])
		_, theirErr := io.ReadFull(theirs, b[:n])
		if ourErr != nil || theirErr != nil || ctx.Err() != nil || !bytes.Equal(a[:n], b[:n]) {
			return false
		}
	}
	return true
}
