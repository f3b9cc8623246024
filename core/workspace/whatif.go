package workspace

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
)

// Supposition is one step of a what-if.
type Supposition struct {
	// Source is a package, pack or top-level folder, as named on disk.
	Source string `json:"source"`
	Off    bool   `json:"off,omitempty"`
	// To is a patch's new number, or a C4 source's new name. It has no effect while Off.
	To string `json:"to,omitempty"`
}

// WhatIf is a workspace as it would be after some changes to its files.
type WhatIf struct {
	// Workspace shares the real one's open files. It must not be closed.
	*Workspace
	// Steps says each change in a sentence. It is empty if nothing would change.
	Steps []string

	real *Workspace
	// renames maps names on disk to new ones, or to "" for off.
	renames map[string]string
}

// Suppose mounts the same files again as if some were switched off or renamed.
// It reads nothing and writes nothing, and refuses a name that is taken.
func (w *Workspace) Suppose(suppositions []Supposition) (WhatIf, error) {
	changed := *w
	whatIf := WhatIf{Workspace: &changed, real: w, renames: map[string]string{}}
	for _, s := range suppositions {
		name, err := w.supposedName(s)
		switch {
		case err != nil:
			return WhatIf{}, fault.In(s.Source, err)
		case name == "":
			whatIf.Steps = append(whatIf.Steps, s.Source+" is switched off.")
		case name != s.Source:
			whatIf.Steps = append(whatIf.Steps, s.Source+" becomes "+name+".")
		default:
			continue
		}
		whatIf.renames[s.Source] = name
	}
	if err := w.refuseTakenNames(suppositions, whatIf.renames); err != nil {
		return WhatIf{}, err
	}
	switch {
	case len(whatIf.renames) == 0:
	case w.C4 != nil:
		changed.C4 = w.C4.With(whatIf.renames)
	default:
		changed.Glacier = w.Glacier.With(mount.Changes{Rename: whatIf.renames})
	}
	return whatIf, nil
}

// SourceNames lists the packages, or C4's sources, in load order.
func (w *Workspace) SourceNames() (names []string) {
	if w.C4 != nil {
		for _, s := range w.C4.Sources {
			names = append(names, s.Name)
		}
		return names
	}
	for _, p := range w.Glacier.Packages {
		names = append(names, p.File)
	}
	return names
}

func (w *Workspace) supposedName(s Supposition) (string, error) {
	switch to := strings.TrimSpace(s.To); {
	case !slices.Contains(w.SourceNames(), s.Source):
		return "", errNotOpen()
	case s.Off:
		return "", nil
	case to == "":
		return s.Source, nil
	case w.C4 != nil:
		return to, checkC4Name(w.c4Source(s.Source), to)
	default:
		return renumbered(s.Source, to)
	}
}

func errNotOpen() error {
	return fault.New(fault.ErrUsage, "Choose one of those that are open.", "no package, pack or folder has this name")
}

func (w *Workspace) c4Source(name string) *datadir.Source {
	return w.C4.Sources[slices.Index(w.SourceNames(), name)]
}

func renumbered(file, typed string) (string, error) {
	name, _ := mount.ParseName(file)
	if name.Role != mount.Patch {
		return "", fault.New(fault.ErrUsage, "Switch it off instead.", "only a patch has a number to change")
	}
	number, err := strconv.ParseUint(typed, 10, 31)
	if err != nil || number == 0 {
		return "", fault.New(fault.ErrUsage, "Give a whole number from 1 up.", "%q is not a patch number", typed)
	}
	if int(number) == name.Number {
		return file, nil
	}
	name.Number = int(number)
	return name.String(), nil
}

func checkC4Name(source *datadir.Source, name string) error {
	switch {
	case strings.ContainsAny(name, `/\:*?"<>|`) || strings.HasPrefix(name, "."):
		return fault.New(fault.ErrUsage, `Leave out a leading dot and / \ : * ? " < > |.`, "%q cannot be its name", name)
	case source.Pack && extension(name) != "pak":
		return fault.New(fault.ErrUsage, "End the name in .pak.", "the engine would ignore a pack named %q", name)
	}
	return nil
}

// refuseTakenNames ignores case, as Windows does. A source that is off, unreadable or ignored keeps its name.
func (w *Workspace) refuseTakenNames(suppositions []Supposition, renames map[string]string) error {
	files := w.SourceNames()
	for _, problem := range w.Problems {
		files = append(files, problem.File)
	}
	if w.C4 != nil {
		files = append(files, w.C4.Ignored...)
	}
	// The latest step is the one to blame.
	for _, s := range slices.Backward(suppositions) {
		name := cmp.Or(renames[s.Source], s.Source)
		for _, other := range files {
			// Two files on disk may differ only in case, through no fault of the what-if.
			touched := renames[s.Source] != "" || renames[other] != ""
			if other != s.Source && touched && strings.EqualFold(cmp.Or(renames[other], other), name) {
				return fault.In(s.Source, fault.New(fault.ErrUsage, "Choose another, or move that one first.", "the name %s is taken", name))
			}
		}
	}
	return nil
}
