// Package editor is the page's editor for packagedefinition.txt
// and thumbs.dat. It keeps no state: each call brings the original file and the
// text on the screen, so what is saved is always what is shown.
package editor

import (
	"context"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/envelope"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/internal/format/textfile"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/check"
	"github.com/packice/packice/core/internal/screen/host"
)

// usualLevel is the patch level that the community's tools set.
const usualLevel = 310

// Editor serves one page.
type Editor struct {
	host host.Host
	// game gives the Glacier game that is open, or nil.
	game func() *game.Game
}

// New returns an editor that checks a definition against whatever game is open.
func New(h host.Host, open func() *game.Game) *Editor { return &Editor{h, open} }

func (e *Editor) read(f host.File) (*textfile.File, error) {
	data, err := f.Read(e.host, textfile.MaxSize)
	if err != nil {
		return nil, err
	}
	file, err := textfile.Open(data)
	if err != nil {
		return nil, fault.In(f.Path, err)
	}
	return file, nil
}

// parse returns nil if the text is not a definition.
func parse(text string) *packagedef.Definition {
	definition, _ := packagedef.Parse([]byte(text))
	return definition
}

// Shown is a file as the editor first shows it.
type Shown struct {
	Text string `json:"text"`
	// Key is a key's name, or "" for plain text.
	Key      string `json:"key"`
	Encoding string `json:"encoding"`
	// Warning is set when the checksum is wrong.
	Warning      string `json:"warning"`
	IsDefinition bool   `json:"isDefinition"`
	// Level is a patch level at which every open package loads.
	Level int `json:"level"`
}

// Open decrypts a file.
func (e *Editor) Open(_ context.Context, f host.File) (Shown, error) {
	file, err := e.read(f)
	if err != nil {
		return Shown{}, err
	}
	opened := Shown{
		Text: file.Text(), Key: string(file.Key), Encoding: file.Encoding(), IsDefinition: parse(file.Text()) != nil,
		Level: usualLevel,
	}
	if !file.ChecksumOK {
		opened.Warning = "The file's checksum is wrong, so its text may be damaged. Saving writes a correct one."
	}
	if g := e.game(); g != nil {
		opened.Level = max(usualLevel, g.NeededPatchLevel())
	}
	return opened, nil
}

// Edit is a file and what has been made of it.
type Edit struct {
	File host.File `json:"file"`
	Text string    `json:"text"`
	Key  string    `json:"key"`
}

// Review is what saving an edit would do.
type Review struct {
	Changes  []textfile.LineChange `json:"changes"`
	Findings []finding.Finding     `json:"findings"`
	// Partitions are the choices for a new root's owner or a new partition's parent.
	Partitions []PartitionChoice `json:"partitions"`
}

// PartitionChoice is a partition's ID and how it is shown.
type PartitionChoice struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

// Review lists an edit's changed lines and findings.
func (e *Editor) Review(_ context.Context, edit Edit) (Review, error) {
	file, err := e.read(edit.File)
	if err != nil {
		return Review{}, err
	}
	review := Review{Changes: file.Changes(edit.Text), Findings: []finding.Finding{}, Partitions: []PartitionChoice{}}
	definition := parse(edit.Text)
	if definition == nil {
		return review, nil
	}
	review.Findings = check.Definition(e.game(), definition)
	for _, p := range definition.Partitions {
		if p.Language == "" {
			review.Partitions = append(review.Partitions, PartitionChoice{p.ID, game.PartitionLabel(p.ID, p.Name)})
		}
	}
	return review, nil
}

// Saved says what to do with a file that has been saved.
type Saved struct {
	Advice string `json:"advice"`
	// Risky is true if the advice is a warning against using it.
	Risky bool `json:"risky"`
}

// Save writes an edit to the call's output. It refuses a text that the game could not use in the file's place.
func (e *Editor) Save(_ context.Context, edit Edit) (Saved, error) {
	file, err := e.read(edit.File)
	if err != nil {
		return Saved{}, err
	}
	key := envelope.Plain
	if edit.Key != "" {
		key, err = envelope.ParseKey(edit.Key)
		if err != nil {
			return Saved{}, err
		}
	}
	cautions, err := file.Vet(edit.Text, key)
	if err != nil {
		return Saved{}, fault.In(edit.File.Path, err)
	}
	data, err := file.Save(edit.Text, key)
	if err == nil {
		_, err = e.host.WriteAt(data, 0)
	}
	return advise(parse(edit.Text) != nil, cautions), err
}

func advise(isDefinition bool, cautions []string) Saved {
	name := "thumbs.dat"
	if isDefinition {
		name = packagedef.FileName
	}
	if len(cautions) > 0 {
		return Saved{Risky: true, Advice: "Saved to your downloads, but check it before you use it. " +
			strings.Join(cautions, " ") + " It would replace the game's " + name + ", so keep a copy of that."}
	}
	return Saved{Advice: "Saved to your downloads. It replaces the game's " + name +
		": keep a copy of that first, then put this file in its place under the same name."}
}

// Action is one of the editor's buttons. Kind is raise, root or partition.
type Action struct {
	Text string `json:"text"`
	Kind string `json:"kind"`
	// Partition owns the root, or is the new partition's parent. Value is the root or the name.
	Partition string `json:"partition"`
	Value     string `json:"value"`
	Level     int    `json:"level"`
}

// Apply returns the text after an action.
func Apply(_ context.Context, a Action) (string, error) {
	switch a.Kind {
	case "root":
		return packagedef.AddRoot(a.Text, a.Partition, a.Value)
	case "partition":
		return packagedef.AddPartition(a.Text, a.Value, a.Partition, a.Level)
	}
	return packagedef.RaisePatchLevels(a.Text, a.Level), nil
}
