package playground

import (
	"context"
	"io"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/zipout"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/sample"
)

// Download writes a game's real files to the call's output as a ZIP, and returns the name of the folder in it.
func Download(h host.Host) func(context.Context, sample.Game) (string, error) {
	return func(_ context.Context, game sample.Game) (string, error) {
		built := game.Build()
		if len(built.Mistakes) > 0 {
			first := built.Mistakes[0]
			return "", fault.New(fault.ErrUsage, first.Message,
				"line %d has a mistake, and the files would leave it out", first.Line)
		}
		if len(built.Files) == 0 {
			return "", fault.New(fault.ErrUsage, "Describe a package, or start from an example.",
				"nothing is described, so there are no files to save")
		}
		return host.Stream(h, func(out io.Writer) (string, error) {
			archive := zipout.New(out)
			for _, file := range built.Files {
				data, err := file.Open()
				if err == nil {
					err = archive.Add(built.Folder+"/"+file.Path, io.NewSectionReader(data, 0, file.Size))
				}
				if err != nil {
					return "", err
				}
			}
			return built.Folder, archive.Close()
		})
	}
}
