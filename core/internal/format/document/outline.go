package document

import (
	"cmp"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/words"
)

const (
	// A part that is longer than this is divided among nodes of its own, unless it is an item.
	longestPart = 8 << 10
	// maxDepth is how far parts are divided, and paths followed. What lies deeper is shown as it is written.
	maxDepth = 32
)

type outliner struct {
	nodes []codec.Node
	// parts has each node's JSON, or nil for one that is divided.
	parts [][]byte
}

func outlineOf(document []byte) (outline *codec.Outline, summary string, err error) {
	var o outliner
	count := o.divide(document, 0)
	if len(o.nodes) > codec.MaxItems {
		return nil, "", codec.TooMany(codec.MaxItems, "item")
	}
	if count == 0 {
		o.add(codec.Node{Label: "Value"}, document)
	}
	return &codec.Outline{
		Nodes:    o.nodes,
		Fields:   func(node int) []codec.Field { return fieldsOf(nil, "", o.parts[node], 0) },
		Searched: func(node int) string { return string(o.parts[node]) },
	}, words.Count(count, "item"), nil
}

func (o *outliner) add(node codec.Node, part []byte) {
	o.nodes = append(o.nodes, node)
	o.parts = append(o.parts, part)
}

func (o *outliner) divide(container []byte, depth int) (count int) {
	for name, part := range jsontree.Scan(container) {
		count++
		node := codec.Node{Label: name, Depth: depth}
		var it item
		if container[0] == '[' {
			it = itemOf(part)
		}
		switch {
		case len(o.nodes) > codec.MaxItems:
			return count
		case it.id != "":
			node.Key, node.Label = it.id, cmp.Or(it.title, it.id)
			if it.title != "" {
				node.Note = it.id
			}
			o.add(node, part)
		case !jsontree.IsContainer(part):
			node.Note = jsontree.Plain(part)
			o.add(node, part)
		case len(part) > longestPart && depth < maxDepth:
			o.add(node, nil)
			o.divide(part, depth+1)
		default:
			o.add(node, part)
		}
	}
	return count
}

func fieldsOf(fields []codec.Field, path string, value []byte, depth int) []codec.Field {
	if value == nil {
		return fields
	}
	if !jsontree.IsContainer(value) || jsontree.IsEmpty(value) || depth == maxDepth {
		return append(fields, codec.TextField(path, jsontree.Plain(value)))
	}
	for name, member := range jsontree.Scan(value) {
		fields = fieldsOf(fields, joinPath(path, name), member, depth+1)
	}
	return fields
}
