package revise_test

import (
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/query/contents"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/internal/write/revise"
	"github.com/packice/packice/core/sample"
)

const plainJSON, repository, unlockables, scene rrid.ID = 0xA1, 0xA2, 0x0057C2C3941115CA, 0xA3

const described = `chunk0.rpkg
  adds 00000000000000A1
    type JSON
    text {"z":1.50,"list":[1,{"a/b":2},3],"big":18446744073709551615,"on":true}
  adds 00000000000000A2
    type REPO
    text [{"ID_":"a","Name":"Kettle","Damage":1.0,"Tags":["x"],"In":{"k":1}},{"ID_":"b","Name":"Pan"}]
  adds 0057C2C3941115CA
    type ORES
    text [{"Id":"KIT","Guid":"g","Properties":{"Unlocks":["COIN"]}}]
  adds 00000000000000A3
    type TEMP
    needs 00000000000000A4
    needs [assembly:/door.prim].pc_prim
    entity House/Door m_bLocked = true
    entity House/Door m_rLight = Lantern
    entity House/Door m_pMesh = [assembly:/door.prim].pc_prim
    entity House/Door OnOpened > Lantern.Light
    entity House/Lantern m_fPower = 2.5
    entity Shed/Rake m_sName = Old rake
  adds 00000000000000A4
    type TBLU
  adds 00000000000000A5
    type LOCR
    says PLAY = Play
# A made-up game wraps its unlockables in BIN1 only for a mod that changes them. This one is never applied.
mod Wren.Kit 1.0.0
  appends KIT/Properties/Unlocks = WIRE
`

const typeTable = `{"enums":[{"name":"EMood","size":4,"values":[{"name":"Calm","value":0},{"name":"Cross","value":7}]}],
"structs":[{"name":"SPet","size":4,"alignment":4,"fields":[{"name":"legs","type":"int32","offset":0}]}]}`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type tester interface {
	Helper()
	Fatalf(format string, args ...any)
	Context() context.Context
}

// desk is a project on the described game, with one resource open.
type desk struct {
	tester
	*project.Project
	game      *game.Game
	id        rrid.ID
	partition string
}

func gameOf(listing string) sample.Game {
	definition := "@partition name=super parent=none type=standard patchlevel=310\n"
	return sample.Game{System: sample.Glacier, Definition: definition, Contents: listing}
}

func newDesk(t tester, id rrid.ID) *desk { return deskOf(t, id, gameOf(described)) }

func deskOf(t tester, id rrid.ID, made sample.Game) *desk {
	built := made.Build()
	if len(built.Mistakes) > 0 {
		t.Fatalf("%v", built.Mistakes)
	}
	g, _, err := game.Open(t.Context(), game.Options{},
		intake.Input{Name: "Runtime", Files: filetree.New(built.Files...)})
	g = must(g, err)
	g.Names.Types = must(typetable.Parse("types", []byte(typeTable)))
	g.Names.Labels = map[uint32]string{}
	for name := range strings.FieldsSeq("m_bLocked m_rLight m_pMesh m_fPower m_sName") {
		labels.Labels(g.Names.Labels).Add(name)
	}
	return &desk{t, project.New(project.Facts{}), g, id, g.Glacier.Packages[0].Partition.ID}
}

func (d *desk) open() revise.Editor {
	return must(revise.Open(d.Context(), d.Project, d.game, d.id, d.partition))
}

func (d *desk) key(label string) string {
	d.Helper()
	nodes := d.open().Outline().Nodes
	at := slices.IndexFunc(nodes, func(n codec.Node) bool { return n.Label == label || n.Key == label })
	if at < 0 {
		d.Fatalf("no node is %s: %v", label, nodes)
	}
	return nodes[at].Key
}

func (d *desk) field(node, name string) codec.FormField {
	d.Helper()
	fields := d.open().Form(d.key(node)).Inputs
	at := slices.IndexFunc(fields, func(f codec.FormField) bool { return f.Name == name })
	if at < 0 {
		d.Fatalf("%s has no field %s: %v", node, name, fields)
	}
	return fields[at]
}

// typeInto puts some texts into a control's fields in order. A list gets an item for each.
func typeInto(c codec.Control, texts *[]string) codec.Control {
	if c.Kind == codec.ListControl {
		c.Parts = slices.Repeat([]codec.Control{*c.Item}, len(*texts))
	} else if c.Parts == nil && len(*texts) > 0 {
		c.Text, *texts = (*texts)[0], (*texts)[1:]
	}
	c.Parts = slices.Clone(c.Parts)
	for i := range c.Parts {
		c.Parts[i] = typeInto(c.Parts[i], texts)
	}
	return c
}

// try makes an act that is spelled as kind|node|field|text|text…, with nodes and fields by their names.
func (d *desk) try(spelled string) (codec.Done, error) {
	d.Helper()
	parts := append(strings.Split(spelled, "|"), "")
	act, texts := codec.Act{Kind: parts[0], Node: d.key(parts[1])}, parts[min(3, len(parts)-1):len(parts)-1]
	var controls []codec.Control
	if parts[2] != "" {
		f := d.field(parts[1], parts[2])
		act.Field = f.Key
		if f.Control != nil {
			controls = []codec.Control{*f.Control}
		}
	}
	for _, offer := range d.open().Form(act.Node).Offers {
		if offer.Kind == act.Kind && act.Field == "" {
			controls = offer.Controls
		}
	}
	for _, c := range controls {
		act.Controls = append(act.Controls, typeInto(c, &texts))
	}
	return d.open().Do(d.Context(), act)
}

func (d *desk) do(acts ...string) {
	d.Helper()
	for _, act := range acts {
		if _, err := d.try(act); err != nil {
			d.Fatalf("%s: %v", act, err)
		}
	}
}

// built is a resource as the game would load it with the project's patches.
func (d *desk) built(id rrid.ID) codec.Resource {
	d.Helper()
	g := d.game
	if d.HasEdits() {
		s := stage.New(g, d.Store, d.Layers(), nil)
		g = must(must(s.Patches(d.Context(), stage.Options{})).Mount(d.Context()))
		if failures := s.Failures(); failures != nil {
			d.Fatalf("an edit failed: %v", failures[0].Why)
		}
	}
	c, _ := g.Glacier.Winner(id, nil)
	return contents.InGame(g, c, nil).Resource
}

func (d *desk) expectNoEdits() {
	d.Helper()
	if d.HasEdits() {
		d.Fatalf("edits are left: %v", d.Layers()[0].Edits)
	}
}
