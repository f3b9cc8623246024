package codec

import (
	"errors"
	"fmt"

	"github.com/packice/packice/core/glacier/rpkg"
)

// Edit is one change to a resource, as plain data.
type Edit struct {
	Operation string `json:"operation"`
	// Place says where inside the resource. Its codec decides how a place is spelled, and gives each one spelling.
	Place string `json:"place,omitempty"`
	Value string `json:"value,omitempty"`
	// Names is a JSON object with the name of each thing that Value knows only by its ID, or is "". It lets an error
	// name something that a game update has removed.
	Names string `json:"names,omitempty"`
}

// These are the fixes of a failed edit that suit only someone else's mod.
const (
	GetNewer   = "Get a newer version of the mod."
	TellAuthor = "Tell the mod's author."
)

// Applied is a resource after some edits.
type Applied struct {
	Data []byte
	// References is nil if they are as they were.
	References *rpkg.References
	// StandIn is as in [Resource].
	StandIn string
	// Other is the other half, for edits that were made in two resources together.
	Other *Applied
	// Failed says why each edit that was skipped could not be made, by its index.
	Failed map[int]error
}

// Fail records that an edit was skipped.
func (a *Applied) Fail(index int, why error) {
	if a.Failed == nil {
		a.Failed = map[int]error{}
	}
	a.Failed[index] = why
}

// These kinds of failure are milder than an edit that cannot be made at all.
var (
	// ErrSkipped is for an edit that Simple Mod Framework would pass over, and go on.
	ErrSkipped = errors.New("the edit is skipped")
	// ErrMisfit is for a value that does not fit its type. The framework goes on, and writes another.
	ErrMisfit = fmt.Errorf("the value does not fit: %w", ErrSkipped)
	// ErrCycle is for an edit that is made, and that leaves a loop, such as an entity that is its own parent.
	ErrCycle = errors.New("it creates a loop")
)

// Absent is the kind of error for an edit that needs something which is missing. Place says where that is, when it is
// not the place that the edit writes to.
type Absent struct{ Place []string }

func (a Absent) Error() string { return "it is absent" }
