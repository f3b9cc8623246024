package page_test

import (
	"context"
	"fmt"

	"github.com/packice/packice/core/page/games"
)

func ExampleTable_Call() {
	reply := games.Table(nil).Call(context.Background(), "hashAll",
		[]byte(`{"text": "[assembly:/images/sprites/player.jpg].jpeg", "rule": "hitman pc"}`))
	fmt.Println(string(reply))
	// Output: {"result":"0056778EFC29F027,[assembly:/images/sprites/player.jpg].pc_jpeg\n"}
}
