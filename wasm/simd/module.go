package simd

import "slices"

const (
	integerType = 0x7F
	vectorType  = 0x7B
)

// function is an exported function whose parameters, and result if it has one, are integers.
type function struct {
	name       string
	parameters int
	hasResult  bool
	// locals holds the type of each variable that follows the parameters.
	locals []byte
	body   code
}

// parameter declares the next parameter. All come before the first local.
func (f *function) parameter() variable {
	f.parameters++
	return variable(f.parameters - 1)
}

func (f *function) local(valueType byte) variable {
	f.locals = append(f.locals, valueType)
	return variable(f.parameters + len(f.locals) - 1)
}

func (f *function) vectors(n int) []variable {
	declared := make([]variable, n)
	for i := range declared {
		declared[i] = f.local(vectorType)
	}
	return declared
}

func (f *function) signature() code {
	parameters := slices.Repeat([]code{{integerType}}, f.parameters)
	results := []code{}
	if f.hasResult {
		results = parameters[:1]
	}
	return seq(code{0x60}, list(parameters), list(results))
}

func (f *function) definition() code {
	var locals []code
	for _, valueType := range f.locals {
		locals = append(locals, code{1, valueType})
	}
	return sized(seq(list(locals), f.body, code{end}))
}

func sized(contents code) code { return seq(unsigned(len(contents)), contents) }
func list(items []code) code   { return seq(unsigned(len(items)), seq(items...)) }

// assemble writes the sections of the binary format, in the order that it requires.
func assemble(functions ...*function) []byte {
	const (
		typeSection, importSection, functionSection, exportSection, codeSection = 1, 2, 3, 7, 10
		aFunction, aMemory, noMaximum                                           = 0, 2, 0
	)
	var types, numbers, exports, definitions []code
	for i, f := range functions {
		types = append(types, f.signature())
		numbers = append(numbers, unsigned(i))
		exports = append(exports, seq(sized(code(f.name)), code{aFunction}, unsigned(i)))
		definitions = append(definitions, f.definition())
	}
	memory := seq(sized(code("go")), sized(code("memory")), code{aMemory, noMaximum, 0})
	section := func(id byte, items []code) code { return seq(code{id}, sized(list(items))) }
	return seq(
		code("\x00asm\x01\x00\x00\x00"),
		section(typeSection, types), section(importSection, []code{memory}), section(functionSection, numbers),
		section(exportSection, exports), section(codeSection, definitions),
	)
}
