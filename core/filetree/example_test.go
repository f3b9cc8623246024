package filetree_test

import (
	"fmt"
	"io/fs"

	"github.com/packice/packice/core/filetree"
)

func Example() {
	tree := filetree.New(
		filetree.Bytes("Data/Demo/Wood.tex", []byte("grain")),
		filetree.Bytes("Data/Demo/Sky.tex", []byte("blue")),
	)
	fmt.Println(fs.Glob(tree, "Data/*/*.tex"))
	// Output: [Data/Demo/Sky.tex Data/Demo/Wood.tex] <nil>
}
