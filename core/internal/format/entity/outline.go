package entity

import (
	"slices"

	"github.com/packice/packice/core/internal/format/codec"
)

// outline lists the entities under their parents, then what is done to entities of other scenes.
func (t *tree) outline() *codec.Outline {
	nodes, entityOf := t.arrange()
	others := t.others()
	if len(others) > 0 {
		nodes = append(nodes, codec.Node{Key: "others", Label: "Changes to other scenes", Note: entities(len(others))})
	}
	firstOther := len(nodes)
	for _, other := range others {
		nodes = append(nodes, codec.Node{Key: t.text(other.owner), Label: t.text(other.owner), Depth: 1})
	}
	return &codec.Outline{Nodes: nodes, Fields: func(node int) []codec.Field {
		switch {
		case node < len(entityOf):
			return t.fields(entityOf[node])
		case node < firstOther:
			return nil
		}
		return t.otherFields(others[node-firstOther])
	}}
}

// arrange lists the entities depth first, and gives the entity of each node. It uses its own stack, since a tree may be
// thousands deep. Entities whose parents form a loop are below no top entity, so they are added at the end.
func (t *tree) arrange() (nodes []codec.Node, entityOf []int) {
	count := t.count()
	firstChild := slices.Repeat([]int{NoEntity}, count)
	nextSibling := slices.Repeat([]int{NoEntity}, count)
	var tops []int
	for i := range count {
		if parent := t.parent(i).Index; t.has(parent) {
			nextSibling[i] = firstChild[parent]
			firstChild[parent] = i
		} else {
			tops = append(tops, i)
		}
	}
	t.nodeOf = slices.Repeat([]int{NoEntity}, count)
	nodes = make([]codec.Node, 0, count)
	entityOf = make([]int, 0, count)
	type waiting struct{ entity, depth int }
	var stack []waiting
	visit := func(top int) {
		for stack = append(stack, waiting{top, 0}); len(stack) > 0; {
			next := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if t.nodeOf[next.entity] != NoEntity {
				continue
			}
			t.nodeOf[next.entity] = len(nodes)
			entityOf = append(entityOf, next.entity)
			nodes = append(nodes, codec.Node{Key: t.id(next.entity), Label: t.label(next.entity), Depth: next.depth})
			// Children are linked last first, so they leave the stack in order.
			for child := firstChild[next.entity]; child != NoEntity; child = nextSibling[child] {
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

// otherEntity is all that the tree does to one entity of another scene.
type otherEntity struct {
	owner     Ref
	overrides []Property
	deleted   bool
	wires     []wire
}

const connectionsAdded, connectionsRemoved = "Connections added", "Connections removed"

// others gathers overrides, deletions and connections by the entity that they act on.
func (t *tree) others() (all []*otherEntity) {
	byOwner := map[Ref]*otherEntity{}
	of := func(owner Ref) *otherEntity {
		if byOwner[owner] == nil {
			byOwner[owner] = &otherEntity{owner: owner}
			all = append(all, byOwner[owner])
		}
		return byOwner[owner]
	}
	if t.template != nil {
		for _, o := range t.template.Overrides {
			of(o.Owner).overrides = append(of(o.Owner).overrides, o.Property)
		}
	}
	if b := t.blueprint; b != nil {
		for _, owner := range b.Deleted {
			of(owner).deleted = true
		}
		for _, w := range slices.Concat(wiresIn(connectionsAdded, b.FarAdded),
			wiresIn(connectionsRemoved, b.FarRemoved)) {
			of(w.From).wires = append(of(w.From).wires, w)
		}
	}
	return all
}

func (t *tree) otherFields(other *otherEntity) (fields []codec.Field) {
	for _, p := range other.overrides {
		fields = append(fields, t.propertyFields("Overrides", NoEntity, p)...)
	}
	if other.deleted {
		fields = append(fields, codec.TextField("Deleted", "true"))
	}
	for _, w := range other.wires {
		fields = append(fields, t.wireField(w))
	}
	scene := t.field("Entity", "Scene", other.owner.Scene)
	scene.Stored = t.stored(other.owner)
	if other.owner.Index == Outside {
		scene.Within = IDText(other.owner.ID)
	}
	return append(fields, scene)
}
