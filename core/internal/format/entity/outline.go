package entity

import (
	"slices"

	"github.com/packice/packice/core/internal/format/codec"
)

// outline lists the entities under their parents, then what is done to entities of other scenes.
func (t *tree) outline() *codec.Outline {
	nodes, entityOf := t.arrange()
	owners, fieldsOf := t.others()
	if len(owners) > 0 {
		nodes = append(nodes, codec.Node{Key: "others", Label: "Changes to other scenes", Note: entities(len(owners))})
	}
	firstOther := len(nodes)
	for _, owner := range owners {
		nodes = append(nodes, codec.Node{Key: t.text(owner), Label: t.text(owner), Depth: 1})
	}
	return &codec.Outline{Nodes: nodes, Fields: func(node int) []codec.Field {
		switch {
		case node < len(entityOf):
			return t.fields(entityOf[node])
		case node < firstOther:
			return nil
		}
		return fieldsOf(owners[node-firstOther])
	}}
}

// arrange also lists entities whose parents lead round in a circle.
func (t *tree) arrange() (nodes []codec.Node, entityOf []int) {
	count := t.count()
	firstChild := slices.Repeat([]int{noEntity}, count)
	nextSibling := slices.Repeat([]int{noEntity}, count)
	var tops []int
	for i := range count {
		if parent := t.parent(i).index; t.has(parent) {
			nextSibling[i] = firstChild[parent]
			firstChild[parent] = i
		} else {
			tops = append(tops, i)
		}
	}
	t.nodeOf = slices.Repeat([]int{noEntity}, count)
	nodes = make([]codec.Node, 0, count)
	entityOf = make([]int, 0, count)
	type waiting struct{ entity, depth int }
	var stack []waiting
	visit := func(top int) {
		for stack = append(stack, waiting{top, 0}); len(stack) > 0; {
			next := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if t.nodeOf[next.entity] != noEntity {
				continue
			}
			t.nodeOf[next.entity] = len(nodes)
			entityOf = append(entityOf, next.entity)
			nodes = append(nodes, codec.Node{Key: t.id(next.entity), Label: t.label(next.entity), Depth: next.depth})
			// Children are linked last first, so they leave the stack in order.
			for child := firstChild[next.entity]; child != noEntity; child = nextSibling[child] {
				stack = append(stack, waiting{child, next.depth + 1})
			}
		}
	}
	for _, top := range tops {
		visit(top)
	}
	for i := 0; len(nodes) < count; i++ {
		visit(i)
	}
	return nodes, entityOf
}

// others gathers overrides, deletions and connections by the entity that they act on.
func (t *tree) others() (owners []ref, fieldsOf func(ref) []codec.Field) {
	acts := map[ref][]func() []codec.Field{}
	add := func(owner ref, fields func() []codec.Field) {
		if acts[owner] == nil {
			owners = append(owners, owner)
		}
		acts[owner] = append(acts[owner], fields)
	}
	if t.template != nil {
		for _, o := range t.template.overrides {
			add(o.owner, func() []codec.Field { return t.propertyFields("Overrides", noEntity, o.property) })
		}
	}
	if b := t.blueprint; b != nil {
		for _, owner := range b.deleted {
			add(owner, func() []codec.Field { return []codec.Field{codec.TextField("Deleted", "true")} })
		}
		for _, w := range slices.Concat(wiresIn("Connections added", b.farAdded),
			wiresIn("Connections removed", b.farRemoved)) {
			add(w.from, func() []codec.Field { return []codec.Field{t.wireField(w)} })
		}
	}
	return owners, func(owner ref) (fields []codec.Field) {
		for _, act := range acts[owner] {
			fields = append(fields, act()...)
		}
		return append(fields, t.field("Entity", "Scene", owner.scene))
	}
}
