package jsontree

import (
	"bytes"
	"math"
	"slices"
	"strconv"
)

// Equal reports whether two values mean the same. Spacing, the order of members and 1.0 for 1 make no difference.
func Equal(a, b *Value) bool { return EqualBy(a, b, nil) }

// EqualBy is [Equal], except that rule is asked first about each two values, at every depth. It may be nil.
func EqualBy(a, b *Value, rule func(a, b *Value) (equal, decided bool)) bool {
	if a == b || a != nil && b != nil && a.raw != nil && bytes.Equal(a.raw, b.raw) {
		return true
	}
	// Parse temporary copies instead of a and b themselves. Each part can then be freed once it has been compared.
	if a.Kind() >= List && a.raw != nil {
		a = Trusted(a.raw)
	}
	if b.Kind() >= List && b.raw != nil {
		b = Trusted(b.raw)
	}
	if rule != nil {
		if equal, decided := rule(a, b); decided {
			return equal
		}
	}
	if a.Kind() != b.Kind() || a.Len() != b.Len() {
		return false
	}
	switch a.kind {
	case List:
		return slices.EqualFunc(a.items, b.items, func(x, y *Value) bool { return EqualBy(x, y, rule) })
	case Object:
		for name, member := range a.Members() {
			if !EqualBy(member, b.Get(name), rule) {
				return false
			}
		}
		return true
	case String:
		return a.Text() == b.Text()
	}
	x, isNumber := a.Float()
	y, _ := b.Float()
	return isNumber && x == y && bytes.Equal(a.appendNumberKey(nil), b.appendNumberKey(nil))
}

// appendNumberKey gives each number one spelling. A whole number keeps its digits, so that two of 64 bits differ even
// where a float cannot tell them apart.
func (v *Value) appendNumberKey(out []byte) []byte {
	switch number, _ := v.Float(); {
	case number == 0:
		return append(out, '0')
	case v.IsWhole() || math.IsInf(number, 0):
		return append(out, v.raw...)
	default:
		return strconv.AppendFloat(out, number, 'f', -1, 64)
	}
}

// IsWhole reports whether a value is a number that is written with digits alone.
func (v *Value) IsWhole() bool { return v.Kind() == Number && !bytes.ContainsAny(v.raw, ".eE") }

// Key is a text that is the same for values that are [Equal].
func (v *Value) Key() string { return string(v.appendKey(nil)) }

func (v *Value) appendKey(out []byte) []byte {
	switch v.Kind() {
	case Number:
		return v.appendNumberKey(out)
	case String:
		return appendQuoted(out, v.Text())
	case List:
		out = append(out, '[')
		for _, item := range v.Items() {
			out = append(item.appendKey(out), ',')
		}
		return append(out, ']')
	case Object:
		v.open()
		out = append(out, '{')
		for _, name := range slices.Sorted(slices.Values(v.names)) {
			out = append(v.Get(name).appendKey(append(appendQuoted(out, name), ':')), ',')
		}
		return append(out, '}')
	}
	return v.Append(out)
}
