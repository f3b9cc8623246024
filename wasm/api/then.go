package api

import "context"

// Then returns the table with a last step after each method that succeeds.
func (t Table) Then(step func() error) Table {
	wrapped := Table{}
	for name, m := range t {
		wrapped[name] = Method{In: m.In, Out: m.Out, call: func(ctx context.Context, input []byte) (any, error) {
			result, err := m.call(ctx, input)
			if err != nil {
				return nil, err
			}
			return result, step()
		}}
	}
	return wrapped
}
