package pages

import (
	"context"
	"encoding/json"
	"io"
	"strings"

	"github.com/a-h/templ"

	"github.com/packice/packice/web/docs"
)

func manualPages(at func(route string) place, manual []docs.Page) []Page {
	pages := []Page{
		{Path: "docs/search.json", Content: searchIndex(manual)},
		{Path: "docs/findings.json", Content: findingExamples(manual)},
	}
	for i, page := range manual {
		pages = append(pages, at(page.Route()).page(func(p place) templ.Component { return docsPage(p, manual, i) }))
	}
	return pages
}

// searchIndex has one entry for each heading, with a URL from the site's root.
func searchIndex(manual []docs.Page) templ.Component {
	var entries []map[string]string
	for _, page := range manual {
		for _, s := range page.Sections {
			url := strings.TrimSuffix(page.Route()+"#"+s.Anchor, "#")
			entries = append(entries, map[string]string{
				"page": page.Title, "heading": s.Heading, "text": s.Text, "url": url,
			})
		}
	}
	return asJSON(entries)
}

// findingExamples has an example of each finding, by its code.
func findingExamples(manual []docs.Page) templ.Component {
	examples := map[string]docs.Input{}
	for _, page := range manual {
		for _, example := range presets(page) {
			if page.Name == "findings" && example.Finds != "" {
				examples[example.Finds] = example.Input
			}
		}
	}
	return asJSON(examples)
}

func asJSON(value any) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error { return json.NewEncoder(w).Encode(value) })
}

// presets are a page's made-up games, which the playground offers too.
func presets(page docs.Page) []*docs.Example {
	var games []*docs.Example
	for _, block := range page.Blocks {
		if block.Example != nil && block.Example.Input.System != "" {
			games = append(games, block.Example)
		}
	}
	return games
}

func lineCount(text string) int { return strings.Count(text, "\n") + 1 }
