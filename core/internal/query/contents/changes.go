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
		changes = o.Picture.ChangesFrom(ctx, older.Picture)
	case o.Model != nil:
		changes = o.Model.ChangesFrom(older.Model)
	}
	if err == nil && changes == nil {
		changes, err = o.byteChanges(older)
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
func (o *Opened) byteChanges(older *Opened) ([]codec.Change, error) {
	where := cmp.Or(map[codec.Kind]string{codec.Bytes: "Bytes",
		codec.Image: "Fine detail, or how it is stored"}[o.Kind], "Bytes that are not shown")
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
