package sample_test

import (
	"fmt"

	"github.com/packice/packice/core/sample"
)

func ExampleGame_Build() {
	built := sample.Game{System: sample.Glacier, Contents: `chunk0.rpkg
		adds [assembly:/props/crate.prim].prim
		deletes [assembly:/props/barrel.prim].prim
	`}.Build()
	for _, file := range built.Files {
		fmt.Println(built.Folder + "/" + file.Path)
	}
	for _, mistake := range built.Mistakes {
		fmt.Printf("line %d: %s\n", mistake.Line, mistake.Message)
	}
	// Output:
	// Runtime/chunk0.rpkg
	// line 3: Only a patch can delete. Move this line to a package such as chunk0patch1.rpkg.
}
