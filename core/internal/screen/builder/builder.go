// Package builder is the page's Build tab: what the open project holds, and the files that it comes to.
package builder

import (
	"context"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/screen/projects"
	"github.com/packice/packice/core/internal/screen/translator"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/internal/write/translate"
)

// Builder keeps the project's stage, so that each edit works out only what it changes.
type Builder struct {
	host       host.Host
	explorer   *explorer.Session
	desk       *projects.Desk
	translator *translator.Translator

	// request is the page's latest. It also applies to the calls that bring no request of their own.
	request BuildRequest
	stage   *stage.Stage
	// version is the project's version that the stage was made from. The fields below are made from the stage.
	version int
	// lines is the translation as edits. It is nil if there is none, or no game to make it in.
	lines *translate.Edits
	fit   *translate.Fit
	// output and mounted are nil until they are asked for.
	output  *build.Output
	mounted *game.Game

	// making is nil unless a picture is being made into a texture.
	making *making
}

// outdated is a version that no project has, so it makes the next call rebuild the stage.
const outdated = -1

// New returns a builder of whichever project is on the desk.
func New(h host.Host, s *explorer.Session, desk *projects.Desk, t *translator.Translator) *Builder {
	b := &Builder{host: h, explorer: s, desk: desk, translator: t, version: outdated}
	desk.OnChange = func() {
		b.version = outdated
		s.ForgetProjectCopies()
	}
	return b
}

// DropNames lets go of everything that refers to the hash list, so that its memory can be used again.
func (b *Builder) DropNames() {
	b.stage, b.output, b.mounted, b.fit, b.version = nil, nil, nil, nil, outdated
}

// BuildRequest is what a build depends on beside the project and the game.
type BuildRequest struct {
	// Language is the one that the Text tab translates from, or "".
	Language string `json:"language"`
	// Reserved names the patches that the game's other projects have been built as.
	Reserved []string `json:"reserved"`
	// Others are the last builds of those projects.
	Others []build.OtherBuild `json:"others,omitempty"`
}

// current returns the stage of the project as it now is. That reads no resource, unless the game's text is needed.
func (b *Builder) current(ctx context.Context) (*stage.Stage, error) {
	base, err := b.desk.Base(ctx)
	if err != nil {
		return nil, err
	}
	p := b.desk.Open
	if b.version == p.Version() && b.stage.Base == base {
		return b.stage, nil
	}
	b.lines, b.fit, b.version = nil, nil, outdated
	if base != nil && p.Work.HasBeenBuiltOrTranslated() {
		b.fit, err = b.translator.Fitted(ctx, b.request.Language)
		if err != nil {
			return nil, err
		}
		b.lines, err = b.fit.Edits(p.Options.Replaces)
		if err != nil {
			return nil, err
		}
	}
	b.stage, b.version = p.Stage(base, b.lines, b.stage), p.Version()
	b.output, b.mounted = nil, nil
	return b.stage, nil
}

func (b *Builder) isTranslation(layer *edit.Layer) bool {
	return b.lines != nil && layer == &b.lines.Layer
}

func (b *Builder) options() stage.Options {
	p := b.desk.Open
	return stage.Options{
		Form: p.Options.Form, Earlier: p.Built, Reserved: b.request.Reserved, Header: p.Header(),
		Progress: host.Stage(b.host, "Applying the edits"),
	}
}

// Staged is the game with the project applied. With no game open, it has only the project's patches.
func (b *Builder) Staged(ctx context.Context) (*game.Game, error) {
	s, err := b.current(ctx)
	if err != nil || b.mounted != nil {
		return b.mounted, err
	}
	patches, err := s.Patches(ctx, b.options())
	if err == nil {
		patches.Base, err = s.Base.Uninstalled(ctx)
	}
	if err == nil {
		b.mounted, err = patches.Mount(ctx)
	}
	return b.mounted, err
}

// BuiltResources lists what the last build changed, for the page to keep. It is called straight after [Builder.Build].
func (b *Builder) BuiltResources(context.Context, struct{}) (string, error) {
	if b.output == nil {
		return "", nil
	}
	return b.output.ResourceList(), nil
}
