package pages_test

import (
	"fmt"
	"strings"

	"github.com/packice/packice/web/pages"
)

// These routes are in people's links, and must stay.
func ExampleAll() {
	site, err := pages.All(map[string]string{})
	for _, page := range site {
		if strings.Count(page.Path, "/") < 2 {
			fmt.Println(page.Path)
		}
	}
	fmt.Println(err)
	// Output:
	// docs/search.json
	// docs/findings.json
	// docs/index.html
	// index.html
	// hash/index.html
	// embed/index.html
	// playground/index.html
	// <nil>
}
