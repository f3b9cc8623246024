package sound

import (
	"crypto/sha256"
	"fmt"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/words"
)

// placeRules tell two sounds apart by their sizes and digests.
var placeRules = &codec.PlaceRules{Writes: func(e codec.Edit) []codec.Write {
	digest := sha256.Sum256([]byte(e.Value))
	value := jsontree.NewString(fmt.Sprintf("a sound of %s (%x)", words.Count(len(e.Value), "byte"), digest[:6]))
	return []codec.Write{{Place: []string{e.Place}, Value: value, Label: "sound " + e.Place, Key: e.Place}}
}}
