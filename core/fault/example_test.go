package fault_test

import (
	"errors"
	"fmt"

	"github.com/packice/packice/core/fault"
)

func Example() {
	// A reader knows the cause and the fix; its caller knows the file's name.
	fromReader := fault.New(fault.ErrFormat, "Download it again.", "the file is empty")
	err := fault.In("Demo.pak", fromReader)
	fmt.Println(err)
	fmt.Println(errors.Is(err, fault.ErrFormat))
	// Output:
	// Demo.pak: the file is empty. Download it again.
	// true
}
