package stage

import (
	"context"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/unpacked"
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

// supersede is called when a resource is replaced or deleted. Its earlier edits and their failures are dropped, unless
// their layer has MustApply set, or they also change the other half of an entity.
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
		return fault.New(fault.ErrUsage, whenAbsent, "there is no such resource to change")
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

const whenAbsent = "If an update has removed it or given it another ID, remove this from the project and make the " +
	"change again. Otherwise open the game that it belongs to."
