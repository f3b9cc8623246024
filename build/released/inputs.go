package main

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/sample"
)

// questions bring out every key of every verb, the optional ones included. A new key needs one that prints it.
var questions = []string{
	"hash [[a:/b.c](d).e].pc_f [a:/b",
	"hash 00000000000000E1 " + rrid.Hash("[a:/crate.prim].pc_prim", 0).String() + " --names list.txt",
	"find --names list.txt --id " + rrid.Hash("[a:/crate.prim].pc_prim", 0).String(),
	"ls Old/chunk0.rpkg --sha256 --names list.txt",
	"ls Old/chunk0patch30.rpkg",
	"ls Data/Demo.pak",
	"partitions Old",
	"partitions Old/chunk0.rpkg",
	"locate Old a:/dock.entity",
	"locate Old a:/nowhere.entity",
	"resolve Old [a:/crate.prim].prim --names list.txt",
	"resolve Old 00000000000000E1 --names list.txt",
	"resolve Old 00000000000000FF",
	"search prim --names list.txt",
	"refs Old [a:/crate.prim].prim --recursive --names list.txt",
	"refs Old 00000000000000E1 --names list.txt",
	"find --names list.txt --template [a:/{dock,pier}.entity].pc_entitytemplate",
	"check Old",
	"conflicts Old --names list.txt",
	"diff Old New --names list.txt",
	"diff Old/chunk0patch10.rpkg Old/chunk0patch20.rpkg --names list.txt",
	"extract Old/chunk0.rpkg -o out",
	"extract Old/chunk0.rpkg -o bare --side-files none --id 00000000000000E1 --id 00000000000000FF",
	"pack bare/chunk0 -o chunk0patch40.rpkg",
	"pack bare/chunk0 -o chunk0patch10.rpkg --against Old",
	"conflicts Old --with mod",
	"mods Game --with mod",
	"mods Game --tables",
	"mods Old --names list.txt",
	"resolve Game 0057C2C3941115CA",
	"show Old 00000000000000E1",
	"show mod [a:/title.png].gfx",
	"show mod [a:/theme.json].json",
	"show Inside [assembly:/villa/scenes/garden_party.entity].entitytemplate --source chunk3.rpkg",
	"show Inside [assembly:/villa/text/small_talk.textlist].localized-textlist",
	"show Inside [assembly:/villa/geometry/fountain.prim].prim",
	"show Inside [assembly:/villa/materials/glaze.mi].mi",
	"show Inside [assembly:/villa/sound/doorbell.event].wwiseevent",
	"show Inside [assembly:/villa/sound/quartet.bnk].wwisebank",
	"diff Inside/chunk3.rpkg Inside/chunk3patch150.rpkg --inside",
	"text Inside --search cellar",
	"search cellar Inside --inside",
	"text Inside --merge sheet.csv -o merged.csv",
	"translate Inside sheet.csv -o translated",
	"build Old Old/chunk0patch30.rpkg bare/chunk0 -o built",
	"renumber Old/chunk0patch10.rpkg 11 -o out",
}

const definition = `@partition name=super parent=none type=standard patchlevel=310
@partition name=dock parent=super type=standard patchlevel=310
[a:/dock.entity].entitytemplate
@nonsense
`

const game = `chunk0.rpkg
  adds [a:/crate.prim].prim
    needs [a:/plank.mi].mi
    needs 00000000000000E1
  adds [a:/plank.mi].mi
    needs [a:/crate.prim].prim
  adds 00000000000000E1
    needs [a:/crate.prim].prim
  adds 00000000000000E2
chunk1.rpkg
  adds [a:/dock.entity].entitytemplate
chunk0patch10.rpkg
  adds [a:/crate.prim].prim
  adds [a:/plank.mi].mi
  adds 00000000000000E3
  adds 00000000000000E4
    size 5000
chunk0patch20.rpkg
  adds [a:/plank.mi].mi
    needs [a:/crate.prim].prim
    needs 00000000000000FE
  adds 00000000000000E4
    size 5000
  adds [a:/crate.prim].prim
    needs [a:/plank.mi].mi
    needs 00000000000000E1
chunk0patch30.rpkg
  deletes 00000000000000E3
`

const update = `chunk0patch1.rpkg
  deletes 00000000000000E2
  adds [a:/crate.prim].prim
  adds 00000000000000E1
  adds 00000000000000E5
`

const list = `00F4157844C6A02C.PRIM,[a:/crate.prim].pc_prim
00ABF4F7862C6A30.MATI,[a:/plank.mi].pc_mi
00000000000000E1.WWEM,a hint
0066E7947A60970A.TEMP,
`

const sheet = "key,translation\n001225D18B3BBD32:96CEB664,{0}\n"

func writeInputs(folder string) error {
	c4, _ := sample.Named("c4")
	framework, _ := sample.Named("framework")
	inside, _ := sample.Named("contents")
	games := map[string]sample.Game{
		"Old": {System: sample.Glacier, Definition: definition, Contents: game},
		"New": {System: sample.Glacier, Definition: definition, Contents: game + update},
		"mod": {System: sample.Glacier,
			Contents: "chunk0patch50.rpkg\nadds [a:/title.png].gfx\nadds [a:/theme.json].json"},
		"Data":   c4.Game,
		"Game":   framework.Game,
		"Inside": inside.Game,
	}
	for name, g := range games {
		if err := os.CopyFS(filepath.Join(folder, name), filetree.New(g.Build().Files...)); err != nil {
			return err
		}
	}
	if err := spoil(filepath.Join(folder, "Old", "chunk0patch20.rpkg"), 0xE4); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(folder, "sheet.csv"), []byte(sheet), 0o600); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "list.txt"), []byte(list), 0o600)
}

// spoil makes one compressed resource of a package unreadable.
func spoil(file string, id rrid.ID) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	r, err := rpkg.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	for i := range r.Len() {
		if e := r.Entry(i); e.ID == id {
			clear(data[e.Offset:][:e.StoredSize()])
		}
	}
	return os.WriteFile(file, data, 0o600)
}
