package quickentity

// This file has the operations on an entity's pins. JSON lists those under the entity, and the TBLU lists all together.

import (
	"slices"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
)

const events = 0

// pinKinds has the names that JSON and the operations give to each kind of pin.
var pinKinds = [3]struct{ key, name, forInput, forOutput, label string }{
	{"events", "Event", "ForTrigger", "ForEvent", "event"},
	{"inputCopying", "InputCopy", "ForTrigger", "ForInput", "forwarded input"},
	{"outputCopying", "OutputCopy", "ForPropagate", "ForOutput", "forwarded output"},
}

// listsOfKind has two lists for events, since one that leads out of the document is kept among the far pins.
func (d *Document) listsOfKind(kind int) []*[]entity.Pin {
	b := d.blueprint
	return [][]*[]entity.Pin{{&b.Pins, &b.FarAdded}, {&b.Inputs}, {&b.Outputs}}[kind]
}

// isPlain reports whether a reference leads to one of the document's own entities, and not to one that it exposes.
func isPlain(r entity.Ref) bool { return r.IsLocal() && r.Exposed == "" }

func startsHere(p *entity.Pin) bool { return isPlain(p.From) }

func (d *Document) pinsOfKind(kind int) (all []entity.Pin) {
	for _, list := range d.listsOfKind(kind) {
		for i := range *list {
			if startsHere(&(*list)[i]) {
				all = append(all, (*list)[i])
			}
		}
	}
	return all
}

// isDropped reports whether a pin is a forwarding that leads out of the document. QuickEntity does not write those.
func isDropped(kind int, p entity.Pin) bool { return kind != events && !isPlain(p.To) }

func (d *Document) addPin(kind int, p entity.Pin) {
	if isDropped(kind, p) {
		return
	}
	list := d.listsOfKind(kind)[0]
	if !isPlain(p.To) {
		list = &d.blueprint.FarAdded
	}
	*list = append(*list, p)
	d.unchecked.notePin(&p)
}

// removePins reports whether any matched.
func (d *Document) removePins(kind int, matches func(*entity.Pin) bool) (found bool) {
	for _, list := range d.listsOfKind(kind) {
		pins, kept := *list, 0
		for i := range pins {
			if !matches(&pins[i]) || !startsHere(&pins[i]) {
				if kept < i {
					pins[kept] = pins[i]
				}
				kept++
			}
		}
		*list, found = pins[:kept], found || kept < len(pins)
	}
	return found
}

// removePin removes the first that is the same as one that a patch names.
func (d *Document) removePin(named entity.Pin, lists ...*[]entity.Pin) (bool, error) {
	s := &speller{Document: d}
	for _, list := range lists {
		for i := range *list {
			p := &(*list)[i]
			if p.From == named.From && p.To == named.To && p.Output == named.Output && p.Input == named.Input &&
				sameOfType(named.Constant.Type)(s.constant(p.Constant), s.constant(named.Constant)) {
				*list = slices.Delete(*list, i, i+1)
				return true, nil
			}
		}
	}
	return false, s.err
}

func addPinOperations(all map[string]entityOperation) {
	for kind, k := range pinKinds {
		all["Add"+k.name+"Connection"] = changePin(kind, true)
		all["Remove"+k.name+"Connection"] = changePin(kind, false)
		all["RemoveAll"+k.name+"Connections"+k.forInput] = removeAllPins(kind, 2)
		all["RemoveAll"+k.name+"Connections"+k.forOutput] = removeAllPins(kind, 1)
	}
}

func changePin(kind int, adds bool) entityOperation {
	return func(r *reading, id uint64, argument *jsontree.Value) entityStep {
		parts := r.arguments(argument, 3)
		return pinStep(kind, r.pin(id, r.text(parts[0]), r.text(parts[1]), parts[2]), adds)
	}
}

// pinStep adds or removes one pin.
func pinStep(kind int, p entity.Pin, adds bool) entityStep {
	k := pinKinds[kind]
	item, label := (&speller{}).target(p), "the "+k.label+" "+p.Output+" to "+p.Input+" on "+refLabel(p.To)
	if adds {
		return entityStep{func(d *Document, _ member) error { d.addPin(kind, p); return nil }, func() []codec.Write {
			writes := adding(item, label, k.key, p.Output, p.Input)()
			if isDropped(kind, p) {
				writes[0].Value = nil
			}
			return writes
		}}
	}
	return entityStep{func(d *Document, _ member) error {
		found, err := d.removePin(p, d.listsOfKind(kind)...)
		if err != nil {
			return err
		}
		return removed(found, label)
	}, removing(item, label, k.key, p.Output, p.Input)}
}

// removeAllPins takes the name of an output and, if it has two arguments, that of an input.
func removeAllPins(kind, count int) entityOperation {
	return func(r *reading, id uint64, argument *jsontree.Value) entityStep {
		place, label := []string{pinKinds[kind].key}, "the "+pinKinds[kind].label
		for i, part := range r.arguments(argument, count) {
			place = append(place, r.text(part))
			label += []string{" ", " to "}[i] + part.Text()
		}
		return entityStep{func(d *Document, _ member) error {
			return removed(d.removePins(kind, func(p *entity.Pin) bool {
				return p.From.ID == id && p.Output == place[1] && (count == 1 || p.Input == place[2])
			}), label)
		}, removing(nil, label, place...)}
	}
}
