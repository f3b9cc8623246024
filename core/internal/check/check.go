// Package check holds the rules that turn a mounted game into findings, a file for each family.
package check

import (
	"cmp"
	"slices"

	"github.com/packice/packice/core/finding"
)

// Result is what the rules found.
type Result struct {
	// Findings are errors, then warnings, then notes. They are never nil.
	Findings []finding.Finding
	// Checked says what was looked at, and what was skipped and why.
	Checked string
	// Partial is true if anything that was opened went unchecked.
	Partial bool
}

// bySeverity keeps the order within a code, which is load order or line order.
func bySeverity(findings []finding.Finding) []finding.Finding {
	severities := []finding.Severity{finding.Error, finding.Warning, finding.Note}
	codes := finding.Codes()
	sorted := append([]finding.Finding{}, findings...)
	slices.SortStableFunc(sorted, func(a, b finding.Finding) int {
		return cmp.Or(
			slices.Index(severities, a.Severity)-slices.Index(severities, b.Severity),
			slices.Index(codes, a.Code)-slices.Index(codes, b.Code))
	})
	return sorted
}

// HasError reports whether any finding is one.
func HasError(findings []finding.Finding) bool {
	return slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Severity == finding.Error })
}
