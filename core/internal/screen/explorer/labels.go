package explorer

import (
	"context"
	"maps"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

// LoadLabels reads lists of the names of strings and properties, in place of those in use, and counts them in words.
func (s *Session) LoadLabels(_ context.Context, files []host.File) (string, error) {
	all := labels.Labels{}
	for _, f := range files {
		more, err := labels.ReadFile(f.Alone(s.host))
		if err != nil {
			return "", fault.In(f.Path, err)
		}
		maps.Copy(all, more)
	}
	// Every game that is open shares the one map.
	clear(s.labels)
	maps.Copy(s.labels, all)
	s.recent = nil
	return words.Count(len(all), "name") + " of strings and properties", nil
}
