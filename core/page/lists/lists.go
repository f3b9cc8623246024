// Package lists is the table of the module that reads lists of names. It is apart
// from the others, where its decoders would be linked into every module.
package lists

import (
	"context"
	"path"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist/listfile"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/screen/keynames"
	"github.com/packice/packice/core/page"
)

// Table unpacks a hash list to the call's output, and names the CRC-32s of properties and strings.
func Table(h page.Host) page.Table {
	keys := keynames.New(h)
	return page.Table{
		"decodeList": page.NewMethod(func(ctx context.Context, file host.File) (bool, error) {
			r, err := file.At(h, file.Path).Open()
			if err == nil {
				err = listfile.Decode(ctx, host.Output(h), r, file.Size, host.Stage(h, "Unpacking the hash list"))
			}
			if err != nil {
				return false, fault.In(path.Base(file.Path), err)
			}
			return true, nil
		}),
		"loadKeyNames":  page.NewMethod(keys.Load),
		"writeKeyNames": page.NewMethod(keys.Write),
		"describeKey":   page.NewMethod(keys.Describe),
	}
}
