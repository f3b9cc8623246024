package lists_test

import (
	"fmt"

	"github.com/packice/packice/core/page/lists"
)

func ExampleTable() {
	method := lists.Table(nil)["decodeList"]
	fmt.Println(method.In, method.Out)
	// Output: host.File bool
}
