// Package archives is the table of the module that unpacks 7z and RAR archives. It is apart from the
// others because its decoders are large, and so that an archive which exhausts it costs nothing else.
package archives

import (
	"context"
	"io"
	"path"

	"github.com/packice/packice/core/internal/format/unarchive"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/page"
)

// Table has one method, which writes an archive as a ZIP to the call's output.
func Table(h page.Host) page.Table {
	return page.Table{"unpackArchive": page.NewMethod(func(ctx context.Context, file host.File) (bool, error) {
		return host.Stream(h, func(out io.Writer) (bool, error) {
			archive, err := file.At(h, file.Path).Open()
			if err == nil {
				err = unarchive.ToZip(ctx, out, archive, file.Size, host.Stage(h, "Unpacking "+path.Base(file.Path)))
			}
			return true, err
		})
	})}
}
