package intake

// This file knows what Packice itself writes: the receipts of builds, and saved projects.

import (
	"context"
	"io/fs"
	"path"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/receipt"
)

// ProjectExtension ends the name of a project that was saved to a file.
const ProjectExtension = "packice"

// Receipt is a build's receipt, with the name of its file.
type Receipt struct {
	receipt.Receipt
	File string
}

// readReceipts reads those in a folder of packages. The game ignores them, so a bad one gets only a note.
func (p *Part) readReceipts(input Input, folder string) {
	listing, _ := fs.ReadDir(input.Files, folder) // It has been listed before.
	for _, entry := range listing {
		if entry.IsDir() || !receipt.IsName(entry.Name()) {
			continue
		}
		read, err := receipt.Read(input.Files, path.Join(folder, entry.Name()))
		if err != nil {
			p.note("%s", fault.In(entry.Name(), err))
			continue
		}
		p.Receipts = append(p.Receipts, Receipt{read, entry.Name()})
	}
}

func (f *file) isReceipt() bool { return receipt.IsName(f.name) }

func (s *sorter) takeReceipt(_ context.Context, f *file) error {
	read, err := receipt.Read(f.input.Files, f.name)
	if err == nil {
		s.addPart(Part{
			Input: f.input.ID, Name: f.name, Shape: LooseFile, System: Glacier, Receipts: []Receipt{{read, f.name}},
		})
	}
	return err
}

func (s *sorter) takeProject(_ context.Context, f *file) error {
	refusal := fault.New(fault.ErrUsage, "Open it in the page.", "it is a saved project")
	s.Others = append(s.Others, Other{Kind: Project, Input: f.input, Path: f.name, refusal: fault.In(f.name, refusal)})
	return nil
}
