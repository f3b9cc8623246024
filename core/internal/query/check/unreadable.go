package check

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/game"
)

// isDamagedSource reports whether a problem is about a file that the game would try to read, and not about some
// unrelated file.
func isDamagedSource(problem *fault.Error, definitionFile string) bool {
	if problem.File == "" || strings.Contains(problem.File, "/") || errors.Is(problem, fault.ErrUsage) {
		return false
	}
	extension := strings.ToLower(path.Ext(problem.File))
	return extension == ".rpkg" || extension == ".pak" || problem.File == definitionFile
}

func unreadable(problems []*fault.Error, definitionFile string) []finding.Finding {
	var findings []finding.Finding
	for _, problem := range problems {
		if !isDamagedSource(problem, definitionFile) {
			continue
		}
		consequence := "nothing in it loads"
		switch {
		case errors.Is(problem, fault.ErrUnsupported):
			// The limit is Packice's, so what the game does is unknown.
			consequence = "it is left out here"
		case problem.File == definitionFile:
			consequence = "the game cannot tell which packages to load"
		}
		findings = append(findings, finding.New(finding.PackageDamaged,
			fmt.Sprintf("%s cannot be read, so %s: %s.", problem.File, consequence, problem.Cause), problem.Fix,
			problem.File))
	}
	return findings
}

// otherProblemsNote returns a sentence about the problems that do not become findings, or nil if there are none.
func otherProblemsNote(problems []*fault.Error, definitionFile string) []string {
	others := slices.DeleteFunc(slices.Clone(problems), func(problem *fault.Error) bool {
		return isDamagedSource(problem, definitionFile)
	})
	if len(others) == 0 {
		return nil
	}
	return []string{game.SkippedNote(others)}
}
