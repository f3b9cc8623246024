package safefile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/packice/packice/core/fault"
)

// move is one rename.
type move struct{ from, to string }

// publish moves what is staged into place. It finds every obstacle before it moves anything,
// and undoes its moves if one fails or ctx ends. A folder that existed never loses its name.
func (f Folders) publish(ctx context.Context, staged string) error {
	replaced := temporaryName(filepath.Join(f.Parent, "replaced"))
	var moves []move
	for _, name := range f.Names {
		folder := move{filepath.Join(staged, name), filepath.Join(f.Parent, name)}
		exists, err := f.exists(name)
		switch {
		case err != nil:
		case exists:
			moves, err = f.planMerge(ctx, moves, folder, replaced)
		default:
			// This fails if another run has made the folder by then.
			moves = append(moves, folder)
		}
		if err != nil {
			return err
		}
	}
	if err := os.Mkdir(replaced, 0o777); err != nil {
		return fault.In(f.Parent, err)
	}
	done, err := moveAll(ctx, moves)
	if err != nil && undo(done) != nil {
		return fault.In(f.Parent, fault.New(fault.ErrDamaged, "Close the program that holds its files, and extract again. The files that were replaced are in "+replaced+".",
			"it is partly written, and could not be put back as it was"))
	}
	_ = os.RemoveAll(replaced) // what is left is plainly unfinished, and in no one's way
	return err
}

// planMerge adds the moves that lay one folder over another. A file in the way is first moved to replaced.
func (f Folders) planMerge(ctx context.Context, moves []move, folder move, replaced string) ([]move, error) {
	err := fs.WalkDir(os.DirFS(folder.from), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		target := filepath.Join(folder.to, name)
		switch old, err := os.Lstat(target); {
		case err != nil:
		case old.IsDir() != entry.IsDir():
			return inTheWay(target)
		case old.IsDir():
			return nil
		default:
			if err := Spare(target, f.Inputs...); err != nil {
				return err
			}
			moves = append(moves, move{target, filepath.Join(replaced, strconv.Itoa(len(moves))+"-"+entry.Name())})
		}
		moves = append(moves, move{filepath.Join(folder.from, name), target})
		if entry.IsDir() {
			return fs.SkipDir
		}
		return ctx.Err()
	})
	return moves, err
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
	if filepath.Ext(filepath.Dir(m.to)) == Unfinished {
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
