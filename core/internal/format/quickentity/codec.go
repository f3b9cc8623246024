package quickentity

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/binjson"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/typetable"
)

// The operations. Both are made in a TEMP and its TBLU together.
const (
	// Patch has one of a patch's operations as its value.
	Patch = "patch-entity"
	// EndPatch has no value. It follows the last operation of a mod, as the point at which the entity must be whole.
	EndPatch = "end-entity-patch"
)

// Codec is the viewer of entities, which can also save them as JSON and patch them.
var Codec = codec.Codec{
	Matches: entity.Codec.Matches, Read: read, Operations: []string{Patch, EndPatch}, Apply: apply,
	Places: &codec.PlaceRules{Writes: writesOf, Open: openTree, Same: Same, ItemKey: ItemKey}, Draft: openDraft,
}

func read(ctx context.Context, r codec.Resource) (codec.Contents, error) {
	contents, err := entity.Codec.Read(ctx, r)
	// A TEMP that comes with a note lacks its blueprint.
	if err != nil || r.Type != "TEMP" || contents.Note != "" || entity.LayoutOf(r) != entity.Hitman3 {
		return contents, err
	}
	contents.AlsoAsView = true
	contents.Files = []codec.File{{
		Suffix: ".entity.json", Label: "QuickEntity JSON",
		Write: func(_ context.Context, out io.Writer) error { return writeJSON(r, out) },
	}}
	return contents, nil
}

func writeJSON(r codec.Resource, out io.Writer) error {
	d, err := Read(r)
	if err != nil {
		return err
	}
	file, err := d.JSON()
	if err == nil {
		_, err = out.Write(file.Indented())
	}
	return err
}

func parseEdit(e codec.Edit) (Operation, error) {
	value, err := jsontree.Parse([]byte(e.Value))
	if err != nil {
		return Operation{}, err
	}
	return ParseOperation(value)
}

func apply(r codec.Resource, edits []codec.Edit) (codec.Applied, error) {
	if r.Type != "TEMP" || r.Other == nil {
		return codec.Applied{}, fault.New(fault.ErrUsage, "Remove the edit.", "it needs a TEMP and its TBLU")
	}
	d, err := Read(r)
	if err != nil {
		return codec.Applied{}, err
	}
	var outcome codec.Applied
	count := len(d.blueprint.Entities)
	check := func() {
		for _, problem := range d.Check() {
			if outcome.Failed[problem.Operation] == nil {
				outcome.Fail(problem.Operation, Outcome(problem.Why))
			}
		}
	}
	for i, e := range edits {
		if e.Operation == EndPatch {
			check()
			// The framework writes the entity after each mod, and the binary form has no comments.
			d.comments = nil
			continue
		}
		o, err := parseEdit(e)
		if err == nil {
			err = d.Apply(o, i)
		}
		if err != nil {
			outcome.Fail(i, err)
		}
	}
	check()
	applied := d.Write()
	for i, why := range outcome.Failed {
		applied.Fail(i, withNames(why, edits[i]))
	}
	if len(d.blueprint.Entities) == count {
		keepBlueprint(r, applied.Other)
	}
	return applied, nil
}

// withNames adds a name to each entity that an error gives only the ID of, if the failed edit knows it.
func withNames(why error, e codec.Edit) error {
	names, err := jsontree.Parse([]byte(e.Names))
	if err != nil {
		return why
	}
	named := fault.In("", why)
	for id, name := range names.Members() {
		if !strings.Contains(named.Cause, id+" (") {
			named.Cause = strings.Replace(named.Cause, id, fmt.Sprintf("%s (%.80s)", id, name.Text()), 1)
		}
	}
	return named
}

// keepBlueprint gives a TBLU its own bytes back if it is written as it would be with no edits. One that another tool
// has laid out would otherwise count as changed.
func keepBlueprint(r codec.Resource, written *codec.Applied) {
	own, err := r.Other.Bytes()
	if err != nil || bytes.Equal(own, written.Data) && written.References.Equal(r.Other.References) {
		return
	}
	unedited, err := Read(r)
	if err != nil {
		return
	}
	plain := unedited.Write().Other
	if bytes.Equal(plain.Data, written.Data) && plain.References.Equal(*written.References) {
		written.Data, written.References = own, new(r.Other.References)
	}
}

// Outcome says what the framework would make of a problem that [Document.Check] found. Its converter writes a wrong
// value for a label, a type or a number that it cannot convert, and goes on.
func Outcome(problem error) error {
	if !errors.Is(problem, typetable.ErrNotInTable) && !errors.Is(problem, binjson.ErrOutOfRange) {
		return problem
	}
	why := fault.In("", problem)
	return fault.New(codec.ErrMisfit, why.Fix, "%s, so another value would be written", why.Cause)
}
