package intake

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"slices"

	"github.com/packice/packice/core/fault"
)

func (s *sorter) addFolder(ctx context.Context, input Input, archive *file) error {
	v := &survey{input: input, archive: archive, open: s.System}
	if err := v.search(ctx); err != nil {
		return err
	}
	s.report(input.Name, takeFirst(ctx, s, folderKinds(), v))
	return ctx.Err()
}

func (v *survey) isGlacier() bool { return v.definition != "" || v.packages != "" }

func (s *sorter) takePackages(_ context.Context, v *survey) error {
	if err := s.admit(Glacier); err != nil {
		return err
	}
	folder := cmp.Or(v.definition, v.packages)
	listing, err := fs.ReadDir(v.input.Files, folder)
	if err != nil {
		return err
	}
	for _, entry := range listing {
		switch name := path.Join(folder, entry.Name()); {
		case entry.IsDir():
		case isDefinitionName(entry.Name()):
			s.report(entry.Name(), s.placeDefinition(v.input, name))
		case extension(name) == "rpkg":
			s.report(entry.Name(), s.place(Glacier, entry.Name(), v.input, name))
		}
	}
	if slices.ContainsFunc(v.packageFolders, func(other string) bool { return other != folder }) {
		s.note("Only the packages in %s are mounted, as the game reads one folder. Open the others by themselves to add them.",
			path.Join(v.input.Name, folder))
	}
	s.mentionList(v)
	return nil
}

func (v *survey) isResources() bool { return v.resources }

func (s *sorter) takeResources(_ context.Context, v *survey) error {
	s.addResources(v.input, v.input.Name)
	return nil
}

// isC4 is true of any folder that is laid over a Data folder, since a resource may have any extension.
func (v *survey) isC4() bool {
	return v.data != "" || v.packs != "" || v.c4Files != "" || v.open == C4
}

func (s *sorter) takeData(ctx context.Context, v *survey) error {
	if err := s.admit(C4); err != nil {
		return err
	}
	switch {
	case v.data != "":
		return s.placeData(ctx, v.input, v.data, "")
	case v.packs != "" && (v.packs == "." || v.c4Files == ""):
		return s.placeData(ctx, v.input, v.packs, "")
	case v.open == C4 || v.c4Files == ".":
		return s.placeData(ctx, v.input, ".", v.input.Name)
	}
	return s.placeData(ctx, v.input, ".", "")
}

// placeData places every file below folder at the same path below under.
func (s *sorter) placeData(ctx context.Context, input Input, folder, under string) error {
	listing, err := fs.ReadDir(input.Files, folder)
	if err != nil {
		return err
	}
	for _, entry := range listing {
		if err := ctx.Err(); err != nil {
			return err
		}
		name := path.Join(folder, entry.Name())
		at := path.Join(under, entry.Name())
		switch {
		case !isFolder(input.Files, name, entry):
			s.report(at, s.place(C4, at, input, name))
		case entry.IsDir() || under == "":
			s.report(at, s.placeData(ctx, input, name, at))
		}
	}
	return nil
}

func (s *sorter) refuseFolder(_ context.Context, v *survey) error {
	s.mentionList(v)
	const cause = "it holds no .rpkg, .pak or packagedefinition.txt, and no Data folder"
	if v.innerArchive == "" {
		return fault.New(fault.ErrFormat, whatOpens, cause)
	}
	fix := "Unpack that with 7-Zip or the like and open the folder."
	if extension(v.innerArchive) == "zip" {
		fix = "Open that by itself."
	}
	return fault.New(fault.ErrFormat, fix, cause+", but it has the archive %s", v.innerArchive)
}
