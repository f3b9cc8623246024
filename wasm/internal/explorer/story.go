package explorer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/sample"
	"github.com/packice/packice/wasm/internal/link"
)

// Story retells one resource as a made-up game for the playground. It holds the
// partitions, source names and IDs involved, and nothing from inside any file.
func (s *Session) Story(_ context.Context, request Subject) (link.State, error) {
	if err := s.needOpen(); err != nil {
		return link.State{}, err
	}
	if s.open.C4 != nil {
		return s.c4Story(request.Name), nil
	}
	g := s.open.Glacier
	from, err := s.open.Viewpoint(request.From)
	if err != nil {
		return link.State{}, err
	}
	id := g.ParseID(request.Name)
	story := link.State{System: sample.Glacier, Show: cmp.Or(s.open.Path(id), id.String())}
	if g.ParseID(story.Show) != id {
		story.Show = id.String()
	}
	var text strings.Builder
	if g.Scheme != rrid.Schemes()[0] {
		fmt.Fprintf(&text, "game %s %s\n", g.Scheme.Game, g.Scheme.Platform)
	}
	var partitions []string
	for _, l := range slices.Backward(g.Resolve(id, from)) {
		partitions = append(partitions, l.Package.Name.Partition)
		if text.WriteString(l.Package.File + "\n"); slices.Contains(g.Deleters(id), l.Package) {
			text.WriteString("  deletes " + story.Show + "\n")
		}
		if l.HasCopy {
			text.WriteString("  adds " + story.Show + "\n")
		}
	}
	if from != nil {
		// With no definition, only a file makes a partition exist.
		if g.Definition == nil && !slices.Contains(partitions, from.ID) {
			text.WriteString(from.Packages[0].File + "\n")
		}
		story.From, partitions = from.ID, append(partitions, from.ID)
	}
	if story.Contents = text.String(); g.Definition != nil {
		story.Definition = g.Definition.Excerpt(partitions...)
	}
	return story, nil
}

func (s *Session) c4Story(path string) link.State {
	story := link.State{System: sample.C4, Show: path}
	for _, l := range slices.Backward(s.open.C4.Chain(path)) {
		source := l.Copy.Source.Name
		if !l.Copy.Source.Pack {
			source += "/"
		}
		story.Contents += source + "\n  " + l.Copy.Path() + "\n"
	}
	return story
}
