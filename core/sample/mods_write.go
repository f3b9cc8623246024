package sample

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/packice/packice/core/filetree"
)

const runtimeFolder, frameworkFolder = "Runtime/", "Simple Mod Framework/"

// writeMods makes the folder a whole game's, with the packages so far in its Runtime.
func (b *Built) writeMods(contents *generator, imagined []filetree.File) {
	game := contents.game
	if len(game.mods) == 0 {
		return
	}
	for _, m := range game.mods {
		m.writeReplacements(contents)
	}
	if game.deployed > 0 {
		b.writeDeployed(game.mods[:game.deployed], imagined)
	}
	b.Folder, b.Files = "Game", gameFolder(b.Files, game.mods)
}

func gameFolder(runtime []filetree.File, mods []*modSpec) (files []filetree.File) {
	for _, f := range runtime {
		f.Path = runtimeFolder + f.Path
		files = append(files, f)
	}
	order := []string{}
	options := map[string][]string{}
	for _, m := range mods {
		if !m.off && !slices.Contains(order, m.id) {
			order = append(order, m.id)
		}
		options[m.id] = m.options
		folder := frameworkFolder + "Mods/" + m.home + "/"
		files = append(files, filetree.Bytes(folder+"manifest.json", indented(m.manifest)))
		for _, name := range slices.Sorted(maps.Keys(m.files)) {
			files = append(files, filetree.Bytes(folder+name, m.files[name]))
		}
	}
	config := map[string]any{"loadOrder": order, "modOptions": options}
	return append(files, filetree.Bytes(frameworkFolder+"config.json", indented(config)))
}

func indented(value any) []byte {
	data, _ := json.MarshalIndent(value, "", "\t") // It holds only text, lists, maps and JSON that has been parsed.
	return data
}

// writeReplacements gives a resource that has references a side file, unless the text has one for it.
func (m *modSpec) writeReplacements(contents *generator) {
	for _, name := range slices.Sorted(maps.Keys(m.replacements)) {
		r := m.replacements[name]
		m.files[name] = contents.of(r, &packageSpec{file: m.id})
		var references []any
		for _, reference := range r.references {
			flag := fmt.Sprintf("%02X", reference.Flag)
			references = append(references, map[string]any{"hash": reference.ID, "flag": flag})
		}
		if side := name + ".meta.json"; references != nil && m.taken.claim(side, false) == "" {
			m.files[side] = indented(map[string]any{"hash_reference_data": references})
		}
	}
}
