package main

import (
	"os"
	"testing/fstest"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/format/text"
)

// writeTranslated writes a whole game's text to the folder Old, and the same with every English string changed to
// the folder New, for build/bench/inside.go.
func writeTranslated(folder string) error {
	const english = 1
	resources := textResources()
	original, err := rpkg.Build(rpkg.Header{Version: 2}, resources...)
	if err != nil {
		return err
	}
	for i, r := range resources {
		table, err := text.Read(r.Type.String(), r.Data, false)
		if err != nil {
			return err
		}
		texts := map[uint32]string{}
		for _, line := range table.Lines {
			if line.Slot == english {
				texts[line.Key] = line.Text + "çıkış"
			}
		}
		resources[i].Data = table.With(english, texts)
	}
	translated, err := rpkg.Build(rpkg.Header{Version: 2}, resources...)
	if err != nil {
		return err
	}
	return os.CopyFS(folder, fstest.MapFS{"Old/chunk0.rpkg": {Data: original}, "New/chunk0.rpkg": {Data: translated}})
}
