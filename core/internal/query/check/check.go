// Package check holds the rules that turn a mounted game into findings, a file for each family.
package check

import (
	"cmp"
	"slices"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/base/sorting"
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

// BySeverity puts errors first, then warnings, then notes. It keeps the order within a code, which is load order or
// line order.
func BySeverity(findings []finding.Finding) []finding.Finding {
	severities := []finding.Severity{finding.Error, finding.Warning, finding.Note}
	codes := finding.Codes()
	sorted := append([]finding.Finding{}, findings...)
	sorting.Stable(sorted, func(a, b finding.Finding) int {
		return cmp.Or(
			slices.Index(severities, a.Severity)-slices.Index(severities, b.Severity),
			slices.Index(codes, a.Code)-slices.Index(codes, b.Code))
	})
	return withCausesTogether(sorted)
}

// consequences maps a finding about one file to the finding about the whole mod that can follow from it.
var consequences = map[finding.Code]finding.Code{
	finding.ModUnreadable:  finding.ModStopsDeploy,
	finding.ModFileIgnored: finding.ModNoEffect,
}

// withCausesTogether moves each finding that explains another one to just after it. The two have one severity.
func withCausesTogether(sorted []finding.Finding) []finding.Finding {
	type about struct {
		code finding.Code
		file string
	}
	places := map[about]int{}
	groups := make([][]finding.Finding, len(sorted))
	for i, f := range sorted {
		at := i
		for _, file := range f.Files {
			places[about{f.Code, file}] = i
			if consequence, found := places[about{consequences[f.Code], file}]; found {
				at = consequence
			}
		}
		groups[at] = append(groups[at], f)
	}
	return append([]finding.Finding{}, slices.Concat(groups...)...)
}

// HasError reports whether any finding is one.
func HasError(findings []finding.Finding) bool {
	return slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Severity == finding.Error })
}
