package mods

// This file keeps account of what mods write inside one resource.
//
// The places of a resource form a tree: an entity, its properties, one of those. Each write is filed under its place,
// as a claim that the place has that value. What decides a place in the end is the latest claim on it or on anything
// around it, so each claim is judged by one walk down the tree, however many mods there are.

import (
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
)

// claim is a write, with who made it and when.
type claim struct {
	codec.Write
	by *touch
	// time counts from 1.
	time int
	// previous is the claim before it on the very same place.
	previous *claim
	// start is set for a claim on the whole resource, which starts afresh from some copy. It opens that copy, and
	// gives nil if it cannot.
	start func() codec.Tree
}

// node is one place in the resource.
type node struct {
	last *claim
	// filled is the latest claim that gives a value to something inside it. refilled is the same, but leaves out the
	// claims that add an item to a list.
	filled, refilled *claim
	// appended and shifted are the latest claims that add to the end of its list, and that move its other items.
	appended, shifted *claim
	// copies counts how many times an item has been added to its list, less the times that it has been removed.
	copies int
}

// branch leads from a node to one inside it.
type branch struct {
	from *node
	part string
}

type ledger struct {
	rules  *codec.PlaceRules
	root   node
	nodes  map[branch]*node
	claims []*claim
}

func newLedger(rules *codec.PlaceRules) *ledger {
	return &ledger{rules: rules, nodes: map[branch]*node{}}
}

// lastOf is one mod's last claim on a node's own place, or with nil anyone's.
func (n *node) lastOf(p *participant) *claim {
	for c := n.last; c != nil; c = c.previous {
		if p == nil || c.by.mod == p {
			return c
		}
	}
	return nil
}

func (l *ledger) add(c *claim) {
	l.claims = append(l.claims, c)
	c.time = len(l.claims)
	n, isItem := &l.root, c.IsItem()
	for i, part := range c.Place {
		if isItem && i == len(c.Place)-1 && c.Shifts {
			n.shifted = c
		} else if isItem && i == len(c.Place)-1 {
			n.appended = c
		}
		if c.Value != nil {
			n.filled = c
		}
		if c.Value != nil && !isItem {
			n.refilled = c
		}
		inside := l.nodes[branch{n, part}]
		if inside == nil {
			inside = &node{}
			l.nodes[branch{n, part}] = inside
		}
		n = inside
	}
	if isItem && c.Value != nil {
		n.copies = max(n.copies, 0) + 1
	} else if isItem {
		n.copies--
	}
	c.previous, n.last = n.last, c
}

func later(a, b *claim) *claim {
	if a == nil || b != nil && b.time > a.time {
		return b
	}
	return a
}

// latest finds the last claim on a place or around it, among one mod's or with nil among all. It also gives the
// place's node. Either may be nil.
func (l *ledger) latest(place []string, of *participant) (latest *claim, n *node) {
	n = &l.root
	for i := 0; n != nil; i++ {
		latest = later(latest, n.lastOf(of))
		if i == len(place) {
			break
		}
		n = l.nodes[branch{n, place[i]}]
	}
	return latest, n
}

// valueIn is what a claim leaves at a place inside it. The claim may be nil.
func (l *ledger) valueIn(c *claim, place []string) (value *jsontree.Value, isKnown bool) {
	switch {
	case c == nil:
		return nil, false
	case c.start == nil:
		return l.rules.Inside(c.Value, place[len(c.Place):]), true
	case c.start() == nil:
		return nil, false
	}
	return c.start().At(place), true
}

// has reports whether there is something at a place so far. The claim that shows it is nil if none does.
func (l *ledger) has(place []string) (isThere bool, shownBy *claim) {
	c, n := l.latest(place, nil)
	switch {
	case n != nil && n.filled != nil && later(c, n.filled) == n.filled:
		return true, n.filled
	case n != nil && c != nil && n.last == c && n.copies > 0:
		return true, c
	}
	if value, isKnown := l.valueIn(c, place); isKnown {
		return value != nil, c
	}
	return false, nil
}

// hasClaimOn reports whether anything has been written on a place, around it or inside it.
func (l *ledger) hasClaimOn(place []string) bool {
	c, n := l.latest(place, nil)
	return c != nil || n != nil && n.filled != nil
}

// isOutdated reports whether a claim's own mod has written over it.
func (l *ledger) isOutdated(c *claim) bool {
	own, _ := l.latest(c.Place, c.by.mod)
	return own != c
}

// undoer finds the claim that keeps another from holding in the end, or nil if it holds. A change inside a value builds
// on that value and does not undo it, unless the value was removed or is one that has no parts.
func (l *ledger) undoer(c *claim) *claim {
	last, n := l.latest(c.Place, nil)
	hasParts := c.Value.Kind() == jsontree.Object || c.Value.Kind() == jsontree.List
	if !hasParts && n != nil && n.refilled != nil && later(last, n.refilled) == n.refilled {
		return n.refilled
	}
	if value, isKnown := l.valueIn(last, c.Place); last == c || isKnown && l.rules.SameValue(value, c.Value) {
		return nil
	}
	return l.passedOnBy(last, c)
}

// passedOnBy finds the patch that had undone c already, if a whole copy only keeps what that patch left. So it is with
// a package that was built over deployed mods. Otherwise it gives the undoer back.
func (l *ledger) passedOnBy(undoer, c *claim) *claim {
	if undoer.by.how != replaces || c.by.how != patches {
		return undoer
	}
	var earlier *claim
	for n, i := &l.root, 0; n != nil; i++ {
		each := n.last
		for each != nil && each.by == undoer.by {
			each = each.previous
		}
		earlier = later(earlier, each)
		if i == len(c.Place) {
			break
		}
		n = l.nodes[branch{n, c.Place[i]}]
	}
	if earlier.start != nil || earlier.by.how != patches || earlier.by.mod == c.by.mod {
		return undoer
	}
	left, _ := l.valueIn(earlier, c.Place)
	if kept, isKnown := l.valueIn(undoer, c.Place); isKnown && l.rules.SameValue(kept, left) {
		return earlier
	}
	return undoer
}
