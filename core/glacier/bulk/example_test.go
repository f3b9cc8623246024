package bulk_test

import (
	"fmt"

	"github.com/packice/packice/core/glacier/bulk"
	"github.com/packice/packice/core/glacier/rrid"
)

func ExampleProber() {
	targets := bulk.NewTargets([]rrid.ID{0x0056778EFC29F027})
	prober := bulk.NewProber(targets, func(path string, id rrid.ID) { fmt.Println(id, path) })
	for _, name := range []string{"enemy", "player", "door"} {
		prober.Try("[assembly:/images/sprites/", name, ".jpg].pc_jpeg")
	}
	prober.Flush()
	// Output: 0056778EFC29F027 [assembly:/images/sprites/player.jpg].pc_jpeg
}
