package sample

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

const frameworkFolder = "Simple Mod Framework/"

// writeMods makes the folder a whole game's, with the packages so far in its Runtime.
func (b *Built) writeMods(game install) {
	if len(game.mods) == 0 {
		return
	}
	if game.deployed > 0 {
		b.writeDeployed(game.mods[:game.deployed])
	}
	b.Folder = "Game"
	for i := range b.Files {
		b.Files[i].Path = "Runtime/" + b.Files[i].Path
	}
	order := []string{}
	options := map[string][]string{}
	for _, m := range game.mods {
		if !m.off && !slices.Contains(order, m.id) {
			order = append(order, m.id)
		}
		options[m.id] = m.options
		folder := frameworkFolder + "Mods/" + m.home + "/"
		b.addJSON(folder+"manifest.json", m.manifest)
		for _, name := range slices.Sorted(maps.Keys(m.files)) {
			b.add(folder+name, m.files[name])
		}
	}
	b.addJSON(frameworkFolder+"config.json", map[string]any{"loadOrder": order, "modOptions": options})
}

func (b *Built) addJSON(path string, value any) {
	data, _ := json.MarshalIndent(value, "", "\t") // it holds only text, lists and maps
	b.add(path, data)
}

// writeDeployed stands for the framework's output. Its resources are not really merged.
func (b *Built) writeDeployed(mods []*modSpec) {
	const file = "chunk0patch300.rpkg"
	writes := map[rrid.ID]string{}
	for _, m := range mods {
		if !m.off {
			maps.Copy(writes, m.writes)
		}
	}
	var resources []rpkg.Resource
	for _, id := range slices.Sorted(maps.Keys(writes)) {
		spec := resourceSpec{id: id, typeName: writes[id]}
		resources = append(resources, spec.store([]byte(id.String()+" from "+file)))
	}
	// They are few and small.
	data, _ := rpkg.Build(rpkg.Header{Version: 1, Layout: rpkg.Classic, Patch: true}, resources...)
	b.Files = slices.DeleteFunc(b.Files, func(f filetree.File) bool { return strings.EqualFold(f.Path, file) })
	b.add(file, data)
}
