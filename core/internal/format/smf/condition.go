package smf

import (
	"slices"
	"strings"
	"text/scanner"
)

// condition reads the part of Filtrex that mods use: `"id" in config.loadOrder`, with not, and, or and parentheses.
type condition struct {
	tokens []string
	order  []string
	failed bool
}

// holds reports whether a conditional option applies, and whether its condition could be read at all.
func holds(text string, loadOrder []string) (result, understood bool) {
	const mostTokens = 1000
	c := condition{order: loadOrder}
	var s scanner.Scanner
	s.Init(strings.NewReader(text))
	s.Error = func(*scanner.Scanner, string) { c.failed = true }
	for s.Scan() != scanner.EOF && len(c.tokens) <= mostTokens {
		c.tokens = append(c.tokens, s.TokenText())
	}
	result = c.either()
	understood = !c.failed && len(c.tokens) == 0
	return result && understood, understood
}

func (c *condition) take(tokens ...string) bool {
	if len(c.tokens) < len(tokens) || !slices.Equal(c.tokens[:len(tokens)], tokens) {
		return false
	}
	c.tokens = c.tokens[len(tokens):]
	return true
}

func (c *condition) expect(tokens ...string) {
	found := c.take(tokens...)
	c.failed = c.failed || !found
}

// either, both and single are a recursive descent, from the loosest operator to the tightest.
func (c *condition) either() bool {
	result := c.both()
	for c.take("or") {
		result = c.both() || result
	}
	return result
}

func (c *condition) both() bool {
	result := c.single()
	for c.take("and") {
		result = c.single() && result
	}
	return result
}

func (c *condition) single() bool {
	switch {
	case c.take("not"):
		return !c.single()
	case c.take("("):
		result := c.either()
		c.expect(")")
		return result
	case len(c.tokens) == 0 || !strings.HasPrefix(c.tokens[0], `"`):
		c.failed = true
		return false
	}
	id := strings.Trim(c.tokens[0], `"`)
	c.tokens = c.tokens[1:]
	negated := c.take("not")
	c.expect("in", "config", ".", "loadOrder")
	return slices.Contains(c.order, id) != negated
}
