package hashlist_test

import (
	"context"
	"fmt"
	"log"

	"github.com/packice/packice/core/glacier/hashlist"
)

func ExampleList_Search() {
	ctx := context.Background()
	list, err := hashlist.Parse(ctx, []byte("00123456789ABCDE.PRIM,Crate (a guess)\n00123456789ABCDF.TEMP,\n"), nil)
	if err != nil {
		log.Fatal(err)
	}
	for i := range list.Search(ctx, "crate") {
		fmt.Println(list.At(i), list.At(i).Verified())
	}
	// Output: 00123456789ABCDE.PRIM,Crate (a guess) false
}
