package builder

import (
	"cmp"
	"context"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/query/check"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/words"
)

// Plan is the file that the project would be built as, and what the open game would make of it.
type Plan struct {
	// File is a ZIP or, with no game open, perhaps one package. It is empty if there is nothing to build.
	File string `json:"file"`
	// Summary says what it holds, and Instruction how to install it.
	Summary     string `json:"summary"`
	Instruction string `json:"instruction"`
	Caveat      string `json:"caveat"`
	Bytes       int64  `json:"bytes"`
	// Form has the choices that were made. Its partition and number are empty if there are several patches.
	Form stage.Form `json:"form"`
	// Notes are sentences about what was placed, and what was left out because it changes nothing.
	Notes []string `json:"notes"`
	// Unchanged counts the resources that were left out because they change nothing.
	Unchanged int `json:"unchanged"`

	// Verdict and Findings come from mounting the patches on the open game.
	Verdict   string            `json:"verdict"`
	Findings  []finding.Finding `json:"findings"`
	HasErrors bool              `json:"hasErrors"`
	Warnings  []string          `json:"warnings"`

	// AsMod is the form that the project asked for when this was worked out.
	AsMod bool `json:"asMod"`
	// Mod is nil unless the game is one that the project can be saved as a framework mod for.
	Mod *ModPlan `json:"mod,omitempty"`
}

// ModPlan is what the form of a framework mod comes to.
type ModPlan struct {
	// ID is empty until there is a mod to save.
	ID string `json:"id"`
	// VersionProblem says why the version is refused, or is "".
	VersionProblem string `json:"versionProblem"`
}

// Plan works out the build and checks it.
func (b *Builder) Plan(ctx context.Context, request BuildRequest) (Plan, error) {
	base, err := b.desk.Base(ctx)
	if err != nil {
		return Plan{}, err
	}
	var mod *ModPlan
	if build.SuitsFramework(base) {
		mod = &ModPlan{}
	}
	if err := b.desk.Open.ModOrder().CheckVersion(); err != nil && mod != nil && b.desk.Open.Options.AsMod {
		mod.VersionProblem = fault.In("", err).Fix
		return Plan{
			Verdict: "The framework would refuse this version number.", Mod: mod, AsMod: true,
			Notes: []string{}, Findings: []finding.Finding{}, Warnings: []string{},
		}, nil
	}
	o, err := b.outputFor(ctx, request)
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{
		Mod: mod, AsMod: b.desk.Open.Options.AsMod,
		Verdict: o.Summary, Findings: o.Findings, Notes: b.notes(o), Unchanged: o.Unchanged,
		Warnings: shortened(slices.Concat(o.Overlaps(b.request.Others), o.Warnings)),
	}
	plan.HasErrors = check.HasError(plan.Findings)
	if len(o.Files) == 0 {
		return plan, nil
	}
	plan.File, plan.Bytes, plan.Caveat = b.fileName(o), o.Bytes(), build.Caveat
	plan.Summary, plan.Instruction = o.Count(), o.Instruction()
	if b.lines != nil && b.lines.Translated > 0 {
		plan.Summary += ", with " + words.Count(b.lines.Translated, "translated line") + " in place of " +
			gametext.LanguageName(cmp.Or(b.desk.Open.Options.Replaces, b.fit.Language))
	}
	if b.modName() != "" {
		mod.ID = o.Folder
		return plan, nil
	}
	if plan.File != o.Files[0] {
		plan.Instruction = "From the ZIP's Runtime folder, c" + strings.TrimPrefix(plan.Instruction, "C")
	}
	plan.Form = formOf(o.Packages)
	return plan, nil
}

func (b *Builder) outputFor(ctx context.Context, request BuildRequest) (*build.Output, error) {
	if !reflect.DeepEqual(request, b.request) {
		b.request, b.version = request, outdated
	}
	s, err := b.current(ctx)
	if err != nil || b.output != nil {
		return b.output, err
	}
	order := b.desk.Open.ModOrder()
	order.Options, order.Mod = b.options(), b.modName()
	b.output, err = b.desk.Open.Output(ctx, s, b.lines, order)
	return b.output, err
}

// modName is that of the framework mod to build, or "" for patches.
func (b *Builder) modName() string {
	p := b.desk.Open
	if !p.Options.AsMod || !build.SuitsFramework(b.stage.Base) {
		return ""
	}
	return p.ModOrder().Mod
}

func (b *Builder) fileName(o *build.Output) string {
	if len(o.Files) == 1 {
		return o.Files[0]
	}
	return cmp.Or(b.modName(), b.desk.Open.Name) + ".zip"
}

func (b *Builder) notes(o *build.Output) []string {
	notes := []string{}
	if o.Placement != "" {
		notes = append(notes, o.Placement)
	}
	if opened := b.desk.Open.Opened(); opened.Options() != nil && b.modName() != "" {
		notes = append(notes, "The options of "+opened.Layer.Name+" are carried over: "+words.List(opened.Options())+
			". What they change is not listed here, and cannot be edited. To change one, edit its files and add the "+
			"mod again.")
	}
	if o.Unchanged > 0 && b.desk.Open.HasEdits() {
		notes = append(notes, "Left out because the game has the same: "+words.Count(o.Unchanged, "resource")+".")
	}
	if o.Base == nil && len(b.desk.Open.Work.Languages()) > 0 {
		notes = append(notes, "The translation is left out until its game is open.")
	}
	return notes
}

func shortened(warnings []string) []string {
	listed := append([]string{}, explorer.FirstOf(warnings, explorer.Extent{})...)
	if rest := len(warnings) - len(listed); rest > 0 {
		listed = append(listed, "There are "+words.Number(rest)+" more warnings.")
	}
	return listed
}

func formOf(packages []*stage.Package) (form stage.Form) {
	form.Version, form.Layout = packages[0].Header.Version, string(packages[0].Header.Layout)
	if len(packages) == 1 {
		form.Partition, form.Number = packages[0].Name().Partition, packages[0].Name().Number
	}
	return form
}

// Build writes the plan's file to the call's output, and returns its name. The project remembers the build.
func (b *Builder) Build(ctx context.Context, request BuildRequest) (string, error) {
	o, err := b.outputFor(ctx, request)
	if err != nil {
		return "", err
	}
	if len(o.Files) == 0 {
		return "", fault.New(fault.ErrUsage, "Change something first.", "there is nothing to build")
	}
	name := b.fileName(o)
	progress := host.Stage(b.host, "Building "+name)
	if name == o.Files[0] {
		err = o.Packages[0].Write(ctx, b.host, progress)
	} else {
		_, err = host.Stream(b.host, func(out io.Writer) (bool, error) { return true, o.Zip(ctx, out, progress) })
	}
	if err != nil {
		return "", err
	}
	b.remember(o)
	return name, nil
}

func (b *Builder) remember(o *build.Output) {
	p := b.desk.Open
	if b.fit != nil {
		p.Annotate(b.fit.MarkBuilt)
	}
	if b.modName() != "" {
		p.RecordMod(o.Folder)
		return
	}
	var patches []string
	if o.Base == nil {
		// Only a build for an open game replaces the patches of the earlier ones.
		patches = slices.Clone(p.Built)
	}
	for _, built := range o.Packages {
		if !slices.Contains(patches, built.File) {
			patches = append(patches, built.File)
		}
	}
	p.RecordBuild(patches, o.Written)
}
