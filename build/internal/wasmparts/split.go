package wasmparts

import (
	"fmt"
	"slices"
	"strconv"
)

// loadRestImport is the function that the first part calls when it needs the rest and does not have it yet.
const loadRestImport = "packice.loadRest"

const aTable, aMemory, aGlobal = 1, 2, 3

// Split cuts the module in two. The first part has all the data, and can run until it calls a function of the rest.
//
// Go cannot load code into a running program, but WebAssembly can: two modules may share a memory, a table and
// globals, which is all the state that a Go program has. Both parts list every function under its old number, so no
// code has to be rewritten. Where a part lacks a function, it has a stub that calls the real one through the table.
//
// The worker instantiates the rest with the first part's exports as the imports of "first". That puts the rest's
// functions in the table, over their stubs. It then sets the exported global "hasRest" to 1. Until then, each stub of
// the first part begins by calling the import loadRest, which must do all this before it returns.
func (m *Module) Split(plan Plan) (first, rest []byte, err error) {
	loadRest := slices.Index(m.imports, loadRestImport)
	if loadRest < 0 {
		return nil, nil, fmt.Errorf("the module does not import %s, so it could not ask for its rest", loadRestImport)
	}
	isFirst, err := m.choose(plan)
	if err != nil {
		return nil, nil, err
	}
	return m.firstPart(isFirst, loadRest), m.restPart(isFirst), nil
}

func (m *Module) firstPart(isFirst []bool, loadRest int) []byte {
	sections := m.sections
	hasRest := len(m.globalTypes())
	const integer, mutable, noResult = 0x7F, 1, 0x40
	sections[globalSection] = extended(sections[globalSection],
		join([]byte{integer, mutable}, constant(0), []byte{opEnd}))

	exports := [][]byte{export("table", aTable, 0), export("hasRest", aGlobal, hasRest)}
	for i := range hasRest {
		exports = append(exports, export(globalName(i), aGlobal, i))
	}
	sections[exportSection] = extended(sections[exportSection], exports...)

	loadIfAbsent := join([]byte{opGlobalGet}, number(hasRest), []byte{opIsZero, opIf, noResult, opCall},
		number(loadRest), []byte{opEnd})
	sections[codeSection] = m.code(func(i int) bool { return isFirst[i] }, loadIfAbsent)
	return assemble(sections)
}

func (m *Module) restPart(isFirst []bool) []byte {
	const functionReference, noMaximum = 0x70, 0
	imports := [][]byte{
		importFromFirst("table", aTable, functionReference, noMaximum, 0),
		importFromFirst("mem", aMemory, noMaximum, 0),
	}
	for i, globalType := range m.globalTypes() {
		imports = append(imports, importFromFirst(globalName(i), aGlobal, globalType...))
	}
	return assemble([dataSection + 1][]byte{
		typeSection:     m.sections[typeSection],
		importSection:   extended(m.sections[importSection], imports...),
		functionSection: m.sections[functionSection],
		elementSection:  m.slotsOfRest(isFirst),
		codeSection:     m.code(func(i int) bool { return !isFirst[i] }, nil),
	})
}

// code lists the bodies of one part. Functions that are not ordinary are small and much used, so both parts have them.
func (m *Module) code(has func(function int) bool, beforeForwarding []byte) []byte {
	const noLocals, theTable = 0, 0
	bodies := make([][]byte, len(m.functions))
	for i, f := range m.functions {
		body := f.body
		if f.isOrdinary && !has(i) {
			body = join([]byte{noLocals}, beforeForwarding, []byte{opLocalGet, 0}, constant(m.firstSlot+i),
				[]byte{opCallIndirect, ordinary, theTable, opEnd})
		}
		bodies[i] = sized(body)
	}
	return list(bodies...)
}

// slotsOfRest puts the rest's functions in the table, with a segment for each run of them.
func (m *Module) slotsOfRest(isFirst []bool) []byte {
	var segments [][]byte
	for i := 0; i < len(isFirst); i++ {
		start := i
		var run [][]byte
		for ; i < len(isFirst) && !isFirst[i]; i++ {
			run = append(run, number(len(m.imports)+i))
		}
		if run != nil {
			segments = append(segments, join(segmentStart(m.firstSlot+start), list(run...)))
		}
	}
	return list(segments...)
}

// globalTypes returns the type of each of Go's registers, which it keeps in globals.
func (m *Module) globalTypes() (types [][]byte) {
	r := reader{m.sections[globalSection]}
	for range r.number() {
		// Two bytes of type are followed by three that set it to zero.
		types, r.rest = append(types, r.rest[:2]), r.rest[5:]
	}
	return types
}

func globalName(i int) string { return "global" + strconv.Itoa(i) }

func export(name string, kind byte, index int) []byte {
	return join(sized([]byte(name)), []byte{kind}, number(index))
}

func importFromFirst(name string, kind byte, description ...byte) []byte {
	return join(sized([]byte("first")), sized([]byte(name)), []byte{kind}, description)
}
