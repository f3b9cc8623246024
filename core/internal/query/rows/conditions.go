package rows

import (
	"context"
	"slices"
)

// test sets passes[i] for each of rows that passes it, and leaves the other marks alone. It takes many rows at once,
// because in WebAssembly a call costs more than most tests do.
type test = func(rows []uint32, passes []bool)

// condition makes a test. It is told how many rows are left to try, since the quickest method depends on that.
type condition = func(left int) test

func each(holds func(row int) bool) test {
	return func(rows []uint32, passes []bool) {
		for i, row := range rows {
			passes[i] = passes[i] || holds(int(row))
		}
	}
}

// numbered passes each row whose number, such as that of its folder or its type, is wanted.
func numbered(numbers []int32, wanted []bool) test {
	return func(rows []uint32, passes []bool) {
		for i, row := range rows {
			if wanted[numbers[row]] {
				passes[i] = true
			}
		}
	}
}

func anyOf(tests ...test) test {
	return func(rows []uint32, passes []bool) {
		for _, t := range tests {
			t(rows, passes)
		}
	}
}

func always(t test) condition { return func(int) test { return t } }

// rowsPerCall is how many rows one call handles. A browser swaps in the optimised version of a WebAssembly function
// only between calls, so one long loop would stay slow.
const rowsPerCall = 1 << 13

// rowsMeeting lists the rows that meet every condition, in ascending order. Each condition is tried only on the rows
// that the earlier ones have left. The list is never nil.
func rowsMeeting(ctx context.Context, count int, conditions []condition) ([]uint32, error) {
	rows := make([]uint32, count)
	for row := range rows {
		rows[row] = uint32(row)
	}
	passes := make([]bool, min(count, rowsPerCall))
	for _, c := range conditions {
		if len(rows) == 0 {
			break
		}
		t := c(len(rows))
		kept := 0
		for some := range slices.Chunk(rows, rowsPerCall) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			clear(passes)
			t(some, passes)
			kept += gather(rows[kept:], some, passes)
		}
		rows = rows[:kept]
	}
	if len(rows) < count/2 {
		rows = append([]uint32{}, rows...)
	}
	return rows, ctx.Err()
}

//go:noinline
func gather(out, rows []uint32, passes []bool) (count int) {
	for i, row := range rows {
		if passes[i] {
			out[count] = row
			count++
		}
	}
	return count
}
