package wasmparts

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Plan says which functions can wait for the rest of a module. Its patterns match names as the linker writes them,
// with "_" in place of all but letters, digits and dots, up to a generic function's type arguments.
//
// No plan can make the program wrong. If the first part lacks a function that it turns out to need, it only has to
// wait for the rest.
type Plan struct {
	// Later matches the functions that can wait. Whatever only they call waits with them.
	Later []string
	// First matches the functions that cannot wait, whatever Later says. What they call may still wait.
	First []string
	// Whole matches the functions that cannot wait, and neither can anything that they call. Initializers are such.
	Whole []string
}

// initializer matches the functions that run as a program starts.
var initializer = regexp.MustCompile(`\.init(\.\d+)?$`)

// choose says which functions go in the first part. It begins with those that nothing calls directly, since they are
// called through the table from places that are not known here. It adds all that they call, and so on, but stops at
// the functions that can wait.
func (m *Module) choose(plan Plan) ([]bool, error) {
	isLater, errLater := m.matching(plan.Later)
	isWanted, errFirst := m.matching(plan.First)
	isWhole, errWhole := m.matching(append([]string{initializer.String()}, plan.Whole...))
	if err := errors.Join(errLater, errFirst, errWhole); err != nil {
		return nil, err
	}
	callees := m.callees()
	isCalled := make([]bool, len(m.functions))
	for _, callee := range slices.Concat(callees...) {
		isCalled[callee] = true
	}
	isFirst := make([]bool, len(m.functions))
	var take func(i int, whole bool)
	take = func(i int, whole bool) {
		if isFirst[i] || isLater[i] && !isWanted[i] && !whole {
			return
		}
		isFirst[i] = true
		for _, callee := range callees[i] {
			take(callee, whole)
		}
	}
	for i, f := range m.functions {
		if isWhole[i] || !f.isOrdinary {
			take(i, true)
		}
	}
	for i := range m.functions {
		if !isCalled[i] || isWanted[i] {
			take(i, false)
		}
	}
	return isFirst, nil
}

// matching marks the functions that any pattern matches. A pattern that matches none is out of date.
func (m *Module) matching(patterns []string) ([]bool, error) {
	matches := make([]bool, len(m.functions))
	for _, text := range patterns {
		pattern, err := regexp.Compile(text)
		if err != nil {
			return nil, err
		}
		found := false
		for i, f := range m.functions {
			if name, _, _ := strings.Cut(f.name, "_go.shape."); pattern.MatchString(name) {
				matches[i], found = true, true
			}
		}
		if !found {
			return nil, fmt.Errorf("no function of the module matches %q: correct that pattern, or remove it", text)
		}
	}
	return matches, nil
}

// callees lists what each function calls directly. A closure counts as called by the function that it is written in,
// unless that is an initializer, which only stores it.
//
// The compiler begins every call with the same three bytes. Looking for those could also find them inside a constant,
// which would only put one more function in the first part.
func (m *Module) callees() [][]int {
	numbers := map[string]int{}
	for i, f := range m.functions {
		numbers[f.name] = i
	}
	call := []byte{opConst, 0, opCall}
	callees := make([][]int, len(m.functions))
	for i, f := range m.functions {
		for _, after := range bytes.Split(f.body, call)[1:] {
			callee := (&reader{after}).number() - len(m.imports)
			if callee >= 0 && callee < len(callees) && callee != i {
				callees[i] = append(callees[i], callee)
			}
		}
		if outer, found := enclosing(f.name, numbers); found && !initializer.MatchString(m.functions[outer].name) {
			callees[outer] = append(callees[outer], i)
		}
	}
	return callees
}

// enclosing finds the function that a closure or a loop's body is written in. The compiler names it after that one.
func enclosing(name string, numbers map[string]int) (outer int, found bool) {
	for end := len(name) - 1; end > 0 && !found; end-- {
		if name[end] == '.' || strings.HasPrefix(name[end:], "_range") {
			outer, found = numbers[name[:end]]
		}
	}
	return outer, found
}
