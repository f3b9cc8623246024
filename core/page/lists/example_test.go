package lists_test

import (
	"fmt"

	"github.com/packice/packice/core/page/lists"
)

func ExampleTable() {
	for name, method := range lists.Table(nil) {
		fmt.Println(name, method.In, method.Out)
	}
	// Output: decodeList host.File bool
}
