package project

// This file has the form in which a project is stored. Later releases must still read it.

import (
	"encoding/json"
	"io"
	"slices"

	"github.com/packice/packice/core/fault"
)

const savedVersion = 1

type saved struct {
	Version int `json:"version"`
	Facts
	Steps []*Step `json:"steps"`
	Done  int     `json:"done"`
}

var (
	errLater = fault.New(fault.ErrUnsupported, "Reload the page for its newest version.",
		"the project is from a later Packice")
	errDamaged = fault.New(fault.ErrDamaged, "Open the last copy that you saved to a file.", "the project is damaged")
)

// Save writes the project with its history, for [Load].
func (p *Project) Save(out io.Writer) error {
	p.forgetOldSteps()
	p.changes = nil
	return json.NewEncoder(out).Encode(saved{savedVersion, p.Facts, p.steps, p.done})
}

// largeChange is how many lines and edits make it better to save the whole project than to write down a change.
const largeChange = 200

// HasChanges reports whether [Project.TakeChanges] has any to return.
func (p *Project) HasChanges() bool { return p.changes != nil }

// TakeChanges returns, as JSON, what has happened since the last call or the last [Project.Save]. So keeping a project
// costs as little as the change to it. If whole is true, they are large, and the project should be saved instead.
func (p *Project) TakeChanges() (changes []string, whole bool, err error) {
	taken := p.changes
	p.changes = nil
	changes = []string{}
	for _, c := range taken {
		if c.Step != nil && c.Step.size() > largeChange {
			return []string{}, true, nil
		}
		text, err := json.Marshal(c)
		if err != nil {
			return nil, false, err
		}
		changes = append(changes, string(text))
	}
	return changes, false, nil
}

func (s *Step) size() int {
	size := len(s.Lines)
	if s.Revision != nil {
		size += len(s.Revision.Edits)
	}
	for _, layer := range s.Layers {
		size += len(layer.Edits)
	}
	return size
}

// Load reads what [Project.Save] wrote, and makes the changes since then again.
func Load(data []byte, changes []string) (*Project, error) {
	var s saved
	switch err := json.Unmarshal(data, &s); {
	case s.Version > savedVersion:
		return nil, errLater
	case err != nil || s.Version != savedVersion || s.Done < 0 || s.Done > len(s.Steps) ||
		slices.ContainsFunc(s.Steps, isDamaged):
		return nil, errDamaged
	}
	p := New(s.Facts)
	p.steps, p.done = s.Steps, s.Done
	p.contents = replay(p.steps[:p.done])
	for _, text := range changes {
		var c Change
		if json.Unmarshal([]byte(text), &c) != nil || c.Step != nil && isDamaged(c.Step) {
			return nil, errDamaged
		}
		p.apply(c)
	}
	return p, nil
}

func isDamaged(s *Step) bool {
	return s == nil || slices.Contains(s.Layers, nil) || slices.Contains(s.Lines, nil)
}
