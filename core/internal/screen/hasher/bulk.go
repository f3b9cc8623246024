package hasher

import (
	"context"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/hashing"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

// maxPathsFile holds about four million real paths.
const maxPathsFile = 512 << 20

// FileRequest is a file of paths, one a line, and a rule as in [HashRequest].
type FileRequest struct {
	File host.File `json:"file"`
	Rule string    `json:"rule"`
}

// HashFile writes an "ID,path" line for each path to the call's output, and says how many there were.
func (s *Session) HashFile(ctx context.Context, request FileRequest) (string, error) {
	options, err := s.options(request.Rule)
	if err != nil {
		return "", err
	}
	text, err := request.File.Read(s.host, maxPathsFile)
	if err != nil {
		return "", err
	}
	options.Progress = host.Stage(s.host, "Hashing")
	count, err := hashing.Write(ctx, host.Output(s.host), text, options)
	if err != nil {
		return "", fault.In(request.File.Path, err)
	}
	return words.Count(count, "path"), nil
}
