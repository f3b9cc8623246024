package docs_test

import (
	"fmt"

	"github.com/packice/packice/web/docs"
)

func ExampleLoad() {
	manual, err := docs.Load("", "hash/", "playground/")
	fmt.Println(manual[0].Route(), manual[0].Title, err)
	// Output: docs/ The Packice manual <nil>
}
