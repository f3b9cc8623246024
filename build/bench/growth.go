package main

import "context"

// nativeGrowth shows whether the cost of opening is in proportion to the number of entries.
func nativeGrowth(ctx context.Context, s settings) ([]row, error) {
	var times, memory [2][]float64
	// The sizes take turns, so that other load on the machine slows both alike.
	for range s.runs {
		for size, multiple := range []float64{0.2, 2} {
			in, err := s.install(multiple)
			if err != nil {
				return nil, err
			}
			cost, err := measureOpen(ctx, in)
			if err != nil {
				return nil, err
			}
			times[size] = append(times[size], cost.milliseconds)
			memory[size] = append(memory[size], cost.heldBytes)
		}
	}
	const smaller = "a tenth of the entries"
	return []row{
		{"Native: ten times the entries, time", milliseconds, times[1], &baseline{smaller, times[0]}, 12},
		{"Native: ten times the entries, memory", byteCount, memory[1], &baseline{smaller, memory[0]}, 12},
	}, nil
}
