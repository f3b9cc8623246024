// Package wasmparts rewrites the WebAssembly modules that Go's linker makes, so that less must be downloaded before
// they start. It knows only the sections that this linker writes.
package wasmparts

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

// The sections of the binary format, in the order that a module must have them.
const (
	customSection = iota
	typeSection
	importSection
	functionSection
	tableSection
	memorySection
	globalSection
	exportSection
	_ // Go writes no start section.
	elementSection
	codeSection
	dataSection
)

const header = "\x00asm\x01\x00\x00\x00"

// A Module is a module that has been read.
type Module struct {
	// sections holds each section's contents, by its number. Custom sections, such as the names, are left out.
	sections [dataSection + 1][]byte
	// imports has the name of each imported function. A call counts these first, and then the module's own.
	imports   []string
	functions []function
	// firstSlot is the first function's place in the table, through which Go makes indirect calls. The others follow.
	firstSlot int
}

type function struct {
	// name is the Go name, in which the linker has put "_" for all but letters, digits and dots.
	name string
	// isOrdinary is false of a few small routines of the runtime, which have signatures of their own.
	isOrdinary bool
	body       []byte
}

// Read reads a module that was linked with its names, which means without -s.
func Read(file []byte) (*Module, error) {
	contents, ok := bytes.CutPrefix(file, []byte(header))
	if !ok {
		return nil, errors.New("this is not a WebAssembly module")
	}
	m := &Module{}
	var names []byte
	for r := (reader{contents}); len(r.rest) > 0; {
		id, section := r.number(), reader{r.sized()}
		switch {
		case id > dataSection:
			return nil, fmt.Errorf("the module has a section %d, which Go's linker did not write before", id)
		case id != customSection:
			m.sections[id] = section.rest
		case string(section.sized()) == "name":
			names = section.rest
		}
	}
	if names == nil {
		return nil, errors.New("the module has no names of functions: link it without -s")
	}
	m.readImports()
	m.readFunctions(names)
	m.joinData()
	return m, nil
}

func (m *Module) readImports() {
	r := reader{m.sections[importSection]}
	for range r.number() {
		from, name := r.sized(), r.sized()
		r.number() // Its kind is always a function.
		r.number() // This is its signature.
		m.imports = append(m.imports, string(from)+"."+string(name))
	}
}

func (m *Module) readFunctions(nameSection []byte) {
	signatures, bodies := reader{m.sections[functionSection]}, reader{m.sections[codeSection]}
	signatures.number()
	for range bodies.number() {
		m.functions = append(m.functions, function{isOrdinary: signatures.number() == ordinary, body: bodies.sized()})
	}
	names := reader{nameSection}
	names.number() // The only subsection is that of the functions.
	names = reader{names.sized()}
	for range names.number() {
		index := names.number() - len(m.imports)
		m.functions[index].name = string(names.sized())
	}
	elements := reader{m.sections[elementSection]}
	elements.number() // There is one segment.
	m.firstSlot = elements.segmentStart()
}

// joinData makes one segment of all the data. The linker cuts out runs of zeros, which leaves up to 100,000 segments,
// and their addresses compress far worse than the zeros do.
func (m *Module) joinData() {
	r := reader{m.sections[dataSection]}
	var memory []byte
	for range r.number() {
		address, data := r.segmentStart(), r.sized()
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	m.sections[dataSection] = list(join(segmentStart(0), sized(memory)))
}

// A reader takes values off the front of a section. It trusts the linker, and panics if they are not there.
type reader struct{ rest []byte }

func (r *reader) number() int {
	value, size := binary.Uvarint(r.rest)
	r.rest = r.rest[size:]
	return int(value)
}

func (r *reader) sized() []byte {
	size := r.number()
	taken := r.rest[:size]
	r.rest = r.rest[size:]
	return taken
}

// segmentStart reads what [segmentStart] writes.
func (r *reader) segmentStart() int {
	r.rest = r.rest[2:]
	start := r.number()
	r.rest = r.rest[1:]
	return start
}
