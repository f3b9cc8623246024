package workspace_test

import (
	"context"
	"fmt"
	"log"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/sample"
	"github.com/packice/packice/core/workspace"
)

func Example() {
	// For a game on disk, Files is os.DirFS of its folder.
	modded, _ := sample.Named("modded")
	game := workspace.Input{Name: "Runtime", Files: filetree.New(modded.Game.Build().Files...)}

	w, err := workspace.Open(context.Background(), workspace.Options{}, game)
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()

	title, err := w.Resolve("[assembly:/ui/menu/title.png].pc_gfx", "")
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(title.Summary)
	for _, link := range title.Chain {
		fmt.Println(link.Source, link.State)
	}
	// Output:
	// The game loads it from chunk0patch200.rpkg.
	// chunk0patch200.rpkg wins
	// chunk0patch100.rpkg overridden
	// chunk0patch1.rpkg overridden
	// chunk0.rpkg overridden
}
