package contents

import (
	"bytes"
	"cmp"
	"context"
	"fmt"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/words"
)

// ChangesFrom says how a copy differs from an older one, in the terms of its kind. It is empty only if nothing differs.
func (o *Opened) ChangesFrom(ctx context.Context, older *Opened) (changes []codec.Change, err error) {
	// The notes differ if one side lacks a resource that it refers to, as a patch does when it is compared alone. Each
	// side may then borrow the other's neighbours.
	if o.Note != older.Note {
		o, older, err = openBoth(ctx, o.withNeighboursOf(older.Copy), older.withNeighboursOf(o.Copy))
		if err != nil {
			return nil, err
		}
	}
	// where says what differs if nothing that is shown does.
	where := "Bytes that are not shown"
	switch {
	case o.Kind != older.Kind:
		changes = []codec.Change{codec.Changed("Kind", older.caption(), o.caption())}
	case o.Contents.ChangesFrom != nil:
		changes = o.Contents.ChangesFrom(older.Contents)
	case o.Outline != nil && older.Outline != nil:
		changes, err = o.Outline.ChangesFrom(ctx, older.Outline)
	case o.Summary != older.Summary:
		changes = []codec.Change{codec.Changed("What it holds", older.Summary, o.Summary)}
	case o.Picture != nil:
		var compared bool
		changes, compared = o.Picture.ChangesFrom(ctx, older.Picture)
		where = "Bytes; the pixels could not be compared"
		if compared {
			where = "Fine detail, or how it is stored"
		}
	case o.Model != nil:
		changes = o.Model.ChangesFrom(older.Model)
	case o.Kind == codec.Bytes:
		where = "Bytes"
	}
	if err == nil && changes == nil {
		changes, err = o.byteChanges(older, where)
	}
	if o.Type != older.Type {
		changes = append(changes, codec.Changed("Type", older.Type, o.Type))
	}
	return append(changes, referenceChanges(older.References, o.References)...), err
}

func openBoth(ctx context.Context, a, b Copy) (first, second *Opened, err error) {
	first, err = a.Open(ctx)
	if err != nil {
		return nil, nil, err
	}
	second, err = b.Open(ctx)
	return first, second, err
}

func (c Copy) withNeighboursOf(other Copy) Copy {
	own := c.Neighbour
	c.Neighbour = func(id rrid.ID) (codec.Resource, bool) {
		if neighbour, found := own(id); found {
			return neighbour, true
		}
		return other.Neighbour(id)
	}
	return c
}

func (o *Opened) caption() string {
	if o.Kind == codec.Bytes {
		return o.Note
	}
	return cmp.Or(o.Summary, string(o.Kind))
}

// byteChanges describes a difference in bytes that the viewer does not show.
func (o *Opened) byteChanges(older *Opened, where string) ([]codec.Change, error) {
	before, err := older.Bytes()
	if err != nil {
		return nil, err
	}
	after, err := o.Bytes()
	if err != nil || bytes.Equal(before, after) {
		return nil, err
	}
	at := 0
	for at < min(len(before), len(after)) && before[at] == after[at] {
		at++
	}
	return []codec.Change{codec.Changed(where, words.Count(len(before), "byte"),
		fmt.Sprintf("%s, which differ from offset %#x on", words.Count(len(after), "byte"), at))}, nil
}

// Changes opens two copies, and compares them.
func Changes(ctx context.Context, older, newer Copy) ([]codec.Change, error) {
	before, after, err := openBoth(ctx, older, newer)
	if err != nil {
		return nil, err
	}
	return after.ChangesFrom(ctx, before)
}
