package quickentity

// This file has the acts that change a draft's fields.

import (
	"cmp"
	"slices"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/typetable"
)

// The kinds of act that only entities have.
const (
	actAddProperty   = "add-property"
	actAddConnection = "add-connection"
	actAddOverride   = "add-override"
	actAddEntity     = "add-entity"
)

// The names of the offers' controls.
const (
	askName, askType, askBlueprint = "Name", "Type", "Blueprint"
	askOutput, askTarget, askInput = "When this fires", "Send it to", "At its input"
	askScene, askEntity            = "Scene", "Entity's ID"
)

func propertyControls() []codec.Control {
	return []codec.Control{
		{Kind: codec.NameControl, Name: askName}, {Kind: codec.NameControl, Name: askType, Options: usualTypes},
	}
}

func overrideOffer(asksOwner bool) codec.Offer {
	offer := codec.Offer{Kind: actAddOverride, Label: "Add an override", Controls: propertyControls()}
	if asksOwner {
		offer.Controls = slices.Insert(offer.Controls, 0, codec.Control{Kind: codec.ResourceControl, Name: askScene},
			codec.Control{Kind: codec.NameControl, Name: askEntity})
	}
	return offer
}

func (d *draft) Do(act codec.Act) (codec.Done, error) {
	m, exists := d.findByKey(act.Node)
	old, inGame := d.game.findByKey(act.Node)
	switch {
	case act.Kind == actAddOverride:
		return d.addOverride(act)
	case act.Field != "" || act.Kind == codec.Revert && !exists && !inGame:
		return d.changeFields(act)
	case act.Kind == codec.Revert && inGame:
		return codec.Done{Label: codec.Doing(act.Kind, old.title())}, d.restore(old, exists)
	case !exists:
		return codec.Done{}, codec.ErrOutdated
	case act.Kind == actAddProperty:
		return d.addProperty(m, act)
	case act.Kind == actAddConnection:
		return d.addConnection(m, act)
	}
	return d.changeEntity(m, act)
}

// changeFields acts on one field, or with none named on all the overrides of one entity.
func (d *draft) changeFields(act codec.Act) (done codec.Done, err error) {
	holder := act.Node
	if m, found := d.findByKey(act.Node); found {
		holder = m.title()
	}
	owner, isOwner := d.findOwner(act.Node)
	err = codec.ErrOutdated
	for _, p := range d.pairsOf(act.Node) {
		switch f := cmp.Or(p.now, p.game); act.Field {
		case "":
			done.Label, err = codec.Doing(act.Kind, holder), d.changeField(p, act)
		case f.Key:
			done.Label, err = codec.Doing(act.Kind, f.Name+" of "+holder), d.changeField(p, act)
		}
	}
	if isOwner {
		d.dropUnusedScene(owner.Scene)
	}
	return done, err
}

func (d *draft) changeField(p pair, act codec.Act) error {
	switch {
	case act.Kind == codec.Revert && p.mark() == "":
	case act.Kind == codec.Revert && p.game != nil:
		p.game.copyTo(d.Document)
	case act.Kind == codec.Revert, act.Kind == codec.Remove && p.now != nil && p.now.remove != nil:
		p.now.remove()
	case act.Kind == codec.Set && p.now != nil && p.now.set != nil:
		return d.setField(p, act.Given(""))
	default:
		return codec.ErrOutdated
	}
	return nil
}

func (d *draft) setField(p pair, entered codec.Control) error {
	value, err := entered.Value(d.entered)
	if err != nil {
		return err
	}
	isMatrix := p.now.Type == typetable.Matrix
	if isMatrix && jsontree.Equal(value.Get("scale"), allAxes(1)) {
		value.Delete("scale")
	}
	// JSON rounds colours and matrices, so the game's value as it is shown stands for the game's own bytes.
	if p.game != nil && p.game.Type == p.now.Type &&
		(jsontree.Equal(value, p.game.value) || isMatrix && isRetyped(value, p.game.value)) {
		p.game.copyTo(d.Document)
		return nil
	}
	return p.now.set(value)
}

// isRetyped reports whether a matrix is the game's. Its angles may have moved a little, as they do each time that it is
// written.
func isRetyped(matrix, game *jsontree.Value) bool {
	const tolerance = 1e-5
	return jsontree.Equal(matrix.Get("position"), game.Get("position")) && sameWithin(matrix, game, tolerance)
}

// newProperty has the name and the type that were typed, and the first value of that type.
func (d *draft) newProperty(act codec.Act) (p entity.Property, err error) {
	name, typeName := act.Typed(askName), act.Typed(askType)
	if name == "" || typeName == "" {
		return p, codec.Refuse("Give both, such as m_bEnabled and bool.", "a property needs a name and a type")
	}
	shape, err := d.shapeOf(typeName)
	if err != nil {
		return p, err
	}
	p = entity.Property{Key: propertyKey(name), Name: name}
	p.Value, err = d.fitted(typeName, d.firstValue(shape))
	return p, err
}

func hasAlready(p entity.Property) error {
	return codec.Refuse("Change that one, or choose another name.", "it has %.80s already", p.Name)
}

func (d *draft) addProperty(m member, act codec.Act) (codec.Done, error) {
	p, err := d.newProperty(act)
	if err != nil {
		return codec.Done{}, err
	}
	if slices.ContainsFunc(m.made.Properties, func(other entity.Property) bool { return idOf(&other) == idOf(&p) }) {
		return codec.Done{}, hasAlready(p)
	}
	m.made.Properties = append(m.made.Properties, p)
	return codec.Done{Label: codec.Doing(act.Kind, p.Name+" to "+m.title()), Field: propertyKeyOf(&p)}, nil
}

func (d *draft) addConnection(m member, act codec.Act) (codec.Done, error) {
	output, input := act.Typed(askOutput), act.Typed(askInput)
	if output == "" || input == "" || act.Typed(askTarget) == "" {
		return codec.Done{}, codec.Refuse("Fill in all three.", "a connection needs an output, an entity and an input")
	}
	target, err := d.enteredEntity(act.Typed(askTarget))
	if err != nil {
		return codec.Done{}, err
	}
	var r reading
	d.addPin(events, r.pin(m.named.ID, output, input, target))
	return codec.Done{Label: codec.Doing(act.Kind, "a connection to "+m.title())}, withOwnFix(r.err)
}

func (d *draft) addOverride(act codec.Act) (codec.Done, error) {
	owner, found := d.findOwner(act.Node)
	if !found {
		if act.Typed(askScene) == "" {
			return codec.Done{}, codec.Refuse("Choose the TEMP that has the entity.", "an override needs a scene")
		}
		var r reading
		scene := r.resource(text(act.Typed(askScene)))
		owner = entity.Ref{Index: entity.Outside, ID: r.id(text(act.Typed(askEntity))), Scene: scene.ID}
		if r.err != nil {
			return codec.Done{}, withOwnFix(r.err)
		}
		if d.scene(scene.ID).ID == 0 {
			d.template.Scenes, d.sceneIndex = append(slices.Clip(d.template.Scenes), scene), nil
		}
	}
	p, err := d.newProperty(act)
	if err != nil {
		return codec.Done{}, err
	}
	if _, has := d.overrideAt(overrideKey{owner, p.Key}); has {
		return codec.Done{}, hasAlready(p)
	}
	d.putOverride(entity.Override{Owner: owner, Property: p})
	return codec.Done{
		Label: codec.Doing(act.Kind, "an override of "+p.Name), Node: ownerKey(owner), Field: propertyKeyOf(&p),
	}, nil
}

// dropUnusedScene takes out a scene that was listed only for the sake of some overrides, once they have gone.
func (d *draft) dropUnusedScene(id rrid.ID) {
	isUsed := d.game.scene(id).ID != 0
	d.eachRef(func(r *entity.Ref) { isUsed = isUsed || r.Scene == id })
	if !isUsed {
		d.template.Scenes = slices.DeleteFunc(slices.Clone(d.template.Scenes),
			func(scene bin1.Reference) bool { return scene.ID == id })
		d.sceneIndex = nil
	}
}
