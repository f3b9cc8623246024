package main

import "github.com/packice/packice/build/internal/wasmparts"

// openingAGame is the plan for the explorer's module. Its first part opens a game and its package mods, lists the
// resources and says which copy of one loads. The rest arrives while the user is choosing files.
//
// web/e2e/starting.spec.ts opens games with the rest held back. If that fails, it names a function to add here.
var openingAGame = wasmparts.Plan{
	Later: []string{
		`_format_(quickentity|entity|bin1|binjson|gamejson|text|document|smalltypes|hexdump|sheets|smf)\.`,
		`_format_(texture|picture|mesh|material|sound|vorbis)\.`,
		`_query_(check|mods|compare|retell|contents|gametext|findpaths|inside|similarity|hashing)\.`,
		`_screen_(builder|translator|reviser|editor|finder|playground|projects|hasher)\.`,
		`_internal_write_`, `_game_(stage|deploy)\.`, `_glacier_(pathfind|unpacked)\.`,
		`_explorer\.__Session_\.[A-Z]`,
		`^image`, `_x_image_`, `_go_udiff_`, `^runtime\.initMetrics`, `^time\.(parse|Time\.append)`,
	},
	First: []string{
		`_explorer\.__Session_\.(Open|Prepare|Rows|Groups|Detail|UsedBy|Game)(\.|_fm|$)`,
		// These make the table of methods.
		`_screen_\w+\.New$`, `_playground\.Download$`,
		// Opening any game calls these, which find that they have nothing to do.
		`_deploy\.Apply$`, `_smf\.(KindAlone|Load|FindInstalledCopies|Arrange|inOrder|Reordered)$`,
		`_sheets\.FormatOf$`, `_similarity\.(NewMemory|__Memory_\.Narrow)`, `_gametext\.IsIn`,
		// Regular expressions read their text through an interface, so no call leads to these.
		`^regexp\.__inputString_\.`,
	},
	Whole: []string{
		`_unpacked\.HoldsResources$`,
		// The samples are made up on the spot, with the writers of several formats.
		`_entity\.Write(Template|Blueprint)$`, `_bin1\.__Writer_\.`, `_text\.NewLOCR$`, `_mesh\.Write$`,
		`_material\.Draft\.Write$`, `_texture\.Draft\.Write$`, `^image\.(NewPaletted|Pt|Rect)$`,
		`^image_png\.__Encoder_\.Encode$`,
		`^image_(png\.__encoder_|color\.)`, `^image\.__Paletted_`, `_entity\.AsRead`,
	},
}
