package games

import "github.com/packice/packice/core/internal/format/vorbis"

// FetchAssetsWith says how to get the site's files that are too seldom needed to be part of the module.
func FetchAssetsWith(fetch func(name string) ([]byte, error)) {
	vorbis.ReadTable = func() ([]byte, error) { return fetch(vorbis.TableFile) }
}
