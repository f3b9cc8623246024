package rows

import (
	"context"
	"slices"
)

// test marks the rows that pass it, and leaves the other marks alone. It takes many
// rows at once, because in WebAssembly a call costs more than most tests do.
type test = func(rows []uint32, passes []bool)

// condition makes its test once it is known how many rows are left to try.
type condition = func(left int) test

func each(holds func(row int) bool) test {
	return func(rows []uint32, passes []bool) {
		for i, row := range rows {
			passes[i] = passes[i] || holds(int(row))
		}
	}
}

// numbered passes a row by its number, such as its folder's or its type's.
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

// stretch is how many rows a call takes. A browser optimises a function only between calls.
const stretch = 1 << 13

// passing lists the rows that meet every condition, in their own order, which is the order of memory. The list is never
// nil.
func passing(ctx context.Context, count int, conditions []condition) ([]uint32, error) {
	rows := make([]uint32, count)
	for row := range rows {
		rows[row] = uint32(row)
	}
	passes := make([]bool, min(count, stretch))
	for _, c := range conditions {
		if len(rows) == 0 {
			break
		}
		t := c(len(rows))
		kept := 0
		for some := range slices.Chunk(rows, stretch) {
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
