package install

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// A resource is a made-up asset. Its text is what the list says of it: its path, a hint or nothing.
type resource struct {
	id   rrid.ID
	kind rpkg.Type
	text string
}

var (
	areas  = strings.Fields("environment characters vehicles items effects interface gameplay cinematics")
	places = strings.Fields("harbour villa observatory glasshouse foundry monastery racecourse lighthouse " +
		"vineyard terminal reservoir embassy quarry boardwalk archive funicular")
	groups = strings.Fields("furniture architecture lighting vegetation signage machinery kitchenware containers " +
		"textiles electronics decoration plumbing stationery barriers instruments debris")
	looks = strings.Fields("rusty painted wooden broken antique folding narrow polished " +
		"striped frosted woven heavy carved dusty modern hanging")
	things = strings.Fields("crate lantern bench railing doorway barrel awning cabinet ladder fountain " +
		"planter window trolley curtain pillar radiator bookcase kettle parasol staircase mirror bollard canopy " +
		"workbench")
)

// In a pattern, %[1]s is a folder and %[2]s a file's stem.
var forms = []struct{ kind, pattern string }{
	{"TEXT", "[assembly:/%[1]s/textures/%[2]s.texture?/diffuse_a.tex](ascolormap).pc_tex"},
	{"TEXD", "[assembly:/%[1]s/textures/%[2]s.texture?/normal_a.tex](asnormalmap).pc_mipblock1"},
	{"PRIM", "[assembly:/%[1]s/geometry/%[2]s.wl2?/%[2]s.prim].pc_prim"},
	{"MATI", "[assembly:/%[1]s/materials/%[2]s.mi].pc_mi"},
	{"TEMP", "[assembly:/%[1]s/%[2]s.template?/%[2]s.entitytemplate].pc_entitytype"},
	{"TBLU", "[assembly:/%[1]s/%[2]s.template?/%[2]s.entitytemplate].pc_entityblueprint"},
	{"ALOC", "[[assembly:/%[1]s/geometry/%[2]s.wl2?/%[2]s.prim].prim].pc_coll"},
	{"WWEM", "[assembly:/sound/originals/%[1]s/%[2]s_impact.wav].pc_wem"},
	{"DLGE", "[assembly:/localization/%[1]s/%[2]s.sweetdialog].pc_dialogevent"},
	{"JSON", "[assembly:/%[1]s/settings/%[2]s.json].pc_json"},
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// newAsset makes up a resource. The serial number keeps its path apart from every other.
func newAsset(random *rand.Rand, serial int) resource {
	form := pick(random, forms)
	thing := pick(random, things)
	folder := fmt.Sprintf("%s/%s/%s/props/%s_set_%02d",
		pick(random, areas), pick(random, places), pick(random, groups), thing, random.IntN(8))
	stem := fmt.Sprintf("%s_%s_%d", pick(random, looks), thing, serial)
	path := fmt.Sprintf(form.pattern, folder, stem)
	asset := resource{id: rrid.Hash(path, 0), kind: rpkg.TypeOf(form.kind), text: path}
	switch random.IntN(100) {
	case 0:
		asset.text = stem
	case 1, 2:
		asset.text = ""
	}
	return asset
}

// rootPath is a level's Resource ID as the definition lists it, with no platform tag.
func rootPath(chunk, number int) string {
	return fmt.Sprintf("[assembly:/scenes/%s/scene_%d.entity].entitytemplate", partitionName(chunk), number)
}

func newRoot(chunk, number int) resource {
	path := rrid.Scheme{}.Text(rootPath(chunk, number))
	return resource{id: rrid.Hash(path, 0), kind: rpkg.TypeOf("TEMP"), text: path}
}
