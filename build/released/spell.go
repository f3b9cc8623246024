package main

import (
	"fmt"
	"go/types"
	"strings"
)

// speller writes declarations as a caller sees them: with no parameter names, and with
// each internal type under the name of the alias that exports it.
type speller struct{ aliases map[*types.TypeName]string }

func newSpeller(packages []*types.Package) speller {
	s := speller{aliases: map[*types.TypeName]string{}}
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			declared, isType := p.Scope().Lookup(name).(*types.TypeName)
			if !isType || !declared.Exported() {
				continue
			}
			named, isNamed := types.Unalias(declared.Type()).(*types.Named)
			if isNamed && !isPromised(named.Obj().Pkg().Path()) {
				s.aliases[named.Obj()] = shortPath(p) + "." + name
			}
		}
	}
	return s
}

func (s speller) object(object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		promises := []string{"const " + s.typ(object.Type())}
		// Wording is no part of the promise.
		if value := object.Val().ExactString(); !strings.Contains(value, " ") {
			promises = append(promises, "= "+value)
		}
		return promises
	case *types.Var:
		return []string{"var " + s.typ(object.Type())}
	case *types.TypeName:
		return append(s.definition(object.Type()), s.methods(object.Type())...)
	}
	return []string{s.typ(object.Type())}
}

func (s speller) definition(t types.Type) []string {
	fields, isStruct := t.Underlying().(*types.Struct)
	if !isStruct {
		return []string{"type " + s.typ(t.Underlying())}
	}
	promises := []string{"type struct"}
	if types.Comparable(t) {
		promises = append(promises, "comparable")
	}
	for i := range fields.NumFields() {
		field := fields.Field(i)
		if !field.Exported() {
			continue
		}
		kind := "field"
		if field.Embedded() {
			kind = "embedded"
		}
		promise := fmt.Sprintf("%s %s %s %s", kind, field.Name(), s.typ(field.Type()), fields.Tag(i))
		promises = append(promises, strings.TrimSpace(promise))
	}
	return promises
}

func (s speller) methods(t types.Type) []string {
	var promises []string
	for label, receiver := range map[string]types.Type{"value method": t, "method": types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() {
				promises = append(promises, fmt.Sprintf("%s %s %s", label, method.Obj().Name(), s.typ(method.Type())))
			}
		}
	}
	return promises
}

func (s speller) typ(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return s.named(t)
	case *types.Pointer:
		return "*" + s.typ(t.Elem())
	case *types.Slice:
		return "[]" + s.typ(t.Elem())
	case *types.Map:
		return "map[" + s.typ(t.Key()) + "]" + s.typ(t.Elem())
	case *types.Signature:
		return s.signature(t)
	case *types.TypeParam:
		return s.typ(t.Constraint().Underlying())
	case *types.Interface:
		// On one line, since adding a method breaks those who implement it.
		var members []string
		for method := range t.Methods() {
			members = append(members, method.Name()+" "+s.typ(method.Type()))
		}
		if t.IsMethodSet() {
			return "interface{" + strings.Join(members, "; ") + "}"
		}
	}
	return types.TypeString(types.Unalias(t), shortPath)
}

func (s speller) named(t *types.Named) string {
	name := t.Obj().Name()
	if alias, exported := s.aliases[t.Obj()]; exported {
		name = alias
	} else if t.Obj().Pkg() != nil {
		name = shortPath(t.Obj().Pkg()) + "." + name
	}
	for argument := range t.TypeArgs().Types() {
		name += "[" + s.typ(argument) + "]"
	}
	return name
}

func (s speller) signature(t *types.Signature) string {
	parameters := s.tuple(t.Params())
	if t.Variadic() {
		parameters += "..."
	}
	return fmt.Sprintf("func(%s) (%s)", parameters, s.tuple(t.Results()))
}

func (s speller) tuple(t *types.Tuple) string {
	var spelled []string
	for variable := range t.Variables() {
		spelled = append(spelled, s.typ(variable.Type()))
	}
	return strings.Join(spelled, ", ")
}
