package sample

import (
	_ "embed"
	"strings"
)

// Sample is a ready-made game.
type Sample struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	Summary string `json:"summary"`
	Game    Game   `json:"game"`
}

var (
	//go:embed games/definition.txt
	definition string
	//go:embed games/official.txt
	official string
	//go:embed games/working-mods.txt
	workingMods string
	//go:embed games/broken-mods.txt
	brokenMods string
	//go:embed games/framework-mods.txt
	frameworkMods string
	//go:embed games/contents.txt
	contents string
	//go:embed games/first-mod.txt
	firstMod string
	//go:embed games/c4.txt
	dataFolder string
)

// All returns the samples, in the order to offer them.
func All() []Sample {
	const villa = "name=villa parent=base type=standard patchlevel="
	return []Sample{
		{
			ID: "modded", Title: "A modded game",
			Summary: "Six partitions, official patches and three mods, two of which replace the same menu.",
			Game:    Game{Glacier, definition, official + workingMods},
		},
		{
			ID: "broken", Title: "A broken install",
			Summary: "The same game with four mods that do not work, each for a different reason.",
			Game:    Game{Glacier, strings.Replace(definition, villa+"310", villa+"2", 1), official + brokenMods},
		},
		{
			ID: "framework", Title: "Framework mods",
			Summary: "Nine Simple Mod Framework mods, with two conflicts and a patch that would stop the deploy.",
			Game:    Game{Glacier, definition, official + frameworkMods},
		},
		{
			ID: "contents", Title: "Inside resources",
			Summary: "Text, textures, entities, meshes and sounds, and a mod that unlocks a door.",
			Game:    Game{Glacier, definition, official + contents},
		},
		{
			ID: "first-mod", Title: "Your first mod",
			Summary: "A game with no mods, and an item, a door and a texture to change.",
			Game:    Game{Glacier, definition, official + firstMod},
		},
		{
			ID: "c4", Title: "A C4 Data folder",
			Summary: "Three folders and three packs, with four copies of the sky.",
			Game:    Game{System: C4, Contents: dataFolder},
		},
	}
}

// Named returns the sample with this ID.
func Named(id string) (Sample, bool) {
	for _, s := range All() {
		if s.ID == id {
			return s, true
		}
	}
	return Sample{}, false
}
