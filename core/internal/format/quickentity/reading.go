package quickentity

// This file reads JSON of an expected shape, and says where it has another.

import (
	"fmt"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/binjson"
)

// reading takes JSON apart, and keeps the first thing that is wrong with it. After that its results mean nothing.
type reading struct {
	err error
	// place says where it is, from the outside in.
	place []string
	// overrideBytes is the size that the property overrides read so far would have, written out for each entity.
	overrideBytes int
}

func (r *reading) fail(err error) {
	if r.err == nil {
		r.err = at(strings.Join(r.place, "/"), err)
	}
}

func (r *reading) misfit(value *jsontree.Value, needed string) {
	// Making the error spells out the value, which may be large.
	if r.err == nil {
		r.fail(binjson.Misfit(value, needed))
	}
}

// at puts a place before the cause of an error.
func at(place string, err error) error {
	if place == "" {
		return err
	}
	placed := fault.In("", err)
	placed.Cause = fmt.Sprintf("at %.200s, %s", place, placed.Cause)
	return placed
}

// inside reads the member of an object that has a name.
func inside[T any](r *reading, object *jsontree.Value, name string, read func(*jsontree.Value) T) T {
	r.place = append(r.place, name)
	defer func() { r.place = r.place[:len(r.place)-1] }()
	return read(object.Get(name))
}

// eachMember reads an object that may be left out.
func (r *reading) eachMember(object *jsontree.Value, read func(name string, member *jsontree.Value)) {
	if !object.IsNothing() && object.Kind() != jsontree.Object {
		r.misfit(object, "an object")
	}
	for name, member := range object.Members() {
		r.place = append(r.place, name)
		read(name, member)
		r.place = r.place[:len(r.place)-1]
	}
}

func (r *reading) items(list *jsontree.Value) []*jsontree.Value {
	if list.Kind() != jsontree.List {
		r.misfit(list, "a list")
	}
	return list.Items()
}

func (r *reading) text(value *jsontree.Value) string {
	if value.Kind() != jsontree.String {
		r.misfit(value, "a text")
	}
	return value.Text()
}

// flag reads true or false, which may be left out.
func (r *reading) flag(value *jsontree.Value) bool {
	if !value.IsNothing() && value.Kind() != jsontree.Bool {
		r.misfit(value, "true or false")
	}
	return value.IsTrue()
}
