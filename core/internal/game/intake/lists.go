package intake

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/signature"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/internal/game/intake/listkind"
)

// listKind is "" for a file that is no list.
func (f *file) listKind() Kind {
	switch isList, packed := listkind.Of(f.name, f.head()); {
	case packed:
		return PackedList
	case isList:
		return HashList
	}
	return ""
}

func (f *file) isList() bool { return f.listKind() != "" }

func (f *file) asList() Other {
	refusal := fault.New(fault.ErrUsage, "Load it as the list of names, beside a game or a mod.", "it is a hash list")
	switch signature.Of(f.head()) {
	case signature.SevenZip:
		refusal = fault.New(fault.ErrUnsupported, unpackIt, "it is a 7z archive")
	case signature.Gzip:
		refusal = fault.New(fault.ErrFormat,
			"If it is a hash list, load it as the list of names, beside a game or a mod.", "it is a gzip archive")
	}
	return Other{Kind: f.listKind(), Input: f.input, Path: f.name, refusal: fault.In(f.name, refusal)}
}

func (s *sorter) takeList(_ context.Context, f *file) error {
	s.Others = append(s.Others, f.asList())
	return nil
}

// mayBeList goes by the name alone, since a folder holds too many files to read.
func mayBeList(name string) bool {
	name = strings.ToLower(name)
	switch extension(name) {
	case "txt":
		return !isDefinitionName(name)
	case "gz", "7z", "zip":
		return strings.Contains(name, "hash") || strings.HasSuffix(name, ".txt.gz")
	}
	return extension(name) == "sml"
}

// list finds the folder's first hash list, and says where it lies. One in an archive is loaded through the archive.
func (v *survey) list() (list Other, place string) {
	for _, name := range v.listNames {
		f := &file{input: v.input, name: name}
		place = path.Join(v.input.Name, name)
		switch kind := f.listKind(); {
		case v.archive == nil && kind != "":
			return f.asList(), place
		case kind == HashList:
			return v.archive.asList(), place
		}
	}
	return Other{}, ""
}

// isList reports whether a folder is a hash list's download, which may also have a licence or a readme. A folder with
// more files is something else that happens to contain a list.
func (v *survey) isList() bool {
	const mostEntries = 4
	if v.entries > mostEntries {
		return false
	}
	_, place := v.list()
	return place != ""
}

func (s *sorter) mentionList(v *survey) {
	if list, place := v.list(); place != "" {
		list.Beside = place
		s.Others = append(s.Others, list)
	}
}

func (s *sorter) takeListFolder(_ context.Context, v *survey) error {
	list, _ := v.list()
	s.Others = append(s.Others, list)
	return nil
}

// IsLabelList reports whether a file is an .hmla, a list of property names or the type table.
func IsLabelList(fsys fs.FS, name string) bool {
	head := (&file{input: Input{Files: fsys}, name: name}).head()
	return labels.Sniff(head) || typetable.Sniff(head)
}

// ReadLabelList adds what such a file has to some names. A later type table takes the place of an earlier one.
func ReadLabelList(fsys fs.FS, name string, into *idnames.Names) error {
	if !typetable.Sniff((&file{input: Input{Files: fsys}, name: name}).head()) {
		more, err := labels.ReadFile(fsys, name)
		maps.Copy(into.Labels, more)
		return err
	}
	types, err := typetable.ReadFile(fsys, name)
	if err == nil {
		into.Types = types
	}
	return err
}

func (s *sorter) takeTypeTable(_ context.Context, f *file) error {
	return s.takeLabelList(f, "the type table")
}

func (s *sorter) takeLabels(_ context.Context, f *file) error {
	return s.takeLabelList(f, "a list of localisation or property names")
}

func (s *sorter) takeLabelList(f *file, what string) error {
	refusal := fault.New(fault.ErrUnsupported, "Load it as a list of names, beside a game or a mod.", "it is %s", what)
	s.Others = append(s.Others, Other{
		Kind: LabelList, Input: f.input, Path: f.name, refusal: fault.In(f.name, refusal),
	})
	return nil
}
