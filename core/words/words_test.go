package words_test

import (
	"fmt"

	"github.com/packice/packice/core/words"
)

func Example() {
	fmt.Println(words.Number(999), words.Count(1, "file"), words.Count(1234567, "file"))
	for _, n := range []int{1, 2, 5, 7} {
		fmt.Println(words.List([]string{"a", "b", "c", "d", "e", "f", "g"}[:n]))
	}
	// Output:
	// 999 1 file 1,234,567 files
	// a
	// a and b
	// a, b, c, d and e
	// a, b, c, d and 3 more
}
