package stage

// This file finds the edits that would leave the game as it is, so that a folder can be given back whole.

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// passOverUntouched deals with a resource whose last file, or deletion, is as the game has it. The resource is then
// unchanged, with two exceptions. If the same folder has the resource from an earlier package too, that file may be
// the one that was edited. And edits that follow belong in the copy that loads, which may be newer than the file.
func (s *Stage) passOverUntouched(ctx context.Context, r *Resource) error {
	asGiven := *r.result
	editsFollow := r.lastWhole < len(r.Edits)-1
	for s.isUntouched(ctx, r) {
		last := r.lastWhole
		ignored := append(slices.Clip(r.ignored), last)
		if last == 0 || r.Edits[last-1].By != r.Edits[last].By {
			if !editsFollow {
				*r.result = asGiven
				r.unchanged = true
				break
			}
			// A later input wins over the earlier ones, even with the game's own bytes.
			for earlier := range last {
				ignored = append(ignored, earlier)
			}
		}
		if err := s.describeWithout(ctx, r, ignored); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (s *Stage) isUntouched(ctx context.Context, r *Resource) bool {
	switch {
	case s.Base == nil || r.lastWhole < 0 || r.isWanted():
		return false
	case r.Deleted:
		return !s.losesACopy(r)
	}
	return r.Source().Kind != edit.Copy && s.isGamesOwn(ctx, r)
}

// isWanted reports whether the user has asked for the resource itself, and not only for the folder that it lies in.
func (r *Resource) isWanted() bool {
	return slices.ContainsFunc(r.Edits, func(made Made) bool { return made.By.KeepUnchanged })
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
		if isOwn && isSame(ctx, r.Contents, official) {
			return true
		}
	}
	return false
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
	ours, err := opener(r)()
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
