package intake

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/c4/pak"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/base/signature"
	"github.com/packice/packice/core/internal/base/zipfs"
	"github.com/packice/packice/core/internal/intake/listkind"
	"github.com/packice/packice/core/internal/textfile"
)

// file is one file of an input, of which as little is read as will tell its kind.
type file struct {
	input Input
	name  string

	start []byte
	// err says why it could not be read, or why it is no definition.
	err error
}

func (f *file) head() []byte {
	if f.start == nil && f.err == nil {
		f.start, f.err = filetree.Head(f.input.Files, f.name, listkind.HeadSize)
	}
	return f.start
}

func (s *sorter) addFile(ctx context.Context, f *file) error {
	return takeFirst(ctx, s, fileKinds(), f)
}

func endsIn(wanted string) func(*file) bool {
	return func(f *file) bool { return extension(f.name) == wanted }
}

func begins(sniff func(head []byte) bool) func(*file) bool {
	return func(f *file) bool { return sniff(f.head()) }
}

func signed(format signature.Format) func(*file) bool {
	return func(f *file) bool { return signature.Of(f.head()) == format }
}

func refuse(kind error, cause, fix string) func(*sorter, context.Context, *file) error {
	return func(*sorter, context.Context, *file) error { return fault.New(kind, fix, "%s", cause) }
}

func isDefinitionName(name string) bool { return strings.EqualFold(name, packagedef.FileName) }

func isNamedForAGame(entry fs.DirEntry) bool {
	return isDefinitionName(entry.Name()) || slices.Contains([]string{"rpkg", "pak", "zip"}, extension(entry.Name()))
}

// IsPack tells which of the two a file that is meant to be a package or a pack is, whatever its name.
func IsPack(fsys fs.FS, name string) (bool, error) {
	f := &file{input: Input{Files: fsys}, name: name}
	isPack := pak.Sniff(f.head()) || !rpkg.Sniff(f.head()) && extension(name) == "pak"
	return isPack, f.err
}

func (s *sorter) takePackage(_ context.Context, f *file) error {
	return s.place(Glacier, f.name, f.input, f.name)
}

// takePack reads the index first, so that another engine's .pak does not decide the system.
func (s *sorter) takePack(_ context.Context, f *file) error {
	r, size, err := filetree.OpenAt(f.input.Files, f.name)
	if err != nil {
		return err
	}
	defer r.Close()
	if _, err := pak.NewReader(r, size); err != nil {
		return err
	}
	return s.place(C4, f.name, f.input, f.name)
}

func (s *sorter) takeZip(ctx context.Context, f *file) error {
	info, err := fs.Stat(f.input.Files, f.name)
	if err != nil {
		return err
	}
	members, err := zipfs.Open(f.input.Files, f.name)
	if err != nil {
		return err
	}
	// Members of two archives may well have one name, size and time.
	id := fmt.Sprint(f.input.ID, "/", f.name, "/", info.Size(), "/", info.ModTime().UnixNano())
	return s.addFolder(ctx, Input{Name: f.name, Files: members, ID: id}, f)
}

func (f *file) isDefinition() bool {
	if f.err != nil {
		return false
	}
	if isDefinitionName(f.name) {
		return true
	}
	data, err := filetree.ReadAll(f.input.Files, f.name, textfile.MaxSize)
	if err == nil {
		_, err = packagedef.Parse(data)
	}
	if errors.Is(err, fault.ErrDamaged) || extension(f.name) == "txt" || extension(f.name) == "dat" {
		f.err = err
	}
	return err == nil
}

func (s *sorter) takeDefinition(_ context.Context, f *file) error {
	return s.placeDefinition(f.input, f.name)
}

func (f *file) isGameText() bool {
	if extension(f.name) != "dat" && !strings.HasPrefix(strings.ToLower(path.Base(f.name)), "thumbs") {
		return false
	}
	data, err := filetree.ReadAll(f.input.Files, f.name, textfile.MaxSize)
	if err == nil {
		_, err = textfile.Open(data)
	}
	return err == nil
}

func (s *sorter) takeGameText(ctx context.Context, f *file) error {
	refusal := fault.In(f.name, s.refuseFile(ctx, f))
	s.others = append(s.others, Other{Kind: GameText, Input: f.input, Path: f.name, refusal: refusal})
	return nil
}

func (*sorter) refuseFile(_ context.Context, f *file) error {
	if f.err != nil {
		return f.err
	}
	return fault.New(fault.ErrFormat, whatOpens, "not a kind of file that Packice reads")
}
