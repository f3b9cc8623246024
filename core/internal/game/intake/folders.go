package intake

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/words"
)

func (s *sorter) addFolder(ctx context.Context, input Input, archive *file) error {
	v := &survey{input: input, archive: archive, open: s.open, depth: s.depth}
	if err := v.search(ctx); err != nil {
		return err
	}
	s.refuse(input.Name, takeFirst(ctx, s, folderKinds(), v))
	return ctx.Err()
}

func (v *survey) newPart(system System) Part {
	part := Part{Input: v.input.ID, Name: v.input.Name, Shape: Directory, System: system, Stamp: v.input.stamp}
	if v.archive != nil {
		part.Shape = Archive
	}
	return part
}

func (v *survey) isGlacier() bool { return len(v.packageFolders) > 0 }

func (v *survey) isInstall() bool {
	return slices.ContainsFunc(v.packageFolders, packageFolder.isInstall)
}

func (s *sorter) takePackages(_ context.Context, v *survey) error {
	part := v.newPart(Glacier)
	if v.isInstall() {
		chosen := v.chosenFolder(v.packageFolders)
		part.placePackages(v.input, chosen)
		part.Whole = true
		part.Unmounted = append(v.unmounted(chosen), v.unreadBeside(chosen)...)
		v.addGameMods(&part)
	} else {
		v.addDownload(&part, v.input, v.packageFolders)
		v.reportArchives(&part, nil)
	}
	if slices.ContainsFunc(part.Unmounted, func(u Unmounted) bool { return u.Why == PassedOver }) {
		part.noteOneFolder(part.Unmounted[0].Mounted)
	}
	s.addPart(part)
	s.mentionList(v)
	return nil
}

func (p *Part) noteOneFolder(mounted string) {
	p.note("Only the packages in %s are used, because the game reads only one folder. "+
		"Open the others by themselves to add them.", mounted)
}

func (p *Part) placePackages(input Input, folder packageFolder) {
	for _, name := range folder.files {
		p.place(path.Base(name), input, path.Join(folder.path, name))
		if isDefinitionName(path.Base(name)) {
			p.Definition = path.Base(name)
		}
	}
	p.readReceipts(input, folder.path)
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
	part := v.newPart(C4)
	part.Whole = v.data != ""
	folder, under := v.dataPlace()
	if err := part.placeData(ctx, v.input, folder, under); err != nil {
		return err
	}
	if len(part.Files)+len(part.Problems) == 0 {
		return fault.New(fault.ErrFormat, whatOpens, "it holds no files")
	}
	s.addPart(part)
	return nil
}

// dataPlace says which folder of the input goes where in the Data folder.
func (v *survey) dataPlace() (folder, under string) {
	switch {
	case v.data != "":
		return v.data, ""
	case v.packs != "" && (v.packs == "." || v.c4Files == ""):
		return v.packs, ""
	case v.archive != nil && (v.c4Files == "." || !v.hasFolders):
		return ".", strings.TrimSuffix(v.input.Name, path.Ext(v.input.Name))
	case v.archive == nil && (v.open == C4 || v.c4Files == "."):
		return ".", v.input.Name
	}
	// An archive of folders is as if it were unpacked in Data.
	return ".", ""
}

// placeData places every file below folder at the same path below under.
func (p *Part) placeData(ctx context.Context, input Input, folder, under string) error {
	listing, err := fs.ReadDir(input.Files, folder)
	if err != nil {
		return err
	}
	for _, entry := range withoutAppleDoubles(listing) {
		name := path.Join(folder, entry.Name())
		at := path.Join(under, entry.Name())
		switch {
		case !isFolder(input.Files, name, entry):
			p.place(at, input, name)
		case entry.IsDir() || under == "":
			if err := p.placeData(ctx, input, name, at); err != nil {
				p.report(at, err)
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (s *sorter) refuseFolder(_ context.Context, v *survey) error {
	s.mentionList(v)
	if v.cutShort {
		return fault.New(fault.ErrUnsupported, "Open the game's own folder.",
			"no game was found in the part of it that was searched: %s folders, to a depth of %d",
			words.Number(maxSearchFolders), maxSearchDepth+1)
	}
	const cause = "it holds no .rpkg, .pak, packagedefinition.txt or framework mod, and no Data folder"
	if len(v.archives) == 0 {
		return fault.New(fault.ErrFormat, whatOpens, cause)
	}
	fix := "Open that by itself."
	if v.archive != nil {
		fix = "Unpack " + v.input.Name + ", and open that by itself."
	}
	return fault.New(fault.ErrFormat, fix, cause+", but it has the archive %s", v.archives[0])
}
