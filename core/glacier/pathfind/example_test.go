package pathfind_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/pathfind"
)

func Example() {
	ctx := context.Background()
	list, err := hashlist.Parse(ctx, []byte(`002FFEC1AC06072F.PRIM,[assembly:/props/crate_a.prim].pc_prim
00C6940F0608E31F.PRIM,
`), nil)
	if err != nil {
		log.Fatal(err)
	}
	task, err := pathfind.FromList(ctx, list)
	if err != nil {
		log.Fatal(err)
	}
	finder, err := pathfind.New(ctx, task)
	if err != nil {
		log.Fatal(err)
	}
	for done := false; !done; {
		var finds []hashlist.Entry
		finds, done = finder.Step(ctx, time.Second)
		for _, find := range finds {
			fmt.Println(find)
		}
	}
	// Output: 00C6940F0608E31F.PRIM,[assembly:/props/crate_b.prim].pc_prim
}
