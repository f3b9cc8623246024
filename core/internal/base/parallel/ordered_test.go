package parallel_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/packice/packice/core/internal/base/parallel"
)

func TestInOrderNeverSharesRoom(t *testing.T) {
	random, sizes := rand.New(rand.NewPCG(1, 1)), make([]int64, 120)
	for i := range sizes {
		sizes[i] = random.Int64N(4) * random.Int64N(2<<20)
	}
	rooms, finished, stop := make([][]byte, len(sizes)), 0, errors.New("stop")
	err := parallel.InOrder(t.Context(), sizes, func(i int, room []byte) error {
		rooms[i] = room
		if i == 110 {
			return stop
		}
		copy(room, bytes.Repeat([]byte{byte(i)}, len(room)))
		return nil
	}, func(i int) error {
		if i != finished || int64(bytes.Count(rooms[i], []byte{byte(i)})) != sizes[i] {
			t.Errorf("job %d is out of order, or its room was written over", i)
		}
		finished++
		return nil
	})
	if !errors.Is(err, stop) || finished != 110 {
		t.Errorf("finished %d jobs with error %v", finished, err)
	}
}
