package quickentity

// This file has the acts that add, duplicate, rewrite, delete and restore a draft's entities.

import (
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/words"
)

func (d *draft) entityOffers(m member) []codec.Offer {
	s := &speller{Document: d.Document}
	whole := codec.Control{Kind: codec.CodeControl, Text: string(s.entity(m, d.wiringOf(m.named.ID)).Indented())}
	asJSON := codec.Offer{Kind: codec.SetJSON, Label: "Edit as JSON", Controls: []codec.Control{whole}}
	if s.err != nil {
		asJSON.Controls, asJSON.Note, asJSON.Refused = nil, sentences(s.err), true
	}
	family := d.family(m)
	deletion := codec.Offer{Kind: codec.Remove, Label: "Delete", Note: "Nothing else in this resource refers to it."}
	if len(family) > 1 {
		deletion.Note += " The " + words.Number(len(family)-1) + " below it will be deleted too."
	}
	if err := d.refuseDeletion(family); err != nil {
		why := fault.In("", err)
		deletion.Note, deletion.Refused = "It cannot be deleted: "+why.Cause+". "+why.Fix, true
	}
	return []codec.Offer{
		{Kind: actAddProperty, Label: "Add a property", Controls: propertyControls()},
		{Kind: actAddConnection, Label: "Add a connection", Controls: []codec.Control{
			{Kind: codec.NameControl, Name: askOutput}, {Kind: codec.NodeControl, Name: askTarget},
			{Kind: codec.NameControl, Name: askInput},
		}},
		{Kind: actAddEntity, Label: "Add an entity below", Controls: []codec.Control{
			{Kind: codec.NameControl, Name: askName},
			{Kind: codec.ResourceControl, Name: askType, Text: "[modules:/zspatialentity.class].pc_entitytype"},
			{
				Kind: codec.ResourceControl,
				Name: askBlueprint,
				Text: "[modules:/zspatialentity.class].pc_entityblueprint",
			},
		}},
		{Kind: codec.Duplicate, Label: "Duplicate"}, asJSON, deletion,
	}
}

// family is an entity, and then all that are below it.
func (d *Document) family(top member) (family []member) {
	descend(top, childrenOf(slices.Collect(d.members)), map[uint64]bool{}, func(m member, _ int) {
		family = append(family, m)
	})
	return family
}

func (d *draft) changeEntity(m member, act codec.Act) (done codec.Done, err error) {
	done.Label = codec.Doing(act.Kind, m.title())
	switch act.Kind {
	case actAddEntity:
		done.Label = codec.Doing(act.Kind, "an entity")
		done.Node, err = d.addEntity(m, act)
	case codec.Duplicate:
		done.Node, err = d.duplicate(m)
	case codec.SetJSON:
		var described *jsontree.Value
		described, err = act.Given("").Value(nil)
		if err == nil {
			err = refuseUnknownKeys(described)
		}
		if err == nil {
			err = d.putJSON(map[uint64]*jsontree.Value{m.named.ID: described}, m.named.ID)
		}
	case codec.Remove, codec.Revert:
		// Only an entity that the game lacks is reverted here.
		done.Node, err = entity.IDText(m.made.Parent.ID), d.deleteFamily(m)
	default:
		err = codec.ErrOutdated
	}
	return done, err
}

var (
	entityKeys = strings.Fields(`parent name factory factoryFlag template templateFlag blueprint editorOnly properties
		platformSpecificProperties events inputCopying outputCopying propertyAliases exposedEntities exposedInterfaces
		subsets`)
	propertyKeys = []string{"type", "value", "postInit"}
)

// refuseUnknownKeys finds a misspelt key in what the user typed. A mod's file may have one, and it is then ignored.
func refuseUnknownKeys(described *jsontree.Value) error {
	check := func(object *jsontree.Value, what string, known []string) error {
		for key := range object.Members() {
			if !slices.Contains(known, key) {
				return codec.Refuse("Check its spelling.", "%s has no key called %.80q", what, key)
			}
		}
		return nil
	}
	err := check(described, "an entity", entityKeys)
	for _, property := range described.Get("properties").Members() {
		err = cmp.Or(err, check(property, "a property", propertyKeys))
	}
	return err
}

// putJSON adds or replaces some entities in the order of their IDs, and refuses what is wrong with them.
func (d *draft) putJSON(described map[uint64]*jsontree.Value, ids ...uint64) error {
	for _, id := range ids {
		var r reading
		e := r.entity(id, described[id])
		if r.err != nil {
			return withOwnFix(r.err)
		}
		d.put(&e)
	}
	if problems := d.Check(); problems != nil {
		return withOwnFix(problems[0].Why)
	}
	return nil
}

// newID starts with cafe, as modders' IDs do. The rest is random, so that no other mod has it.
func (d *draft) newID() uint64 {
	for {
		digits := []byte{0xCA, 0xFE, 7: 0}
		_, _ = rand.Read(digits[2:]) // It cannot fail.
		id := binary.BigEndian.Uint64(digits)
		if _, taken := d.find(id); !taken {
			return id
		}
	}
}

func (d *draft) addEntity(parent member, act codec.Act) (key string, err error) {
	if act.Typed(askName) == "" || act.Typed(askType) == "" || act.Typed(askBlueprint) == "" {
		return "", codec.Refuse("Fill in all three.", "an entity needs a name, a type and a blueprint")
	}
	id := d.newID()
	described := jsontree.NewObject().Set("parent", idJSON(parent.named.ID)).Set("name", text(act.Typed(askName))).
		Set("factory", text(act.Typed(askType))).Set("blueprint", text(act.Typed(askBlueprint)))
	return entity.IDText(id), d.putJSON(map[uint64]*jsontree.Value{id: described}, id)
}

// duplicate copies an entity with all below it. References among those lead to the copies.
func (d *draft) duplicate(top member) (key string, err error) {
	family := d.family(top)
	ids := make([]uint64, len(family))
	var renamings []string
	for i, m := range family {
		ids[i] = d.newID()
		renamings = append(renamings, idJSON(m.named.ID).String(), idJSON(ids[i]).String())
	}
	s, renamer := &speller{Document: d.Document}, strings.NewReplacer(renamings...)
	copies := map[uint64]*jsontree.Value{}
	for i, m := range family {
		copies[ids[i]] = jsontree.Trusted([]byte(renamer.Replace(s.entity(m, d.wiringOf(m.named.ID)).String())))
	}
	if s.err != nil {
		return "", s.err
	}
	copies[ids[0]].Set("name", text(top.named.Name+" copy"))
	return entity.IDText(ids[0]), d.putJSON(copies, ids...)
}

func (d *draft) deleteFamily(top member) error {
	family := d.family(top)
	if err := d.refuseDeletion(family); err != nil {
		return err
	}
	for _, m := range family {
		d.unwire(m.named.ID)
		delete(d.places, m.named.ID)
	}
	d.finishUnwiring()
	return nil
}

func (d *draft) refuseDeletion(family []member) error {
	goes := map[uint64]bool{}
	for _, m := range family {
		goes[m.named.ID] = true
	}
	if goes[d.template.Root.ID] {
		return codec.Refuse("Delete the entities below it instead.", "it is the root")
	}
	if holders := d.referrers(goes); holders != nil {
		return codec.Refuse("Change or remove those first.", "these still refer to it or to an entity below it: %s",
			words.List(slices.Compact(holders)))
	}
	return nil
}

// referrers names all that would refer to some entities after those have gone.
func (d *draft) referrers(goes map[uint64]bool) (holders []string) {
	noting := func(what string, holder func() string) func(*entity.Ref) {
		return func(r *entity.Ref) {
			if r.IsLocal() && goes[r.ID] {
				holders = append(holders, what+" of "+holder())
			}
		}
	}
	for m := range d.members {
		if goes[m.named.ID] {
			continue
		}
		for i := range m.made.Properties {
			if p := &m.made.Properties[i]; p.Refs != nil {
				p.EachRef(noting(d.propertyName(p), m.title))
			}
		}
		m.named.EachRef(noting("an alias or an exposed entity", m.title))
		for _, in := range d.wiringOf(m.named.ID).memberships {
			noting("the subset "+in.name, m.title)(new(local(in.owner)))
		}
	}
	for _, pins := range d.blueprint.PinLists() {
		for _, p := range *pins {
			if !isPlain(p.From) || !goes[p.From.ID] {
				from := func() string { return d.titleOf(p.From) }
				noting("the connection "+p.Output, from)(&p.To)
			}
		}
	}
	for _, o := range d.template.Overrides {
		o.EachRef(noting("the override "+d.propertyName(&o.Property), func() string { return d.titleOf(o.Owner) }))
	}
	return holders
}

func (d *Document) titleOf(r entity.Ref) string {
	if m, found := d.find(r.ID); found && r.IsLocal() {
		return m.title()
	}
	return refLabel(r)
}

// restore makes an entity as the game has it. A deleted one brings back those that were deleted below it.
func (d *draft) restore(old member, exists bool) error {
	parent := old.made.Parent
	if _, found := d.find(parent.ID); parent.IsLocal() && !found {
		return codec.Refuse("Revert that first.", "its parent, %s, has been deleted", d.game.titleOf(parent))
	}
	for i, m := range d.game.family(old) {
		if _, found := d.find(m.named.ID); i == 0 || !exists && !found {
			d.put(&described{*m.made, *m.named, d.game.wiringOf(m.named.ID)})
		}
	}
	return nil
}
