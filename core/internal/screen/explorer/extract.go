package explorer

import (
	"context"
	"io"

	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/write/extract"
	"github.com/packice/packice/core/internal/write/pack"
)

// Choose finds the copies that a selection stands for.
func (s *Session) Choose(ctx context.Context, selection extract.Selection) (extract.Chosen, error) {
	if err := s.needOpen(); err != nil {
		return extract.Chosen{}, err
	}
	return extract.Choose(ctx, s.table, selection)
}

// Amount is how much a selection holds.
type Amount struct {
	Count int   `json:"count"`
	Bytes int64 `json:"bytes"`
	// Empty is true when there would be nothing to extract.
	Empty bool `json:"empty"`
}

// Measure adds up a selection.
func (s *Session) Measure(ctx context.Context, selection extract.Selection) (Amount, error) {
	chosen, err := s.Choose(ctx, selection)
	if err != nil {
		return Amount{}, err
	}
	amount := Amount{Empty: len(chosen.Copies)+len(chosen.Packages) == 0}
	for _, c := range extract.All(chosen) {
		p, i := s.game.Glacier.Locate(c)
		amount.Count++
		amount.Bytes += int64(p.Size(i))
	}
	return amount, nil
}

// ExtractRequest asks for a selection as a ZIP. SideFiles is meta, json or none.
type ExtractRequest struct {
	Selection extract.Selection `json:"selection"`
	SideFiles string            `json:"sideFiles"`
	ByPath    bool              `json:"byPath"`
	Convert   bool              `json:"convert"`
}

// Extract writes the ZIP to the call's output, and returns any warnings.
func (s *Session) Extract(ctx context.Context, request ExtractRequest) ([]string, error) {
	chosen, err := s.Choose(ctx, request.Selection)
	if err != nil {
		return nil, err
	}
	options := extract.Options{
		SideFiles: request.SideFiles, ByPath: request.ByPath, Convert: request.Convert,
		From: request.Selection.Query.From, Packages: chosen.Packages, Progress: host.Stage(s.host, "Extracting"),
	}
	return host.Stream(s.host, func(out io.Writer) ([]string, error) {
		warnings, err := extract.Zip(ctx, s.game, out, chosen.Copies, options)
		return append(append([]string{}, chosen.Warnings...), warnings...), err
	})
}

// PackFolder writes the .pak of a top-level C4 folder to the call's output, and returns any warnings.
func (s *Session) PackFolder(ctx context.Context, source string) ([]string, error) {
	if err := s.needOpen(); err != nil {
		return nil, err
	}
	return host.Stream(s.host, func(out io.Writer) ([]string, error) {
		warnings, err := pack.DataFolder(ctx, s.game, out, source, host.Stage(s.host, "Packing"))
		return append([]string{}, warnings...), err
	})
}
