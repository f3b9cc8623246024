// Package page is the one door from the browser into Packice: a method's name and JSON
// in, JSON out. Each package below it is the table of one WebAssembly module. They are
// plain Go, so they are tested natively, and TypeScript's types are generated from them.
//
// These packages serve the site that is built beside them, and change with it. They are
// outside the promise of compatibility: programs should use package workspace instead.
package page

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/screen/host"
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

// Host is the browser, as a module's table needs it.
type Host = host.Host

// With returns the table with another's methods too.
func (t Table) With(more Table) Table {
	all := maps.Clone(t)
	maps.Copy(all, more)
	return all
}

// Then returns the table with a last step after each method that succeeds.
func (t Table) Then(step func() error) Table {
	wrapped := Table{}
	for name, m := range t {
		wrapped[name] = Method{In: m.In, Out: m.Out, call: func(ctx context.Context, input []byte) (any, error) {
			result, err := m.call(ctx, input)
			if err != nil {
				return nil, err
			}
			return result, step()
		}}
	}
	return wrapped
}

// NewMethod makes a method of a function, whose input and result go as JSON.
func NewMethod[In, Out any](run func(context.Context, In) (Out, error)) Method {
	return Method{In: reflect.TypeFor[In](), Out: reflect.TypeFor[Out](),
		call: func(ctx context.Context, input []byte) (any, error) {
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
	return fault.New(err, "Your files are untouched. Reload the page, and please report it if it happens again.",
		"Packice failed (%v)", err)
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
