package contents

import (
	"fmt"
	"strings"

	"github.com/packice/packice/core/fault"
)

// soundProblems says which of the sounds that are at hand cannot be played, and why. It reads them whole.
// The page does without it, since it tells of each sound when that is chosen.
func (o *Opened) soundProblems() string {
	var sentences []string
	for _, r := range o.Recordings {
		problem := r.Problem
		if r.Check != nil {
			problem = r.Check()
		}
		if problem != nil && r.Stored != "" {
			sentences = append(sentences, fmt.Sprintf("%s cannot be played: %s.", r.Title, fault.In("", problem).Cause))
		}
	}
	return strings.Join(sentences, " ")
}
