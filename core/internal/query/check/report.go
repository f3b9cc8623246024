package check

import (
	"cmp"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/words"
)

// Report is the answer of [Run].
type Report struct {
	// Headline is like "2 errors and 1 warning", "No problems found" or "Only partly checked". Notes are no problems.
	Headline string `json:"headline"`
	// Checked says what was checked, and what was skipped and why.
	Checked string `json:"checked"`
	// Partial is true if some of what was opened went unchecked.
	Partial  bool `json:"partial"`
	Errors   int  `json:"errors"`
	Warnings int  `json:"warnings"`
	// Findings are errors, then warnings, then notes. They are never nil.
	Findings []finding.Finding `json:"findings"`
}

// mostOfACode is the most findings of one code that the rules on a definition's lines report.
const mostOfACode = 100

func newReport(result Result) Report {
	count := map[finding.Severity]int{}
	onLines := map[finding.Code]int{}
	isCapped := map[finding.Severity]bool{}
	for _, f := range result.Findings {
		count[f.Severity]++
		if f.Line > 0 && f.Code != finding.PatchAboveLevel {
			onLines[f.Code]++
		}
		isCapped[f.Severity] = isCapped[f.Severity] || onLines[f.Code] == mostOfACode
	}
	var counted []string
	for _, severity := range []finding.Severity{finding.Error, finding.Warning} {
		switch {
		case isCapped[severity]:
			counted = append(counted, words.Number(count[severity])+" or more "+string(severity)+"s")
		case count[severity] > 0:
			counted = append(counted, words.Count(count[severity], string(severity)))
		}
	}
	allClear := "No problems found"
	if result.Partial {
		allClear = "Only partly checked"
	}
	return Report{
		Headline: cmp.Or(words.List(counted), allClear), Checked: result.Checked, Partial: result.Partial,
		Errors: count[finding.Error], Warnings: count[finding.Warning], Findings: result.Findings,
	}
}
