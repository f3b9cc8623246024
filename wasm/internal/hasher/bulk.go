package hasher

import (
	"bufio"
	"context"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/words"
	"github.com/packice/packice/core/workspace"
	"github.com/packice/packice/wasm/internal/host"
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
	scheme, err := parseRule(request.Rule)
	if err != nil {
		return "", err
	}
	text, err := request.File.Read(s.host, maxPathsFile)
	if err != nil {
		return "", err
	}
	out := bufio.NewWriterSize(host.Output(s.host), 4<<20)
	count, err := workspace.HashLines(ctx, out, text, scheme, host.Stage(s.host, "Hashing"))
	if err != nil {
		return "", fault.In(request.File.Path, err)
	}
	return words.Count(count, "path"), out.Flush()
}
