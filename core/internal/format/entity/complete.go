package entity

// This file gives programs all that the viewer shows.

import (
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/labels"
)

func (t *tree) complete(v *codec.View) {
	v.Entities = make([]codec.Entity, t.count())
	for i := range v.Entities {
		v.Entities[i] = t.entity(i)
	}
	for _, other := range t.others() {
		listed := codec.OtherEntity{Entity: t.plain(other.owner), Deleted: other.deleted}
		for _, p := range other.overrides {
			listed.Overrides = append(listed.Overrides, t.property(NoEntity, p))
		}
		listed.ConnectionsAdded = t.connections(other.wires, connectionsAdded)
		listed.ConnectionsRemoved = t.connections(other.wires, connectionsRemoved)
		v.Others = append(v.Others, listed)
	}
}

func (t *tree) entity(i int) codec.Entity {
	e := codec.Entity{
		ID: t.id(i), Name: t.name(i), Parent: t.plain(t.parent(i)), Properties: []codec.Property{},
		Connections:      t.connections(t.wiresOf(i), connections),
		ForwardedInputs:  t.connections(t.wiresOf(i), forwardedInputs),
		ForwardedOutputs: t.connections(t.wiresOf(i), forwardedOutputs),
	}
	for _, p := range t.properties(i) {
		e.Properties = append(e.Properties, t.property(i, p))
	}
	if t.template != nil {
		e.Type = t.plain(t.template.Entities[i].Factory.ID)
	}
	if t.blueprint == nil {
		return e
	}
	n := t.blueprint.Entities[i]
	e.Blueprint, e.EditorOnly = t.plain(n.Blueprint.ID), n.EditorOnly
	for _, a := range n.Aliases {
		e.Aliases = append(e.Aliases, codec.Alias{Name: a.Name, Entity: t.plain(a.Target), Property: a.Property})
	}
	e.Exposed, e.Interfaces, e.Subsets = t.groups(n.Exposed), t.groups(n.Interfaces), t.groups(n.Subsets)
	return e
}

func (t *tree) property(entity int, p Property) codec.Property {
	return codec.Property{
		ID: labels.KeyText(p.Key), Name: t.propertyName(entity, p.Key), Type: p.Type, Value: t.plain(t.shown(p.Value)),
		Platform: platformName(p.Platform), AfterInit: p.AfterInit,
	}
}

func (t *tree) connections(wires []wire, group string) (listed []codec.Connection) {
	for _, w := range wires {
		if w.group == group {
			listed = append(listed, codec.Connection{
				Output: w.Output, To: t.plain(w.To), Input: w.Input, Constant: t.plain(t.shown(w.Constant)),
			})
		}
	}
	return listed
}

func (t *tree) groups(groups []Group) (listed []codec.Group) {
	for _, g := range groups {
		members := make([]any, len(g.Members))
		for i, member := range g.Members {
			members[i] = t.plain(member)
		}
		listed = append(listed, codec.Group{Name: g.Name, Entities: members})
	}
	return listed
}
