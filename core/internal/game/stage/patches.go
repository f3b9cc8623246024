package stage

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/words"
)

// Form has the choices that a user may make about a build's packages, and never has to. Projects store it.
type Form struct {
	// Partition puts everything into one package.
	Partition string `json:"partition"`
	Number    int    `json:"number"`
	Base      bool   `json:"base"`
	Version   int    `json:"version"`
	Layout    string `json:"layout"`
}

// IsOnePackage is true if the user has named a partition or a base. They then want one particular package, with all
// that they gave in it, whether or not it differs from the game.
func (f Form) IsOnePackage() bool { return strings.TrimSpace(f.Partition) != "" || f.Base }

// Options say how a stage's patches are named and laid out. The zero value leaves every choice to Packice.
type Options struct {
	Form Form
	// Earlier names the patches of earlier builds that this one replaces, beyond those that the game has.
	// They may have been installed since the game was opened.
	Earlier []string
	// Reserved names the patches of other builds, which may yet be installed.
	Reserved []string
	// Header gives the version and layout where neither the form nor a game does.
	Header   rpkg.Header
	Progress game.Progress
}

// Package is one file of a build.
type Package struct {
	unpacked.Package
	File string
	// Staged has the resources that it holds or deletes. It is nil for a package that no stage made.
	Staged []*Resource
}

// Empty reports whether the package would neither add nor delete anything.
func (p *Package) Empty() bool { return len(p.Resources)+len(p.Header.Deletions) == 0 }

// Patches is all that the game needs to load a stage's edits.
type Patches struct {
	// Base is nil if no game is open.
	Base *game.Game
	// Packages are in load order. One that is empty takes the place of a patch that is no longer needed.
	Packages []*Package
	// Definition is nil if the game's own will do.
	Definition *Definition
	// Unchanged counts the resources that are left out because the game has them as they are.
	Unchanged int
	// Warnings are sentences. Placement is one that says where new resources went, or "".
	Warnings  []string
	Placement string
}

// Patches finishes the stage, and makes the choices that the options leave open. It writes nothing.
func (s *Stage) Patches(ctx context.Context, options Options) (*Patches, error) {
	if err := s.Finish(ctx, options.Progress); err != nil {
		return nil, err
	}
	form := &options.Form
	form.Partition = strings.ToLower(strings.TrimSpace(form.Partition))
	if s.Base != nil && s.Base.Glacier.Partition(form.Partition) != nil {
		form.Partition = s.Base.Glacier.Partition(form.Partition).ID
	}
	patches := &Patches{Base: s.Base}
	shared := s.shareFor(*form, patches)
	namer := newNamer(s.Base, options)
	for _, partition := range shared.inOrder() {
		name, err := namer.name(partition, shared[partition])
		if err != nil {
			return nil, err
		}
		patches.Packages = append(patches.Packages, newPackage(name, shared[partition].resources))
	}
	for _, name := range namer.unused() {
		patches.Packages = append(patches.Packages, newPackage(name, nil))
	}
	for _, p := range patches.Packages {
		p.Header.Version, p.Header.Layout = options.Header.Version, options.Header.Layout
		if err := p.ChooseFormat(s.Base, *form); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(patches.Packages, func(a, b *Package) int {
		return comparePartitions(a.Name().Partition, b.Name().Partition)
	})
	return patches, patches.chooseDefinition(form.Number == 0)
}

// shareFor decides which resources are built, and in which partitions.
func (s *Stage) shareFor(form Form, patches *Patches) parts {
	onePackage := form.IsOnePackage()
	var resources []*Resource
	for _, r := range s.Resources {
		switch {
		case r.unchanged && !onePackage:
			// The user has not given a TBLU that only came along with its TEMP.
			if slices.ContainsFunc(r.Edits, func(made Made) bool { return made.ID == r.ID }) {
				patches.Unchanged++
			}
		case r.Deleted && form.Base:
			patches.warn("A base cannot delete resources, so the deletions are left out.")
		case r.Held || r.Deleted:
			resources = append(resources, r)
			patches.warn(r.Warning)
		}
	}
	main, why := s.mainPartition(resources)
	if !onePackage {
		patches.Placement = why
		return s.share(resources, main)
	}
	all := parts{}
	var clashes []string
	for _, r := range resources {
		if all.of(cmp.Or(form.Partition, main)).put(r) && len(r.Edits) > 0 && r.Edits[len(r.Edits)-1].Partition != "" {
			clashes = append(clashes, r.ID.String())
		}
	}
	if clashes != nil {
		patches.warn("One package can hold only one copy of " + words.List(clashes) + ", so it has the latest.")
	}
	return all
}

func (p *Patches) warn(sentence string) {
	if last := len(p.Warnings) - 1; sentence != "" && (last < 0 || p.Warnings[last] != sentence) {
		p.Warnings = append(p.Warnings, sentence)
	}
}

func newPackage(name mount.Name, resources []*Resource) *Package {
	p := &Package{File: name.String(), Staged: slices.SortedFunc(slices.Values(resources), bySequence)}
	for _, r := range p.Staged {
		if r.Deleted {
			p.Header.Deletions = append(p.Header.Deletions, r.ID)
		} else {
			p.Resources = append(p.Resources, r.Contents)
		}
	}
	return p
}

// Name is its file's name, taken apart.
func (p *Package) Name() mount.Name {
	name, _ := mount.ParseName(p.File)
	return name
}

// ChooseFormat completes the header from the form, the game, the file's name and the IDs, in that order of trust.
// g may be nil.
func (p *Package) ChooseFormat(g *game.Game, form Form) error {
	h := &p.Header
	if g != nil && len(g.Glacier.Packages) > 0 {
		first := g.Glacier.Packages[0]
		h.Version = first.Version
		if p.Empty() {
			h.Layout = first.Layout
		}
	}
	switch layout := rpkg.Layout(form.Layout); layout {
	case "":
	case rpkg.Alpha:
		h.Layout = layout
		h.Version = 1
	case rpkg.Classic, rpkg.FirstLight:
		h.Layout = layout
	default:
		return fault.New(fault.ErrUsage, "Choose classic, first-light or alpha.",
			"there is no layout called %q", layout)
	}
	h.Version = cmp.Or(form.Version, h.Version)
	p.NameAs(p.File)
	if g != nil {
		if partition := g.Glacier.Partition(p.Name().Partition); partition != nil {
			h.Addon = partition.Addon
		}
	}
	return nil
}
