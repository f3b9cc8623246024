package safefile

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/packice/packice/core/fault"
)

// move is one rename.
type move struct{ from, to string }

// plan is the renames that put the staged files in place.
type plan struct {
	guard guard
	// replaced is the folder that holds the old files until all the new ones are in place.
	replaced string
	moves    []move
	// temporaries are the files that were put beside the targets of links, to be removed at the end.
	temporaries []string
}

// publish moves what is staged into place. It finds every obstacle before it moves anything,
// and undoes its moves if one fails or ctx ends. A folder that existed never loses its name.
func publish(ctx context.Context, parent string, policy Policy, addMoves func(*plan) error) error {
	p := plan{guard: newGuard(policy.Inputs), replaced: temporaryName(filepath.Join(parent, "replaced"))}
	err := addMoves(&p)
	if err == nil {
		if err = os.Mkdir(p.replaced, 0o777); err != nil {
			err = fault.In(parent, err)
		}
	}
	var done []move
	if err == nil {
		done, err = moveAll(ctx, p.moves)
	}
	if err != nil && undo(done) != nil {
		fix := "Close any program that is using its files, and try again. The files that were replaced are in " +
			p.replaced + "."
		return fault.In(parent,
			fault.New(fault.ErrDamaged, fix, "it is partly written, and could not be put back as it was"))
	}
	for _, path := range append(p.temporaries, p.replaced) {
		_ = os.RemoveAll(path) // Whatever is left is plainly unfinished, and in no one's way.
	}
	return err
}

func (p *plan) addFolders(ctx context.Context, f Folders, staged string) error {
	for _, name := range f.Names {
		folder := move{filepath.Join(staged, name), filepath.Join(f.Parent, name)}
		exists, err := f.exists(name)
		switch {
		case err != nil:
		case exists:
			err = p.merge(ctx, folder)
		default:
			// This fails if another run has made the folder by then.
			p.moves = append(p.moves, folder)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// merge adds the moves that lay one folder over another.
func (p *plan) merge(ctx context.Context, folder move) error {
	return fs.WalkDir(os.DirFS(folder.from), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		next := move{filepath.Join(folder.from, name), filepath.Join(folder.to, name)}
		switch old, err := os.Lstat(next.to); {
		case err != nil:
			p.moves = append(p.moves, next)
			if entry.IsDir() {
				return fs.SkipDir
			}
		case old.IsDir() != entry.IsDir():
			return inTheWay(next.to)
		case !old.IsDir():
			if err := p.replace(next, old); err != nil {
				return err
			}
		}
		return ctx.Err()
	})
}

// replace adds the moves that set an old file aside and put the new one in its place.
func (p *plan) replace(next move, old fs.FileInfo) error {
	if old.Mode()&fs.ModeSymlink != 0 {
		return p.replaceTarget(next)
	}
	if err := p.guard.check(next.to, old); err != nil {
		return err
	}
	aside := filepath.Join(p.replaced, strconv.Itoa(len(p.moves))+"-"+old.Name())
	p.moves = append(p.moves, move{next.to, aside}, next)
	return nil
}

// replaceTarget keeps a link, and replaces the file that it leads to. That file may be on another drive, which
// a rename cannot reach, so the new file is first copied beside it.
func (p *plan) replaceTarget(next move) error {
	old, err := os.Stat(next.to)
	if err != nil || old.IsDir() {
		return inTheWay(next.to)
	}
	if err := p.guard.check(next.to, old); err != nil {
		return err
	}
	target := followLinks(next.to)
	beside, aside := temporaryName(target), temporaryName(target)
	p.temporaries = append(p.temporaries, beside, aside)
	p.moves = append(p.moves, move{target, aside}, move{beside, target})
	staged, err := os.Open(next.from)
	if err == nil {
		defer staged.Close()
		err = create(beside, target, func(file *os.File) error {
			_, err := io.Copy(file, staged)
			return err
		})
	}
	if err != nil {
		return fault.In(next.to, err)
	}
	return nil
}

func moveAll(ctx context.Context, moves []move) (done []move, err error) {
	for i, m := range moves {
		if err := ctx.Err(); err != nil {
			return moves[:i], err
		}
		if err := rename(m.from, m.to); err != nil {
			return moves[:i], fault.In(m.userPath(), errors.Unwrap(err))
		}
	}
	return moves, nil
}

// userPath is the end of the move that is in the user's folder.
func (m move) userPath() string {
	if filepath.Ext(filepath.Dir(m.to)) == Unfinished || filepath.Ext(m.to) == Unfinished {
		return m.from
	}
	return m.to
}

func undo(done []move) error {
	for _, m := range slices.Backward(done) {
		if err := rename(m.to, m.from); err != nil {
			return err
		}
	}
	return nil
}
