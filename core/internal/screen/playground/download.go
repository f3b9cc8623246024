package playground

import (
	"archive/zip"
	"bytes"
	"context"
	"time"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/sample"
)

// Download writes a game's real files to the call's output as a ZIP, and returns the name of the folder in it.
func Download(h host.Host) func(context.Context, sample.Game) (string, error) {
	return func(_ context.Context, game sample.Game) (string, error) {
		built := game.Build()
		if len(built.Mistakes) > 0 {
			first := built.Mistakes[0]
			return "", fault.New(fault.ErrUsage, first.Message, "line %d has a mistake, and the files would leave it out", first.Line)
		}
		if len(built.Files) == 0 {
			return "", fault.New(fault.ErrUsage, "Describe a package, or start from an example.", "nothing is described, so there are no files to save")
		}
		for i := range built.Files {
			built.Files[i].Path = built.Folder + "/" + built.Files[i].Path
			built.Files[i].ModTime = time.Now()
		}
		var out bytes.Buffer
		archive := zip.NewWriter(&out)
		if err := archive.AddFS(filetree.New(built.Files...)); err != nil {
			return "", err
		}
		if err := archive.Close(); err != nil {
			return "", err
		}
		_, err := h.WriteAt(out.Bytes(), 0)
		return built.Folder, err
	}
}
