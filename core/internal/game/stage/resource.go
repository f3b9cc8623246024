package stage

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// Resource is one resource in one partition, with the edits that change it.
// Its partition is empty if it is new, and nothing says where it belongs.
type Resource struct {
	edit.Target
	Edits []Made

	// sequence orders resources by the edit that gave their bytes. That keeps those of one package in file order.
	sequence int
	// group is nil unless some edits change it together with another resource.
	group *group
	*result
}

// result is what has been worked out for a resource. It follows from the edits and the base alone.
type result struct {
	described, finished bool

	// Deleted is true if the edits end by deleting it. Otherwise Held is true, unless they all failed.
	Deleted, Held bool
	// Contents is the resource as it is built. Until it is finished, it lacks the edits inside it.
	Contents unpacked.Resource
	// Warning is a sentence about something that had to be assumed, or "".
	Warning string
	// StandIn is as in [codec.Resource].
	StandIn string

	// replacedBy is the index of the edit that gave its bytes, or -1.
	replacedBy int
	// lastWhole is the index of the last edit that replaced or deleted it, or -1.
	lastWhole int
	// ignored has the indexes of the edits that are passed over, because the user did not touch their files.
	ignored []int
	// copied is the game's copy that Contents has the stored bytes of, if there is one.
	copied resourcedata.Resource
	// inside has the indexes of the edits that a codec is to make.
	inside []int
	// superseded has the earlier versions that a codec must edit even so, with the indexes of their edits.
	superseded []version
	failures   []failure

	// unchanged is true if building it would leave the game as it is.
	unchanged bool
	// dependsOnOthers is true if it follows from another resource's edits too, so that no later stage may take it over.
	dependsOnOthers bool
	// wrongFormat names the kind of file that it really is, if that cannot be of its type.
	wrongFormat string
	keptBytes   int64
}

type failure struct {
	index int
	why   *fault.Error
	// unread is true if the resource could not be read, so that the edit was never tried.
	unread bool
}

// Source is where its bytes come from, or nil if they are the game's. The resource must have been described.
func (r *Resource) Source() *edit.Source {
	if !r.described || !r.Held || r.replacedBy < 0 {
		return nil
	}
	return r.Edits[r.replacedBy].Source
}

// Result is the same for two stages' resources if one has taken over what the other worked out.
func (r *Resource) Result() any { return r.result }

// Unchanged reports whether the resource has been finished, and would leave the game as it is.
func (r *Resource) Unchanged() bool { return r.finished && r.unchanged }

// SetBy returns the layer that last set a place inside the resource, or else the one that gave all its bytes.
// It returns nil for a place that is as the game has it. The resource must have been finished.
func (r *Resource) SetBy(place string) *edit.Layer {
	for _, index := range slices.Backward(r.inside) {
		if r.Edits[index].Place == place && !r.hasFailed(index) {
			return r.Edits[index].By
		}
	}
	if r.Source() == nil {
		return nil
	}
	return r.Edits[r.replacedBy].By
}

// InForce lists its edits without those that failed or were passed over. The resource must have been finished.
func (r *Resource) InForce() (edits []Made) {
	for i, made := range r.Edits {
		if !r.hasFailed(i) && !slices.Contains(r.ignored, i) {
			edits = append(edits, made)
		}
	}
	return edits
}

// Meant lists its edits without the files that were passed over, because the user did not touch them.
func (r *Resource) Meant() (edits []Made) {
	for i, made := range r.Edits {
		if !slices.Contains(r.ignored, i) {
			edits = append(edits, made)
		}
	}
	return edits
}

func (r *Resource) hasFailed(index int) bool {
	return slices.ContainsFunc(r.failures, func(f failure) bool { return f.index == index })
}

// version is a resource as its last replacement left it, and the edits that are then made inside it.
type version struct {
	of       *Resource
	contents unpacked.Resource
	copied   resourcedata.Resource
	standIn  string
	inside   []int
}

func (r *Resource) current() version { return version{r, r.Contents, r.copied, r.StandIn, r.inside} }

// supersede is called before a resource is replaced or deleted. What failed in it no longer matters, unless a layer
// says that it does.
func (r *Resource) supersede(was version) {
	matters := func(index int) bool { return r.Edits[index].By.MustApply || r.group != nil }
	if slices.ContainsFunc(r.inside, matters) {
		r.superseded = append(r.superseded, was)
	}
	r.inside = nil
	r.failures = slices.DeleteFunc(r.failures, func(f failure) bool { return !r.Edits[f.index].By.MustApply })
}

// Describe makes the edits that act on a whole resource. It reads only tables, and no resource's bytes.
func (s *Stage) Describe(ctx context.Context, r *Resource) error {
	if r.described {
		return nil
	}
	return s.describeWithout(ctx, r, nil)
}

func (s *Stage) describeWithout(ctx context.Context, r *Resource, ignored []int) error {
	*r.result = result{replacedBy: -1, lastWhole: -1, ignored: ignored}
	if winner, found := s.winner(r.Target); found {
		r.takeCopy(winner)
	}
	succeeded := false
	for i, made := range r.Edits {
		if slices.Contains(ignored, i) {
			continue
		}
		err := s.makeEdit(ctx, r, i, made.Edit)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			r.failures = append(r.failures, failure{i, fault.In("", err), false})
		}
		succeeded = succeeded || err == nil
	}
	r.Held = r.Held && succeeded
	r.described = true
	return nil
}

// winner is the copy that the game loads for a target.
func (s *Stage) winner(target edit.Target) (resourcedata.Resource, bool) {
	if s.Base == nil {
		return resourcedata.Resource{}, false
	}
	g := s.Base.Glacier
	c, found := g.Winner(target.ID, g.Partition(target.Partition))
	if !found {
		return resourcedata.Resource{}, false
	}
	return resourcedata.Of(g, c), true
}

func (r *Resource) takeCopy(c resourcedata.Resource) {
	e := c.Package.Entry(c.Index)
	r.Contents = unpacked.Resource{Entry: e, Compress: e.Compressed(), Stored: c.Package.Reader, File: c.Package.File}
	r.copied = c
	r.Held = true
}

func (s *Stage) makeEdit(ctx context.Context, r *Resource, index int, e *edit.Edit) error {
	switch {
	case e.Operation == edit.Replace && e.Source != nil:
		was := r.current()
		if err := s.replace(ctx, r, e.Source); err != nil {
			return err
		}
		r.supersede(was)
		r.Deleted, r.replacedBy, r.lastWhole, r.StandIn = false, index, index, ""
		if e.Source.Held != nil {
			r.StandIn = e.Source.Held.StandIn
		}
	case e.Operation == edit.Delete:
		r.supersede(r.current())
		r.Deleted, r.Held, r.Warning, r.lastWhole = true, false, "", index
	case !r.Held && e.ID != r.ID:
		// The edit's own resource reports that its other half is absent.
	case !r.Held:
		return fault.New(fault.ErrUsage, "Open the game that it belongs to, or remove the edit.",
			"there is no such resource to change")
	case e.Operation == edit.SetReferences:
		var references edit.References
		if err := references.UnmarshalText([]byte(e.Value)); err != nil {
			return err
		}
		r.Contents.References = references.References
		r.Warning = ""
	default:
		if e.Source != nil {
			// This opens any archive that the file lies in, so that a replay has only to read it.
			if _, _, err := s.store.File(ctx, e.Source); err != nil {
				return err
			}
		}
		r.inside = append(r.inside, index)
	}
	return nil
}

func (s *Stage) replace(ctx context.Context, r *Resource, source *edit.Source) error {
	switch source.Kind {
	case edit.Copy:
		return s.replaceByCopy(r, source)
	case edit.Held:
		references, hadOne := r.Contents.References, r.Held
		r.takeCopy(source.Held.Resource)
		r.Contents.ID, r.Warning = r.ID, ""
		if source.Held.KeepsReferences && hadOne {
			r.Contents.References = references
		}
		return nil
	case edit.Packed:
		p, err := s.store.Package(ctx, source)
		if err != nil {
			return err
		}
		e, found := p.Find(r.ID)
		if !found {
			return fault.New(fault.ErrUsage, "Add the package again.", "its package no longer holds it")
		}
		r.Contents = unpacked.Resource{Entry: e, Compress: e.Compressed(), Stored: p.Reader, File: source.Path}
		r.copied, r.Held, r.Warning = resourcedata.Resource{}, true, ""
		return nil
	case edit.Inline:
		return s.replaceByBytes(r, source, uint32(len(source.Data)), func() (io.ReadCloser, error) {
			return io.NopCloser(bytes.NewReader(source.Data)), nil
		})
	}
	folder, name, err := s.store.File(ctx, source)
	if err != nil {
		return err
	}
	return s.replaceByBytes(r, source, source.Size, func() (io.ReadCloser, error) { return folder.Open(name) })
}

// CopyOf is the source of one of the game's copies.
func CopyOf(g *game.Game, p *mount.Package) edit.Source {
	file := g.FileOf(p)
	return edit.Source{Kind: edit.Copy, Package: p.OnDisk, Stamp: fmt.Sprint(file.Size, "/", file.ModTime.UnixMilli())}
}

func (s *Stage) replaceByCopy(r *Resource, source *edit.Source) error {
	c, found := s.copyIn(source.Package, r)
	if !found {
		return fault.New(fault.ErrUsage, "Open the game or the mod that it was copied from.",
			"%s is not open, or no longer holds it", source.Package)
	}
	r.takeCopy(c)
	r.Warning = ""
	if stamp := CopyOf(s.Base, c.Package).Stamp; stamp != source.Stamp && edit.Portable(stamp) != source.Stamp {
		r.Warning = r.ID.String() + " now comes from another " + c.Package.File +
			" than the one that it was picked from, and may differ."
	}
	return nil
}

// copyIn finds a resource's copy in one of the game's packages, whether or not it loads.
func (s *Stage) copyIn(file string, r *Resource) (resourcedata.Resource, bool) {
	if s.Base == nil || file == "" {
		return resourcedata.Resource{}, false
	}
	// Copies come last first, and within a package only the last counts.
	for c := range s.Base.Glacier.Copies(r.ID) {
		if held := resourcedata.Of(s.Base.Glacier, c); strings.EqualFold(held.Package.OnDisk, file) {
			return held, true
		}
	}
	return resourcedata.Resource{}, false
}

func (s *Stage) replaceByBytes(
	r *Resource, source *edit.Source, size uint32, open func() (io.ReadCloser, error),
) error {
	like, isKnown := s.modelFor(r, source)
	warning := ""
	switch side := source.Side; {
	case side != nil:
		like = unpacked.Resource{Compress: side.Compress, Entry: rpkg.Entry{
			ID: r.ID, Type: source.Type, Size: size, Scrambled: side.Scrambled,
			SystemMemory: side.SystemMemory, VideoMemory: side.VideoMemory, References: side.References.References,
		}}
	case isKnown && source.Type != 0 && !strings.EqualFold(source.Type.String(), like.Type.String()):
		return fault.New(fault.ErrUnsupported, "Convert it with a modding tool, and add it again.",
			"it is a %s file, and the game needs a %s", path.Ext(source.Path), like.Type)
	case isKnown:
	case source.Type != 0:
		like = unpacked.NewResource(r.ID, source.Type, size, open)
		warning = source.Path + " has no side file, so it is packed with no references."
	default:
		return fault.New(fault.ErrUsage, "Open the game that it belongs to.", "there is no such resource to replace")
	}
	r.Contents = like.Replaced(size, open)
	r.Contents.File = source.Path
	r.copied, r.Held, r.Warning = resourcedata.Resource{}, true, warning
	return nil
}

// modelFor returns the resource whose type and references a file without a side file takes: what the edits have
// made so far, or the copy that it was extracted from, or the one that the game loads.
func (s *Stage) modelFor(r *Resource, source *edit.Source) (unpacked.Resource, bool) {
	if r.Held {
		return r.Contents, true
	}
	c, found := s.copyIn(source.Package, r)
	if !found {
		c, found = s.winner(edit.Target{ID: r.ID})
	}
	if !found {
		return unpacked.Resource{}, false
	}
	return unpacked.Resource{Entry: c.Package.Entry(c.Index)}, true
}
