// Package editor is the use cases of the page's editor for packagedefinition.txt
// and thumbs.dat. It keeps no state: each call brings the original file and the
// text on the screen, so what is saved is always what is shown.
package editor

import (
	"context"
	"strings"

	"github.com/packice/packice/core/glacier/mount"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/envelope"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/workspace"
	"github.com/packice/packice/wasm/internal/host"
)

// usualLevel is the patch level that the community's tools set.
const usualLevel = 310

// Editor serves one page.
type Editor struct {
	host host.Host
	// game gives the Glacier game that is open, or nil.
	game func() *workspace.Workspace
}

// New returns an editor that checks a definition against whatever game is open.
func New(h host.Host, game func() *workspace.Workspace) *Editor { return &Editor{h, game} }

func (e *Editor) read(f host.File) (*workspace.TextFile, error) {
	data, err := f.Read(e.host, workspace.MaxTextFileSize)
	if err != nil {
		return nil, err
	}
	file, err := workspace.OpenText(data)
	if err != nil {
		return nil, fault.In(f.Path, err)
	}
	return file, nil
}

// Find picks out the dropped files that are for the editor alone: thumbs.dat, under any name that ends in .dat.
func (e *Editor) Find(_ context.Context, files []host.File) ([]host.File, error) {
	found := []host.File{}
	for _, f := range files {
		name := strings.ToLower(f.Path)
		if !strings.HasSuffix(name, ".dat") && !strings.HasPrefix(name, "thumbs") {
			continue
		}
		if file, err := e.read(f); err == nil && parse(file.Text()) == nil {
			found = append(found, f)
		}
	}
	return found, nil
}

// parse gives nil for a text that is no definition.
func parse(text string) *packagedef.Definition {
	definition, _ := packagedef.Parse([]byte(text))
	return definition
}

// Opened is a file as the editor first shows it.
type Opened struct {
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
func (e *Editor) Open(_ context.Context, f host.File) (Opened, error) {
	file, err := e.read(f)
	if err != nil {
		return Opened{}, err
	}
	opened := Opened{Text: file.Text(), Key: string(file.Key), Encoding: file.Encoding(), IsDefinition: parse(file.Text()) != nil, Level: usualLevel}
	if !file.ChecksumOK {
		opened.Warning = "The file's checksum is wrong, so its text may be damaged. Saving writes a correct one."
	}
	if w := e.game(); w != nil {
		opened.Level = max(usualLevel, w.NeededPatchLevel())
	}
	return opened, nil
}

// Draft is a file and what has been made of it.
type Draft struct {
	File host.File `json:"file"`
	Text string    `json:"text"`
	Key  string    `json:"key"`
}

// Review is what saving a draft would do.
type Review struct {
	Changes  []workspace.LineChange `json:"changes"`
	Findings []finding.Finding      `json:"findings"`
	// Partitions are the choices for a new root's owner or a new partition's parent.
	Partitions []PartitionChoice `json:"partitions"`
}

// PartitionChoice is a partition's ID and how it is shown.
type PartitionChoice struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

// Review lists a draft's changed lines and findings.
func (e *Editor) Review(_ context.Context, draft Draft) (Review, error) {
	file, err := e.read(draft.File)
	if err != nil {
		return Review{}, err
	}
	review := Review{Changes: file.Changes(draft.Text), Findings: []finding.Finding{}, Partitions: []PartitionChoice{}}
	definition := parse(draft.Text)
	if definition == nil {
		return review, nil
	}
	if w := e.game(); w != nil {
		review.Findings = append(review.Findings, w.CheckDefinition(definition)...)
	} else {
		review.Findings = append(review.Findings, definition.Findings...)
	}
	for _, p := range definition.Partitions {
		if p.Language == "" {
			review.Partitions = append(review.Partitions, PartitionChoice{p.ID, (&mount.Partition{ID: p.ID, Name: p.Name}).String()})
		}
	}
	return review, nil
}

// Save writes a draft to the call's output.
func (e *Editor) Save(_ context.Context, draft Draft) (bool, error) {
	file, err := e.read(draft.File)
	if err != nil {
		return false, err
	}
	key := envelope.Plain
	if draft.Key != "" {
		if key, err = envelope.ParseKey(draft.Key); err != nil {
			return false, err
		}
	}
	data, err := file.Save(draft.Text, key)
	if err == nil {
		_, err = e.host.WriteAt(data, 0)
	}
	return true, err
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
