package pak

import (
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"github.com/packice/packice/core/c4/internal/resource"
)

// node is a record to be written. The maps hold the trees it links to, by key.
type node struct {
	kind recordKind
	name string

	types, subfolders map[string]*node // of a folder
	resources         map[string]*node // of a type
	file              placedFile       // of a resource
}

// child finds or adds a peer. Folders that differ only in case are one folder
// to the engine, so they share a record, spelled like the first.
func child(peers *map[string]*node, kind recordKind, name string) *node {
	if *peers == nil {
		*peers = map[string]*node{}
	}
	key := resource.Key(name)
	if (*peers)[key] == nil {
		(*peers)[key] = &node{kind: kind, name: name}
	}
	return (*peers)[key]
}

func (n *node) add(file placedFile) {
	parts := strings.Split(file.Name, "/")
	last := len(parts) - 1
	for _, folder := range parts[:last] {
		n = child(&n.subfolders, folderRecord, folder)
	}
	// A type is stored as a number, so TEX and tex would be different types.
	n = child(&n.types, typeRecord, resource.Lower(file.Type))
	child(&n.resources, resourceRecord, parts[last]).file = file
}

type encoder struct {
	order     binary.ByteOrder
	index     []byte
	nameBytes int
}

// encodeHead returns all that comes before the data: the header and the index.
func encodeHead(files []placedFile, order binary.ByteOrder) ([]byte, error) {
	root := &node{kind: folderRecord}
	for _, file := range files {
		root.add(file)
	}
	e := encoder{order: order, index: make([]byte, rootAt)}
	e.balanced([]*node{root}, 0)
	e.align(blockSize)
	switch {
	case len(e.index) > maxIndexSize:
		return nil, errIndexTooLarge()
	case e.nameBytes > maxNameBytes:
		return nil, errNamesTooLong()
	}
	const version = 1
	header := make([]byte, headerSize)
	order.PutUint32(header, version)
	order.PutUint32(header[signatureAt:], signature)
	order.PutUint32(header[indexSizeAt:], uint32(len(e.index)))
	return append(header, e.index...), nil
}

// tree writes peers whose paths begin with prefixSize bytes of folders, and
// returns the link to them.
func (e *encoder) tree(peers map[string]*node, prefixSize int) uint32 {
	sorted := make([]*node, 0, len(peers))
	for _, key := range slices.Sorted(maps.Keys(peers)) {
		sorted = append(sorted, peers[key])
	}
	return e.balanced(sorted, prefixSize)
}

// balanced writes sorted peers as a balanced binary search tree, with the middle one as its root, and returns the link
// to that root. A link of 0 means an empty tree.
func (e *encoder) balanced(sorted []*node, prefixSize int) uint32 {
	if len(sorted) == 0 {
		return 0
	}
	middle := len(sorted) / 2
	n := sorted[middle]
	at := len(e.index)
	e.index = append(e.index, make([]byte, recordSize)...)
	if n.kind != typeRecord {
		e.index = append(append(e.index, n.name...), 0)
		e.align(4)
		e.nameBytes += prefixSize + len(n.name)
	}
	e.put(at+smallerPeerField, e.balanced(sorted[:middle], prefixSize))
	e.put(at+largerPeerField, e.balanced(sorted[middle+1:], prefixSize))
	switch n.kind {
	case folderRecord:
		if at != rootAt {
			prefixSize += len(n.name) + len("/")
		}
		e.put(at+typesField, e.tree(n.types, prefixSize))
		e.put(at+subfoldersField, e.tree(n.subfolders, prefixSize))
	case typeRecord:
		e.put(at+extensionField, encodeExtension(n.name))
		e.put(at+resourcesField, e.tree(n.resources, prefixSize))
	case resourceRecord:
		e.put(at+positionField, n.file.position)
		e.put(at+sizeField, uint32(n.file.Size))
	}
	return uint32(at)
}

func (e *encoder) put(at int, word uint32) { e.order.PutUint32(e.index[at:], word) }

func (e *encoder) align(unit int64) {
	e.index = append(e.index, padding(int64(len(e.index)), unit)...)
}

// padding returns the zeros that round size up to a multiple of unit.
func padding(size, unit int64) []byte { return make([]byte, (unit-size%unit)%unit) }

func encodeExtension(extension string) (number uint32) {
	for _, b := range []byte(extension) {
		number = number<<8 | uint32(b)
	}
	return number
}
