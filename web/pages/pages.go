// Package pages is the site's markup: whole pages, and the templates that their scripts clone.
package pages

import (
	"strings"

	"github.com/packice/packice/web/docs"

	"github.com/a-h/templ"
)

// Policy is the content security policy. Hosts that send no headers get it from a meta tag.
const Policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'; " +
	"style-src 'self'; img-src 'self' blob:; manifest-src 'self'; base-uri 'none'; form-action 'none'"

// Page is one file of the site.
type Page struct {
	Path    string
	Content templ.Component
}

// All returns every page. assets maps a name such as "main.css" to its hashed file name.
func All(assets map[string]string) ([]Page, error) {
	at := func(route string) place { return place{route, assets} }
	var routes []string
	for _, section := range sections {
		routes = append(routes, section.route)
	}
	manual, err := docs.Load(routes...)
	if err != nil {
		return nil, err
	}
	return append(manualPages(at, manual),
		at("").page(explorerPage),
		at("hash/").page(hashPage),
		at("embed/").page(embedPage),
		at("playground/").page(func(p place) templ.Component { return playgroundPage(p, manual) }),
	), nil
}

// place is where a page lies. Every URL is relative to it, so the site works under any base path.
type place struct {
	route  string
	assets map[string]string
}

func (p place) page(content func(place) templ.Component) Page {
	return Page{Path: p.route + "index.html", Content: content(p)}
}

func (p place) url(route string) string {
	if up := strings.Count(p.route, "/"); up > 0 {
		return strings.Repeat("../", up) + route
	}
	return "./" + route
}

func (p place) asset(name string) string { return p.url("assets/" + p.assets[name]) }

func (p place) within(route string) bool {
	return p.route == route || route != "" && strings.HasPrefix(p.route, route)
}

var sections = []struct{ route, label string }{
	{"", "Explorer"},
	{"hash/", "Hash"},
	{"playground/", "Playground"},
	{"docs/", "Docs"},
}
