package game

import (
	"path"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/words"
)

// SkippedNote names the files and folders that some problems are about, or is "" if there are none.
// A verdict on the rest must carry it.
func SkippedNote(problems []*fault.Error) string {
	if len(problems) == 0 {
		return ""
	}
	names := make([]string, len(problems))
	for i, problem := range problems {
		names[i] = path.Base(problem.File)
	}
	return "Skipped " + words.List(names) + ", which could not be opened."
}
