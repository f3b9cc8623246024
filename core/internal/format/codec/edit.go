package codec

// Edit is one change to a resource, as plain data.
type Edit struct {
	Operation string `json:"operation"`
	// Place says where inside the resource. Its codec decides how a place is spelled, and gives each one spelling.
	Place string `json:"place,omitempty"`
	Value string `json:"value,omitempty"`
}

// Applied is a resource after some edits.
type Applied struct {
	Data []byte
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
