package hasher

import (
	"context"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/query/hashing"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

// maxPathsFile holds about four million real paths.
const maxPathsFile = 512 << 20

// FileRequest is a file of paths, one a line, with a rule and a format as in [HashRequest].
type FileRequest struct {
	File   host.File `json:"file"`
	Rule   string    `json:"rule"`
	Format string    `json:"format,omitempty"`
}

func (s *Session) read(request FileRequest, label string) ([]byte, hashing.Options, error) {
	options, err := s.options(request.Rule)
	if err != nil {
		return nil, options, err
	}
	options.Progress = host.Stage(s.host, label)
	text, err := request.File.Read(s.host, maxPathsFile)
	return text, options, err
}

// HashFile writes a line for each path or RRID to the call's output, and says how many there were.
func (s *Session) HashFile(ctx context.Context, request FileRequest) (string, error) {
	text, options, err := s.read(request, "Hashing")
	if err != nil {
		return "", err
	}
	count, err := hashing.Write(ctx, host.Output(s.host), hashing.Format(request.Format), text, options)
	switch {
	case err != nil:
		return "", fault.In(request.File.Path, err)
	case count == 0:
		return "", fault.In(request.File.Path,
			fault.New(fault.ErrFormat, "Give a text file with one path a line.", "it is empty"))
	}
	return words.Count(count, "line"), nil
}

// FileReview holds the warnings about a file of paths.
type FileReview struct {
	Warnings []string `json:"warnings"`
	// HasIDs is true when a line is an RRID, which needs a hash list to be named.
	HasIDs bool `json:"hasIDs"`
	// HasKeys is as in [HashResult].
	HasKeys bool `json:"hasKeys"`
}

// ReviewFile looks for malformed paths. It is separate from [Session.HashFile] because that takes longer than hashing.
func (s *Session) ReviewFile(ctx context.Context, request FileRequest) (FileReview, error) {
	text, options, err := s.read(request, "Checking the paths")
	if err != nil {
		return FileReview{}, err
	}
	doubts := hashing.Doubts{Options: options, ForList: true}
	err = hashing.Lines(ctx, text, options, doubts.Add)
	return FileReview{Warnings: doubts.Warnings("Line"), HasIDs: doubts.HasIDs(), HasKeys: doubts.HasKeys()}, err
}
