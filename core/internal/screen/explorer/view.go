package explorer

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/contents"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

// Subject is a copy to look inside.
type Subject struct {
	game.Choice
	// In is "project", "other" for the files that are compared with, or empty for the open game. It is "mod" for
	// a mod's own copy, whether or not that loads, and Source is then the mod's ID. It is "undeployed" for the open
	// game without the simulated deploy.
	In string `json:"in,omitempty"`
	// WithProject asks for the project's version of whatever the copy refers to, such as a mesh's textures.
	WithProject bool `json:"withProject,omitempty"`
}

// beside is the copy of another resource that wins where this one is seen from.
func (s Subject) beside(id rrid.ID) *Subject {
	other := &Subject{Choice: game.Choice{Name: id.String(), Partition: s.Partition, From: s.From}}
	if s.In != inMod {
		other.In = s.In
	}
	return other
}

// longestText bounds a text that is shown whole. Longer ones have an outline, unless they are mostly padding.
const longestText = 64 << 10

const inProject, inOther, inMod, inUndeployed = "project", "other", "mod", "undeployed"

type openedSubject struct {
	subject Subject
	opened  *contents.Opened
	// changes are those from the copy that it was last compared with, if there is one.
	comparedWith *Subject
	changes      []codec.Change
	// materials are a model's, once they have been asked for.
	materials *codec.Materials
}

// openSubject opens a copy. The last few are kept, because an outline is read a screenful at a time, and comparing
// needs two at once.
func (s *Session) openSubject(ctx context.Context, subject Subject) (*contents.Opened, error) {
	if l := s.recentlyOpened(subject); l != nil {
		return l.opened, nil
	}
	c, err := s.copyOf(ctx, subject)
	if err != nil {
		return nil, err
	}
	opened, err := c.Open(ctx)
	if err != nil {
		return nil, err
	}
	const kept = 3
	s.recent = append([]openedSubject{{subject: subject, opened: opened}}, s.recent[:min(len(s.recent), kept-1)]...)
	return opened, nil
}

// recentlyOpened is nil for a copy that is not among the last few.
func (s *Session) recentlyOpened(subject Subject) *openedSubject {
	at := slices.IndexFunc(s.recent, func(l openedSubject) bool { return l.subject == subject })
	if at < 0 {
		return nil
	}
	return &s.recent[at]
}

func (s *Session) copyOf(ctx context.Context, subject Subject) (contents.Copy, error) {
	if subject.In == inProject {
		return s.projectCopy(ctx, subject.Choice)
	}
	if subject.In == inMod {
		return s.modsCopy(ctx, subject.Choice)
	}
	if err := s.needOpen(); err != nil {
		return contents.Copy{}, err
	}
	g := s.game
	if subject.In == inOther && s.compared != nil {
		g = s.compared.other
	} else if subject.In == inUndeployed {
		g = g.Undeployed()
	}
	if err := g.NeedUnconcealed(); err != nil {
		return contents.Copy{}, err
	}
	chosen, err := g.Find(subject.Choice)
	switch {
	case err != nil:
		return contents.Copy{}, err
	case !chosen.HasCopy():
		return contents.Copy{},
			fault.New(fault.ErrUsage, "Open a package that does.", "no open package holds a copy of it")
	}
	if subject.WithProject && subject.In == "" {
		staged, err := s.Staged(ctx)
		if err != nil {
			return contents.Copy{}, err
		}
		return contents.BesideStaged(g, chosen.Copy(), chosen.Viewpoint, staged), nil
	}
	return contents.InGame(g, chosen.Copy(), chosen.Viewpoint), nil
}

// Inside is what the page needs to begin drawing a copy.
type Inside struct {
	// Kind is text, bytes, outline, sounds, image or model.
	Kind    string `json:"kind"`
	Source  string `json:"source"`
	Summary string `json:"summary"`
	Note    string `json:"note"`
	Hint    string `json:"hint"`
	Text    string `json:"text"`
	Hex     string `json:"hex"`
	// Links are the IDs in Text.
	Links []IDLink `json:"links,omitempty"`
	// Sizes are those of a picture, largest first, and Levels name a model's levels of detail.
	Sizes  []Size   `json:"sizes"`
	Levels []string `json:"levels"`
	// Channels are those to show of a picture at first.
	Channels string `json:"channels"`
	// Replaceable is the resource's ID, if the user can put another picture or sound in its place.
	Replaceable string `json:"replaceable,omitempty"`
	// Sounds are those that it holds, each with its own files.
	Sounds []Sound `json:"sounds,omitempty"`
	// Files are the forms that it can be saved in.
	Files []Saveable `json:"files"`
}

// Size is in pixels.
type Size struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// Saveable is a file that a copy converts to.
type Saveable struct {
	Name  string `json:"name"`
	Label string `json:"label"`
}

// View says what is inside a copy.
func (s *Session) View(ctx context.Context, subject Subject) (Inside, error) {
	inside := Inside{Kind: string(codec.Bytes), Sizes: []Size{}, Levels: []string{}, Files: []Saveable{}}
	if subject.In == "" && s.game != nil && s.game.NeedUnconcealed() != nil {
		inside.Note = "Packice never shows what is inside C4 resources, because packs are meant to keep that private."
		return inside, nil
	}
	o, err := s.openSubject(ctx, subject)
	if err != nil {
		return Inside{}, err
	}
	inside.Kind = string(o.Kind)
	inside.Source = o.Source
	inside.Summary = o.Summary
	inside.Note = o.FullNote()
	inside.Hint = o.Hint
	inside.Hex = o.Hex
	switch {
	case o.Kind == codec.Sounds:
		inside.Sounds, inside.Replaceable = soundsOf(o), replaceable(subject, o)
		if slices.ContainsFunc(inside.Sounds, func(each Sound) bool { return each.Stored != nil }) {
			return inside, nil
		}
	case o.Outline != nil:
		inside.Kind = "outline"
	case o.Picture != nil:
		inside.Channels, inside.Replaceable = usualChannels(o.Picture), replaceable(subject, o)
		for _, size := range o.Picture.Sizes {
			inside.Sizes = append(inside.Sizes, Size{size.X, size.Y})
		}
	case o.Model != nil:
		for _, triangles := range o.Model.Levels {
			inside.Levels = append(inside.Levels, words.Count(triangles, "triangle"))
		}
	default:
		inside.Text = cut(strings.TrimSpace(o.Text), longestText)
		inside.Links = s.Linker(subject.Choice, nil).Links(inside.Text)
	}
	for _, file := range o.Files {
		inside.Files = append(inside.Files, Saveable{o.ID.String() + file.Suffix, file.Label})
	}
	return inside, nil
}

// Part is one of a copy's files, sizes, levels or nodes.
type Part struct {
	Subject Subject `json:"subject"`
	Index   int     `json:"index"`
}

// SaveAs writes one of [Inside.Files] to the call's output.
func (s *Session) SaveAs(ctx context.Context, part Part) (bool, error) {
	o, err := s.openSubject(ctx, part.Subject)
	if err != nil {
		return false, err
	}
	return host.Stream(s.host, func(out io.Writer) (bool, error) { return true, o.Files[part.Index].Write(ctx, out) })
}
