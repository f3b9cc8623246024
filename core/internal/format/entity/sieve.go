package entity

// This file searches entities. Text is found by any part of it. A number or an ID is stored in binary, and is found
// only whole, because only then can its bytes be looked for.

import (
	"encoding/binary"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/bulk"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/typetable"
)

// A field's Stored holds the types that [tree.shown] returns, and also these.
type (
	ownID       uint64
	referredID  uint64
	propertyKey struct {
		key  uint32
		name string
	}
)

// stored gives a reference the ID of its entity.
func (t *tree) stored(value any) any {
	r, isRef := value.(Ref)
	switch {
	case !isRef:
		return value
	case r.Index == Outside:
		return []any{referredID(r.ID), r.Scene, r.Exposed}
	case t.has(r.Index) && t.blueprint != nil:
		return []any{referredID(t.blueprint.Entities[r.Index].ID), r.Exposed}
	}
	return r.Exposed
}

// Sieve searches TEMPs and TBLUs. A pair can have hits if either half passes.
type Sieve struct {
	codec.Sought
	// id and number are what the phrase spells, if it does. guid is set if it is the start of a GUID.
	id             uint64
	number         float64
	guid           string
	isID, isNumber bool
	// words are four bytes of each binary form of the phrase, and likely has a bit for the low half of each.
	words  map[uint32]bool
	likely [1 << 16 / 64]uint64
	// decoded says of a type whether its values can match although neither their text nor their words do.
	decoded map[string]bool
}

var guidStart = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f-]{0,27})?$`)

// NewSieve works out the binary forms of what is sought.
func NewSieve(sought codec.Sought) *Sieve {
	s := &Sieve{Sought: sought, words: map[uint32]bool{}, decoded: map[string]bool{}}
	for key := range s.Keys {
		s.addWord(key)
	}
	typed := strings.ToLower(sought.Typed)
	digits := strings.TrimPrefix(typed, "0x")
	if id, err := strconv.ParseUint(digits, 16, 64); err == nil && len(digits) == len(IDText(0)) {
		s.id, s.isID = id, true
		s.addWord(uint32(id))
	}
	if guidStart.MatchString(typed) {
		first, _ := strconv.ParseUint(typed[:8], 16, 32) // These are eight digits.
		s.guid = typed
		s.addWord(uint32(first))
	}
	if number, err := strconv.ParseFloat(typed, 64); err == nil && strings.ContainsAny(typed, "0123456789") {
		s.number, s.isNumber = number, true
		s.addWord(math.Float32bits(float32(number)))
		s.addWord(uint32(math.Float64bits(number) >> 32))
	}
	if whole, isWhole := s.whole(); isWhole {
		s.addWord(uint32(whole))
	}
	return s
}

// whole gives the bits of the whole number that the phrase is.
func (s *Sieve) whole() (uint64, bool) {
	if unsigned, err := strconv.ParseUint(s.Typed, 10, 64); err == nil {
		return unsigned, true
	}
	if signed, err := strconv.ParseInt(s.Typed, 10, 64); err == nil {
		return uint64(signed), true
	}
	return uint64(int64(s.number)), s.isNumber && s.number == math.Trunc(s.number) && math.Abs(s.number) < 1<<53
}

func (s *Sieve) addWord(word uint32) {
	s.words[word] = true
	s.likely[uint16(word)/64] |= 1 << (word % 64)
}

// Passes reports whether a resource may have a hit. A damaged one passes, so that the search says why it is unreadable.
func (s *Sieve) Passes(r codec.Resource, data []byte) bool {
	if s.InBytes(data) || s.hasWord(data) || s.isID && slices.Contains(r.ReferenceIDs(), rrid.ID(s.id)) {
		return true
	}
	types, err := bin1.TypeNames(data)
	if err != nil {
		return true
	}
	for name := range types {
		if _, known := s.decoded[name]; !known {
			s.decoded[name] = s.needsDecoding(s.Types.Shape(name), typetable.Plain(name) == nil)
		}
		if s.decoded[name] {
			return true
		}
	}
	return false
}

func (s *Sieve) hasWord(data []byte) bool {
	// Looking for one word at a time is quicker while there are few.
	if len(s.words) <= 2 {
		for word := range s.words {
			if bulk.Index(data, binary.LittleEndian.AppendUint32(nil, word)) >= 0 {
				return true
			}
		}
		return false
	}
	for ; len(data) >= 4; data = data[4:] {
		if word := binary.LittleEndian.Uint32(data); s.likely[uint16(word)/64]&(1<<(word%64)) != 0 && s.words[word] {
			return true
		}
	}
	return false
}

// needsDecoding is true of a type that has the phrase in an enum's label or a member's name, which are in the type
// table and not in the file, and of one whose numbers are not stored as four bytes or more of what is shown.
func (s *Sieve) needsDecoding(shape *typetable.Shape, namesShow bool) bool {
	if shape == nil {
		return false
	}
	_, isWhole := s.whole()
	switch shape.Kind {
	case typetable.Signed, typetable.Unsigned, typetable.Enum:
		return isWhole && shape.Size < 4 && math.Abs(s.number) < 1<<16 ||
			shape.Kind == typetable.Enum && slices.ContainsFunc(s.Types.Labels(shape.Name), s.In)
	}
	return s.isNumber && shape.Name == "ZGameTime" || s.needsDecoding(shape.Item, namesShow) ||
		slices.ContainsFunc(shape.Fields, func(f typetable.Field) bool {
			return namesShow && s.In(f.Name) || s.needsDecoding(f.Shape, namesShow)
		})
}

// HasAlias reports whether a blueprint offers a property whose name has the phrase. A template that sets the property
// holds only the name's CRC-32, and so may have a hit although it does not pass.
func (s *Sieve) HasAlias(blueprint codec.Resource) bool {
	b, err := ReadBlueprint(blueprint)
	return err == nil && slices.ContainsFunc(b.Entities, func(entity Named) bool {
		return slices.ContainsFunc(entity.Aliases, func(a Alias) bool { return s.In(a.Name) || s.In(a.Property) })
	})
}

// Hits searches what each field stores. So a caption is not a hit, and nor is the name that a reference is shown by.
func (s *Sieve) Hits(c codec.Contents) iter.Seq[codec.Hit] {
	return func(yield func(codec.Hit) bool) {
		for node := range c.Outline.Nodes {
			for i, f := range c.Outline.Fields(node) {
				if !s.matches(f.Stored) {
					continue
				}
				hit := c.Outline.HitAt(node, i, f)
				_, hit.Defines = f.Stored.(ownID)
				if !yield(hit) {
					return
				}
			}
		}
	}
}

func (s *Sieve) matches(value any) bool {
	switch v := value.(type) {
	case []any:
		return slices.ContainsFunc(v, s.matches)
	case string:
		return s.inText(v)
	case propertyKey:
		return s.Keys[v.key] || s.In(v.name)
	case ownID:
		return s.isID && uint64(v) == s.id
	case referredID:
		return s.isID && uint64(v) == s.id
	case rrid.ID:
		return s.isID && v != 0 && uint64(v) == s.id
	case number:
		return s.isNumeral(string(v))
	case int64:
		return s.isNumeral(strconv.FormatInt(v, 10))
	case uint64:
		return s.isNumeral(strconv.FormatUint(v, 10))
	case structure:
		return s.inJSON([]byte(v))
	}
	return false
}

var wholeGUID = regexp.MustCompile(`^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$`)

func (s *Sieve) inText(text string) bool {
	return s.In(text) && (!wholeGUID.MatchString(text) || s.guid != "" && s.Index(text) == 0)
}

// isNumeral compares long whole numbers by their digits, since a float cannot tell them apart.
func (s *Sieve) isNumeral(text string) bool {
	if !s.isNumber || text == s.Typed {
		return s.isNumber
	}
	value, err := strconv.ParseFloat(text, 64)
	return err == nil && value == s.number && (math.Abs(value) < 1<<53 || strings.ContainsAny(text, ".e"))
}

func (s *Sieve) inJSON(value []byte) bool {
	switch {
	case value[0] == '"':
		return s.inText(jsontree.Plain(value))
	case !jsontree.IsContainer(value):
		return s.isNumeral(string(value))
	}
	for name, member := range jsontree.Scan(value) {
		if value[0] == '{' && !strings.HasPrefix(name, "$") && s.In(name) || s.inJSON(member) {
			return true
		}
	}
	return false
}
