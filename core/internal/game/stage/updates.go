package stage

// This file handles a resource's own file that was edited after extracting, if a game update has changed that resource
// too. Built as it is, the file would undo the update.

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// followUpdate makes the file's changes again in the update's copy. That is possible only for JSON, so any other file
// stays as it is, with a warning.
func (s *Stage) followUpdate(ctx context.Context, r *Resource) {
	source := r.Source()
	if source == nil || source.Kind != edit.File || r.unchanged {
		return
	}
	origin, found := s.copyIn(source.Package, r)
	if !found || s.Base.IsMod(origin.Package) {
		return
	}
	latest := s.latestOfficial(origin)
	if isSame, err := resourcedata.Same(ctx, origin, latest); isSame || err != nil {
		return
	}
	merged, isMerged := mergeJSON(r.Contents, origin, latest)
	if isMerged {
		r.Contents = merged
		return
	}
	r.Warning = source.Path + " was extracted from " + origin.Package.File + ", and " + latest.Package.File +
		" has another version of it. Your file undoes that update. To keep the update, extract that version, and " +
		"make your change again."
}

// latestOfficial is the last of the game's own copies in the partition of one of them, which may be that one.
func (s *Stage) latestOfficial(latest resourcedata.Resource) resourcedata.Resource {
	for c := range s.Base.Glacier.Copies(latest.Package.ID(latest.Index)) {
		other := resourcedata.Of(s.Base.Glacier, c)
		if p := other.Package; p.Status == mount.Loaded && !s.Base.IsMod(p) &&
			p.Partition == latest.Package.Partition && p.Order() > latest.Package.Order() {
			latest = other
		}
	}
	return latest
}

// mergeJSON reports false if any of the three is not JSON, or if one of the file's changes no longer applies.
func mergeJSON(file unpacked.Resource, origin, latest resourcedata.Resource) (unpacked.Resource, bool) {
	if kind := file.Type.String(); kind != "JSON" && kind != "REPO" {
		return file, false
	}
	data, fileErr := readWhole(file)
	given, parseErr := jsontree.Parse(data)
	older, olderErr := readCopy(origin)
	newer, newerErr := readCopy(latest)
	if errors.Join(fileErr, parseErr, olderErr, newerErr) != nil {
		return file, false
	}
	edits, err := gamejson.EditsTo(older, given)
	if err != nil || len(edits) == 0 {
		return file, false
	}
	applied, err := gamejson.Codec.Apply(newer, edits)
	if err != nil || len(applied.Failed) > 0 {
		return file, false
	}
	merged := file.Replaced(uint32(len(applied.Data)), func() (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(applied.Data)), nil
	})
	merged.References = *cmp.Or(applied.References, &newer.References)
	// The user may have added references in the side file.
	references := slices.Collect(merged.References.All())
	extracted := unpacked.Resource{Entry: origin.Package.Entry(origin.Index)}
	for own := range file.References.All() {
		if !refersTo(merged, own.ID) && !refersTo(extracted, own.ID) {
			references = append(references, own)
		}
	}
	if len(references) > merged.References.Len() {
		merged.References = rpkg.NewReferences(rpkg.FlagsFirst, references...)
	}
	return merged, true
}

func readCopy(c resourcedata.Resource) (codec.Resource, error) {
	e := c.Package.Entry(c.Index)
	data, err := readWhole(unpacked.Resource{Entry: e, Stored: c.Package.Reader, File: c.Package.File})
	resource := codec.Of(e.ID, e.Type.String(), data)
	resource.References = e.References
	return resource, err
}
