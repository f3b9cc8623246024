// Package api is the table of methods that the page calls: a name and JSON in,
// JSON out. It is plain Go, so it is tested natively, and TypeScript's types are
// generated from it.
//
// The methods serve the site that is built beside them, and change with it.
// Programs should use the packages under core instead.
package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"

	"github.com/packice/packice/core/fault"
)

// Method is one thing that the page can ask for.
type Method struct {
	In, Out reflect.Type

	call func(context.Context, []byte) (any, error)
}

// Table maps names to methods.
type Table map[string]Method

// Reply is the answer to a call: a result, errors, or neither when the call was cancelled.
type Reply struct {
	Result any           `json:"result,omitempty"`
	Errors []fault.Error `json:"errors,omitempty"`
}

// Progress is sent while a long call runs.
type Progress struct {
	Label string `json:"label"`
	Done  int64  `json:"done"`
	Total int64  `json:"total"`
}

// All is every method of this package's modules, with no browser behind it.
func All() Table { return Explorer(nil) }

func merged(tables ...Table) Table {
	all := Table{}
	for _, t := range tables {
		maps.Copy(all, t)
	}
	return all
}

// NewMethod makes a method for a table that is kept in another package.
func NewMethod[In, Out any](run func(context.Context, In) (Out, error)) Method { return method(run) }

func method[In, Out any](run func(context.Context, In) (Out, error)) Method {
	return Method{In: reflect.TypeFor[In](), Out: reflect.TypeFor[Out](), call: func(ctx context.Context, input []byte) (any, error) {
		var in In
		if err := json.Unmarshal(input, &in); err != nil {
			return nil, bug(err)
		}
		return run(ctx, in)
	}}
}

// Call runs a method and returns a [Reply] as JSON.
func (t Table) Call(ctx context.Context, name string, input []byte) []byte {
	result, err := t.run(ctx, name, input)
	reply := Reply{Result: result}
	if errors.Is(err, context.Canceled) {
		reply = Reply{}
	} else if err != nil {
		reply = Reply{Errors: faults(err)}
	}
	text, err := json.Marshal(reply)
	if err != nil {
		text, _ = json.Marshal(Reply{Errors: faults(bug(err))}) // strings alone cannot fail
	}
	return text
}

func (t Table) run(ctx context.Context, name string, input []byte) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = bug(fmt.Errorf("%s: %v", name, cause))
		}
	}()
	m, known := t[name]
	if !known {
		return nil, bug(fmt.Errorf("no method %q", name))
	}
	return m.call(ctx, input)
}

func bug(err error) error {
	return fault.New(err, "Your files are untouched. Reload the page, and please report it if it happens again.", "Packice failed (%v)", err)
}

func faults(err error) []fault.Error {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return []fault.Error{*fault.In("", err)}
	}
	var all []fault.Error
	for _, one := range joined.Unwrap() {
		all = append(all, faults(one)...)
	}
	return all
}
