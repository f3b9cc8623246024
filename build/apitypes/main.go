// Apitypes is the step of the build that needs the API compiled in. It prints the API's types as TypeScript.
package main

import (
	"fmt"
	"os"
	"reflect"

	"github.com/packice/packice/build/internal/tsgen"
	"github.com/packice/packice/core/page"
	"github.com/packice/packice/core/page/archives"
	"github.com/packice/packice/core/page/encoders"
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/core/page/lists"
	"github.com/packice/packice/core/page/workbooks"
)

func main() {
	methods := map[string]tsgen.Method{}
	tables := games.Table(nil).With(lists.Table(nil)).With(archives.Table(nil)).With(workbooks.Table(nil)).
		With(encoders.Table(nil))
	for name, method := range tables {
		methods[name] = tsgen.Method{In: method.In, Out: method.Out}
	}
	source, err := tsgen.Generate(methods, reflect.TypeFor[page.Reply](), reflect.TypeFor[page.Progress]())
	if err != nil {
		fmt.Fprintln(os.Stderr, "apitypes:", err)
		os.Exit(1)
	}
	fmt.Print(source)
}
