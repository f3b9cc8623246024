// Package finding is the one diagnostic type. An error means that an operation
// failed; a finding means that it worked and something needs attention.
package finding

// Severity says how much a finding matters.
type Severity string

// The severities, most serious first.
const (
	// Error means that the game will not load something, or will fail.
	Error Severity = "error"
	// Warning means that something is probably a mistake.
	Warning Severity = "warning"
	// Note is worth knowing and may be intended.
	Note Severity = "note"
)

// Finding is one thing that needs attention.
type Finding struct {
	Code     Code     `json:"code"`
	Severity Severity `json:"severity"`
	// Message gives the fact and its consequence.
	Message string `json:"message"`
	// Hint gives the fix.
	Hint  string   `json:"hint"`
	Files []string `json:"files"`
	IDs   []string `json:"ids"`
	// Line counts from 1, and is 0 when the finding is not about a line.
	Line int `json:"line,omitempty"`
}

// New returns a finding with its code's severity. Its lists are never nil, so
// that JSON shows them as [].
func New(code Code, message, hint string, files ...string) Finding {
	return Finding{
		Code:     code,
		Severity: code.Severity(),
		Message:  message,
		Hint:     hint,
		Files:    append([]string{}, files...),
		IDs:      []string{},
	}
}
