package mount_test

import (
	"context"
	"fmt"
	"log"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/sample"
)

func ExampleGame_Resolve() {
	broken, _ := sample.Named("broken")
	folder := filetree.New(broken.Game.Build().Files...) // or os.DirFS("Runtime")

	game, err := mount.Open(context.Background(), folder, mount.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer game.Close()
	id := game.ParseID("[assembly:/villa/text/guest_list.json].json")
	for _, link := range game.Resolve(id, game.Partition("villa")) {
		fmt.Printf("%s %s. %s\n", link.Package.File, link.State, link.Reason)
	}
	// Output:
	// chunk3patch10.rpkg not-loaded. The package never loads: it is patch 10, and the patch level of villa (chunk3) is 2.
	// chunk3.rpkg wins. It is the only copy that loads here.
}
