package intake

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/packice/packice/core/c4/pak"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/signature"
	"github.com/packice/packice/core/internal/format/textfile"
	"github.com/packice/packice/core/internal/game/intake/listkind"
)

// file is one file of an input. Only as much of it is read as is needed to tell its kind.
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
	return refuseWith(fault.New(kind, fix, "%s", cause))
}

func refuseWith(err error) func(*sorter, context.Context, *file) error {
	return func(*sorter, context.Context, *file) error { return err }
}

func isDefinitionName(name string) bool { return strings.EqualFold(name, packagedef.FileName) }

func isNamedForAGame(entry fs.DirEntry) bool {
	return isDefinitionName(entry.Name()) ||
		slices.Contains([]string{"rpkg", "pak", "zip", "7z", "rar"}, extension(entry.Name()))
}

// IsPack reports whether a file is a C4 pack and not a Glacier package, whatever its name. It returns an error for a
// file that is known to be neither, which would otherwise be reported as damaged.
func IsPack(fsys fs.FS, name string) (bool, error) {
	f := &file{input: Input{Files: fsys}, name: name}
	switch format := signature.Of(f.head()); {
	case f.isPackageMeta():
		return false, errPackageMeta
	case extension(name) == "pak" && !rpkg.Sniff(f.head()):
		return true, f.err
	case format == signature.Zip || format == signature.SevenZip || format == signature.RAR:
		return false, fault.New(fault.ErrUsage, "Unpack it and give the package inside, or open it as a mod.",
			"it is an archive, not a package")
	}
	return pak.Sniff(f.head()), f.err
}

var errPackageMeta = fault.New(fault.ErrUsage, "Build a package from the folder that it lies in.",
	"it is the <package>.meta of an extracted package, and holds no resources")

func (f *file) isPackageMeta() bool { return extension(f.name) == "meta" && rpkg.Sniff(f.head()) }

func (f *file) isAppleDouble() bool { return strings.HasPrefix(f.name, "._") }

var typeAsExtension = regexp.MustCompile(`^(.*)\.[A-Z0-9]{4}$`)

func (f *file) isMisnamedResource() bool {
	parts := typeAsExtension.FindStringSubmatch(f.name)
	if parts == nil {
		return false
	}
	_, named := rrid.Parse(parts[1])
	return !named
}

// asLoosePart is the file by itself.
func (f *file) asLoosePart(system System) Part {
	part := Part{Input: f.input.ID, Name: f.name, Shape: LooseFile, System: system}
	part.place(f.name, f.input, f.name)
	return part
}

func (s *sorter) takePackage(_ context.Context, f *file) error {
	s.addPart(f.asLoosePart(Glacier))
	return nil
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
	s.addPart(f.asLoosePart(C4))
	return nil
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
	part := f.asLoosePart(Glacier)
	part.Definition = f.name
	s.addPart(part)
	return nil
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
	s.Others = append(s.Others, Other{Kind: GameText, Input: f.input, Path: f.name, refusal: refusal})
	return nil
}

func (*sorter) refuseFile(_ context.Context, f *file) error {
	if f.err != nil {
		return f.err
	}
	return fault.New(fault.ErrFormat, whatOpens, "not a kind of file that Packice reads")
}

// Subset returns a file system with only the named files of a folder. It ignores a name that does not exist.
func Subset(folder fs.FS, names ...string) fs.FS {
	var files []filetree.File
	for _, name := range names {
		if file, err := filetree.Link(name, folder, name); err == nil {
			files = append(files, file)
		}
	}
	return filetree.New(files...)
}
