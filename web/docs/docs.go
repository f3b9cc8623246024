// Package docs turns the manual's Markdown into sections of HTML and live
// examples. A broken link or example is an error, and so fails the build.
package docs

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

//go:embed *.md contributors/*.md
var markdown embed.FS

// contents is the manual's order. Every page must be listed.
var contents = []struct {
	title string
	names []string
}{
	{"Start here", []string{"index", "basics"}},
	{"For players", []string{"mod-does-nothing", "mods", "conflicts"}},
	{"For translators", []string{"translating", "dubbing"}},
	{"For modders", []string{
		"first-mod", "names", "contents", "changing-values", "building", "projects", "editing", "finder",
	}},
	{"How games load their files", []string{
		"packages", "partitions", "definition", "resource-ids", "rrids", "special-packages", "c4",
	}},
	{"Reference", []string{
		"limits", "findings", "mod-rules", "viewers", "build-rules", "playground", "command", "library", "formats",
		"licences",
	}},
	{"For contributors", []string{"contributors/architecture", "contributors/performance", "contributors/hosting"}},
}

// Page is one page of the manual.
type Page struct {
	Name, Group, Title, Description string
	Blocks                          []Block
	Sections                        []Section

	// links and pictures are what it refers to, from the site's root.
	links, pictures []string
}

// Block is a stretch of HTML or, if Example is set, a live example.
type Block struct {
	HTML    string
	Example *Example
}

// Section is the text under one heading. The first has the page's title and no anchor.
type Section struct {
	Heading, Anchor, Text string
	Level                 int
}

// Route is the page's place below the site's root.
func (p Page) Route() string { return route(p.Name) }

func route(name string) string {
	if name == "index" {
		return "docs/"
	}
	return "docs/" + name + "/"
}

// Load renders the manual in reading order. siteRoutes are the other routes that it may link to.
func Load(siteRoutes ...string) ([]Page, error) {
	var pages []Page
	for _, group := range contents {
		for _, name := range group.names {
			source, err := markdown.ReadFile(name + ".md")
			if err != nil {
				return nil, err
			}
			page, err := render(path.Base(name), source)
			if err != nil {
				return nil, fmt.Errorf("%s.md: %w", name, err)
			}
			page.Group = group.title
			pages = append(pages, page)
		}
	}
	users, _ := fs.Glob(markdown, "*.md") // the patterns are sound
	contributors, _ := fs.Glob(markdown, "*/*.md")
	if len(users)+len(contributors) != len(pages) {
		return nil, errors.New("a Markdown file is missing from the contents in docs.go")
	}
	return pages, checkLinks(pages, siteRoutes)
}

func checkLinks(pages []Page, siteRoutes []string) error {
	targets := slices.Clone(siteRoutes)
	for _, p := range pages {
		for _, s := range p.Sections {
			targets = append(targets, strings.TrimSuffix(p.Route()+"#"+s.Anchor, "#"))
		}
	}
	var errs []error
	for _, p := range pages {
		for _, target := range p.links {
			if !slices.Contains(targets, target) {
				errs = append(errs, fmt.Errorf("%s.md links to /%s, which does not exist", p.Name, target))
			}
		}
	}
	return errors.Join(errs...)
}
