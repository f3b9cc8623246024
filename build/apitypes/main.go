// Apitypes is the step of the build that needs the API compiled in. It prints the API's types as TypeScript.
package main

import (
	"fmt"
	"maps"
	"os"
	"reflect"

	"github.com/packice/packice/build/internal/tsgen"
	"github.com/packice/packice/wasm/api"
	"github.com/packice/packice/wasm/api/lists"
)

func main() {
	methods := map[string]tsgen.Method{}
	all := api.All()
	maps.Copy(all, lists.Table(nil))
	for name, method := range all {
		methods[name] = tsgen.Method{In: method.In, Out: method.Out}
	}
	source, err := tsgen.Generate(methods, reflect.TypeFor[api.Reply](), reflect.TypeFor[api.Progress]())
	if err != nil {
		fmt.Fprintln(os.Stderr, "apitypes:", err)
		os.Exit(1)
	}
	fmt.Print(source)
}
