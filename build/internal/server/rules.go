package server

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
)

const rulesFile = "_headers"

// Rules are the contents of a _headers file, in the part of Cloudflare's format that this site uses:
// a path with at most one *, then its headers, one to a line. "! Name" takes away what earlier rules have set.
type Rules []rule

type rule struct {
	pattern string
	header  http.Header
	removed []string
}

// ReadRules reads the _headers file at the top of site. A site without one has no rules.
func ReadRules(site fs.FS) (Rules, error) {
	text, err := fs.ReadFile(site, rulesFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var rules Rules
	for i, line := range strings.Split(string(text), "\n") {
		line = strings.TrimSpace(line)
		name, value, isHeader := strings.Cut(line, ":")
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '/' && !isHeader && strings.Count(line, "*") <= 1:
			rules = append(rules, rule{pattern: line, header: http.Header{}})
		case line[0] == '!' && len(rules) > 0:
			last := &rules[len(rules)-1]
			last.removed = append(last.removed, strings.TrimSpace(line[1:]))
		case line[0] != '/' && isHeader && len(rules) > 0:
			rules[len(rules)-1].header.Add(strings.TrimSpace(name), strings.TrimSpace(value))
		default:
			return nil,
				fmt.Errorf("%s:%d: expected a path with at most one *, or \"Name: value\" below one", rulesFile, i+1)
		}
	}
	return rules, nil
}

// For returns the headers of every rule that matches path.
func (rules Rules) For(path string) http.Header {
	header := http.Header{}
	for _, r := range rules {
		if r.matches(path) {
			for _, name := range r.removed {
				header.Del(name)
			}
			for name, values := range r.header {
				header[name] = append(header[name], values...)
			}
		}
	}
	return header
}

func (r rule) matches(path string) bool {
	prefix, suffix, wild := strings.Cut(r.pattern, "*")
	if !wild {
		return path == r.pattern
	}
	rest, ok := strings.CutPrefix(path, prefix)
	return ok && strings.HasSuffix(rest, suffix)
}
