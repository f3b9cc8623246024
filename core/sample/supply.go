package sample

// This file gives a made-up game whatever its mods patch, so that a text need not describe it all. A patch whose
// target is absent would stop the deploy.

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
)

// Some of the keywords of a mod's lines.
const sets, removes, creates, appends = "sets", "removes", "creates", "appends"

// change is a mod's line that patches a resource.
type change struct {
	keyword string
	id      rrid.ID
	// place is an entity and its property, an item and its fields, or a string's key. It is nil if it is not known.
	place []string
	value *jsontree.Value
	// mod and file are where an entity's patch is to be written.
	mod  *modSpec
	file string
}

// lack is what a "lacks" line names: a resource, and a place in it as it was typed, or "" for the whole resource.
type lack struct {
	id    rrid.ID
	place string
}

// lacks reports whether a lacks line names a place, or something that holds it.
func (game install) lacks(id rrid.ID, place ...string) bool {
	for depth := range len(place) + 1 {
		if game.lacking[lack{id, strings.Join(place[:depth], "/")}] {
			return true
		}
	}
	return false
}

func (p *glacierParser) supply() {
	ofEntities, ofOthers := map[rrid.ID][]change{}, map[rrid.ID][]change{}
	for _, c := range p.changes {
		if c.mod != nil {
			ofEntities[c.id] = append(ofEntities[c.id], c)
		} else {
			ofOthers[c.id] = append(ofOthers[c.id], c)
		}
	}
	s := newSupplier(&p.install)
	for _, id := range slices.Sorted(maps.Keys(ofEntities)) {
		s.supplyEntities(id, ofEntities[id])
	}
	s.supplyItems(smf.Repository, "REPO", ofOthers[smf.Repository])
	s.supplyItems(smf.Unlockables, "ORES", ofOthers[smf.Unlockables])
	s.supplyStrings(ofOthers[smf.Strings])
}

// supplier finds the copies that a patch may start from.
type supplier struct {
	*install
	// own has the game's own copy of each resource, and replaced the framework mods' copies.
	own      map[rrid.ID]ownCopy
	replaced map[rrid.ID][]*resourceSpec
	base     *packageSpec
}

type ownCopy struct {
	*resourceSpec
	in *packageSpec
}

// newSupplier takes the copy that the framework would: in the lowest chunk, and there in the highest patch up to 9.
func newSupplier(in *install) *supplier {
	s := &supplier{install: in, own: map[rrid.ID]ownCopy{}, replaced: map[rrid.ID][]*resourceSpec{}}
	for _, p := range in.packages {
		name, known := mount.ParseName(p.file)
		if !known || name.Number >= game.UsualFirstMod {
			continue
		}
		if strings.EqualFold(p.file, firstBase) {
			s.base = p
		}
		for _, r := range p.resources {
			if best, found := s.own[r.id]; found {
				other, _ := mount.ParseName(best.in.file)
				if cmp.Or(name.Chunk()-other.Chunk(), other.Number-name.Number) > 0 {
					continue
				}
			}
			s.own[r.id] = ownCopy{r, p}
		}
	}
	for _, m := range in.mods {
		for _, r := range m.replacements {
			s.replaced[r.id] = append(s.replaced[r.id], r)
		}
	}
	return s
}

const firstBase = "chunk0.rpkg"

// ownOrNew finds the game's own copy, or else adds one to a package. If that is nil, it is the first base.
func (s *supplier) ownOrNew(id rrid.ID, kind string, p *packageSpec) ownCopy {
	if c, found := s.own[id]; found {
		return c
	}
	if p == nil && s.base == nil {
		s.base = &packageSpec{line: 1, file: firstBase, header: mount.IntendedName(firstBase), imagined: true}
		s.packages = append(s.packages, s.base)
	}
	p = cmp.Or(p, s.base)
	r := &resourceSpec{line: p.line, id: id, typeName: kind}
	if !s.lacks(id) {
		p.resources = append(p.resources, r)
	}
	s.own[id] = ownCopy{r, p}
	return s.own[id]
}

// supplyItems makes the repository or the unlockables real, in the game and in each mod that replaces them.
func (s *supplier) supplyItems(id rrid.ID, kind string, changes []change) {
	if changes == nil {
		return
	}
	idKey := map[string]string{"REPO": "ID_", "ORES": "Id"}[kind]
	// A mod's placeholder starts from the game's items, so that it does not seem to change them.
	usual, spent := jsontree.NewList(), 0
	for i, r := range append([]*resourceSpec{s.ownOrNew(id, kind, nil).resourceSpec}, s.replaced[id]...) {
		items := newItemList(strings.Join(r.text, "\n"), idKey, usual)
		// The lists come first, because a field can be set whatever is there.
		for _, c := range changes {
			if c.keyword == appends && !s.lacks(id, c.place...) {
				items.include(c.place, jsontree.NewList(original(c.value)))
			}
		}
		if i == 0 {
			s.supplyFields(items, changes)
			usual = items.list
		}
		data := items.list.Append(nil)
		if kind == "ORES" {
			data = gamejson.NewUnlockables(data)
		}
		r.typeName, r.text = kind, []string{string(data)}
		spent += len(data)
		if spent > maxGenerated {
			return // The other mods keep their placeholders, and a check says that it could not read them.
		}
	}
}

// supplyFields leaves the items alone if the text describes them. A mod can add an item or a field.
func (s *supplier) supplyFields(items *itemList, changes []change) {
	for _, field := range byPlace(changes) {
		if c := field[0]; !items.isDescribed && c.place != nil && !s.lacks(c.id, c.place...) {
			items.include(c.place, original(valuesOf(field)...))
		}
	}
}

// itemList is the content of the repository or the unlockables.
type itemList struct {
	list, byID *jsontree.Value
	idKey      string
	// isDescribed is true if the text gives the list.
	isDescribed bool
}

// newItemList takes the usual items if a text is no list. It then keeps the text in one more item, so that two copies
// differ if their texts do.
func newItemList(text, idKey string, usual *jsontree.Value) *itemList {
	l := &itemList{list: parseValue(text), byID: jsontree.NewObject(), idKey: idKey}
	l.isDescribed = l.list.Kind() == jsontree.List
	if !l.isDescribed {
		l.list = usual.Clone()
	}
	for _, item := range l.list.Items() {
		l.byID.Set(item.Get(idKey).Text(), item)
	}
	if !l.isDescribed && text != "" {
		l.include([]string{"source"}, nil)
		l.byID.Get("source").Set("Text", jsontree.NewString(text))
	}
	return l
}

// include puts a value at a place, unless something is there or in the way.
func (l *itemList) include(place []string, value *jsontree.Value) {
	holder := l.byID.Get(place[0])
	if holder == nil {
		holder = jsontree.NewObject().Set(l.idKey, jsontree.NewString(place[0]))
		l.byID.Set(place[0], holder)
		l.list.Add(holder)
	}
	for depth := 1; depth < len(place) && holder.Kind() == jsontree.Object; depth++ {
		switch name := place[depth]; {
		case holder.Get(name) != nil:
		case depth == len(place)-1:
			holder.Set(name, value)
		default:
			holder.Set(name, jsontree.NewObject())
		}
		holder = holder.Get(place[depth])
	}
}

// supplyStrings leaves the strings alone if the text describes any. A mod can add one.
func (s *supplier) supplyStrings(changes []change) {
	if changes == nil {
		return
	}
	r := s.ownOrNew(smf.Strings, "LOCR", nil)
	r.typeName, r.text = "LOCR", nil
	if r.says != nil {
		return
	}
	r.says = []saying{}
	said := map[uint32]bool{}
	for _, c := range changes {
		if key := c.place[0]; !said[labels.LineKey(key)] && !s.lacks(smf.Strings, key) {
			said[labels.LineKey(key)] = true
			r.says = append(r.says, saying{key, []string{originalText}})
		}
	}
}

// byPlace groups changes, in the order that their places first appear.
func byPlace(changes []change) (groups [][]change) {
	indexes := map[string]int{}
	for _, c := range changes {
		place := strings.Join(c.place, "/")
		if _, known := indexes[place]; !known {
			indexes[place], groups = len(groups), append(groups, nil)
		}
		groups[indexes[place]] = append(groups[indexes[place]], c)
	}
	return groups
}

func valuesOf(changes []change) (values []*jsontree.Value) {
	for _, c := range changes {
		values = append(values, c.value)
	}
	return values
}

const originalText = "Original"

// original makes up the game's value for a place that mods set. It is of the first one's kind, and differs from them
// all if it can.
func original(values ...*jsontree.Value) *jsontree.Value {
	taken := map[string]bool{}
	for _, value := range values {
		taken[value.Key()] = true
	}
	for attempt := 1; ; attempt++ {
		if made := madeLike(values[0], attempt); !taken[made.Key()] || attempt > len(values) {
			return made
		}
	}
}

func madeLike(value *jsontree.Value, attempt int) *jsontree.Value {
	switch value.Kind() {
	case jsontree.Bool:
		return jsontree.NewBool(!value.IsTrue())
	case jsontree.Number:
		return jsontree.NewInt(25 * int64(attempt))
	case jsontree.List:
		return jsontree.NewList(madeLike(value.Item(0), attempt))
	case jsontree.Object:
		made := jsontree.NewObject()
		for name, member := range value.Members() {
			made.Set(name, madeLike(member, attempt))
		}
		return made
	default:
		return jsontree.NewString(strings.TrimSuffix(originalText+" "+strconv.Itoa(attempt), " 1"))
	}
}
