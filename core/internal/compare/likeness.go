package compare

import (
	"context"
	"slices"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/content"
	"github.com/packice/packice/core/internal/game"
)

// likeness is how two copies of a resource compare.
type likeness struct {
	otherContent, otherReferences, otherType bool
	unreadable                               *fault.Error
}

func (l likeness) identical() bool { return l == likeness{} }

// aspects names what is known to differ.
func (l likeness) aspects() (names []string) {
	if l.otherContent {
		names = append(names, "content")
	}
	if l.otherReferences {
		names = append(names, "references")
	}
	if l.otherType {
		names = append(names, "type")
	}
	return names
}

// likenGlacier tells each, in order, how every pair compares.
func likenGlacier(ctx context.Context, pairs []content.Pair, progress game.Progress, each func(i int, l likeness)) error {
	verdicts, err := content.Compare(ctx, pairs, progress)
	if err != nil {
		return err
	}
	for i, pair := range pairs {
		if err := game.StoppedAt(ctx, i); err != nil {
			return err
		}
		a, b := pair.A.Package.Entry(pair.A.Index), pair.B.Package.Entry(pair.B.Index)
		unreadable := verdicts.Unreadable[i]
		each(i, likeness{
			otherContent: !verdicts.Same[i] && unreadable == nil, otherType: a.Type != b.Type,
			otherReferences: !sameReferences(a.References, b.References), unreadable: unreadable,
		})
	}
	return nil
}

// sameReferences minds the order, since a resource's data refers to them by position.
func sameReferences(a, b rpkg.References) bool {
	if a.Form() == b.Form() {
		return a.Equal(b)
	}
	return slices.EqualFunc(slices.Collect(a.All()), slices.Collect(b.All()), func(x, y rpkg.Reference) bool {
		return x.ID == y.ID && a.Form().KindOf(x) == b.Form().KindOf(y)
	})
}

// likenC4 is likenGlacier for C4, whose resources have only content.
func likenC4(ctx context.Context, dir *datadir.Dir, pairs [][2]datadir.Copy, progress game.Progress, each func(i int, l likeness)) error {
	for i, pair := range pairs {
		if err := ctx.Err(); err != nil {
			return err
		}
		if same, err := dir.Same(pair[0], pair[1]); err != nil {
			each(i, likeness{unreadable: fault.In("", err)})
		} else {
			each(i, likeness{otherContent: !same})
		}
		if progress != nil {
			progress(int64(i+1), int64(len(pairs)))
		}
	}
	return nil
}
