package smf

import (
	"context"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/parallel"
)

// Content is what a file, a folder or a whole section brings.
type Content struct {
	Edits []Edit
	// Unreadable has the files that cannot be read, and Absent the folders that the manifest names and the mod lacks.
	Unreadable, Absent []*fault.Error
	// Ignored has the files that look like content, and do nothing.
	Ignored []*fault.Error
	// Stops has the files that Packice can read, and at which the framework would stop.
	Stops []*fault.Error
	// Skipped names the files of no kind that the framework knows, such as notes and pictures.
	Skipped []string
	paths   []string
	// folders is set for a section, since a folder that two of them list counts once.
	folders []*Content
}

func (c *Content) add(more *Content) {
	c.Edits = append(c.Edits, more.Edits...)
	c.Unreadable = append(c.Unreadable, more.Unreadable...)
	c.Ignored = append(c.Ignored, more.Ignored...)
	c.Absent = append(c.Absent, more.Absent...)
	c.Stops = append(c.Stops, more.Stops...)
	c.Skipped = append(c.Skipped, more.Skipped...)
	c.paths = append(c.paths, more.paths...)
}

// loader reads one mod, and each of its folders once.
type loader struct {
	*Mod
	read map[string]*Content
}

func (m *Mod) load(ctx context.Context) ([]*Content, error) {
	l := loader{m, map[string]*Content{}}
	switch {
	case m.Unread != nil:
		return []*Content{{}}, nil
	case m.PackagesOnly:
		return []*Content{l.folder(ctx, ".", (*file).readPackage)}, ctx.Err()
	}
	sections := []Section{m.Section}
	for _, option := range m.Options {
		sections = append(sections, option.Section)
	}
	contents := make([]*Content, len(sections))
	for i, section := range sections {
		contents[i] = &Content{Edits: section.textEdits()}
		for _, typed := range section.ContentFolders {
			contents[i].folders = append(contents[i].folders, l.folder(ctx, typed, (*file).readContent))
		}
		for _, typed := range section.BlobsFolders {
			contents[i].folders = append(contents[i].folders, l.folder(ctx, typed, (*file).readBlob))
		}
	}
	contents[0].add(&m.manifestFaults)
	return contents, ctx.Err()
}

// folder reads every file of a folder that the manifest names. The result is incomplete if ctx has ended.
func (l loader) folder(ctx context.Context, typed string, read func(*file) error) *Content {
	folder, found := locate(l.files, ".", typed)
	key := strings.ToLower(folder)
	if known := l.read[key]; known != nil {
		return known
	}
	content := &Content{}
	l.read[key] = content
	if !found {
		absent := fault.New(fault.ErrDamaged, askAuthor,
			"the manifest needs this folder, and it is missing or has no file in it")
		content.Absent = []*fault.Error{l.fault(folder, absent)}
		return content
	}
	files := l.list(ctx, folder, content)
	findSideFiles(files)
	_ = parallel.Each(ctx, len(files), nil, func(i int) error {
		f := &files[i]
		if err := read(f); err != nil {
			f.Content = Content{Unreadable: []*fault.Error{l.fault(f.name, err)}}
		}
		for i := range f.Edits {
			f.Edits[i].FolderChunk = f.chunk()
		}
		return nil
	})
	for i := range files {
		content.add(&files[i].Content)
	}
	for _, text := range content.paths {
		l.Paths[rrid.Hash(text, 0)] = text
	}
	return content
}

func (l loader) list(ctx context.Context, folder string, content *Content) (files []file) {
	_ = fs.WalkDir(l.files, folder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			content.Unreadable = append(content.Unreadable, l.fault(name, err))
		case !entry.IsDir() && !strings.HasPrefix(entry.Name(), "._"):
			files = append(files, file{mod: l.Mod, name: name, below: strings.TrimPrefix(name, folder+"/")})
		}
		return ctx.Err()
	})
	return files
}

// file is one file of a mod, and what it turns out to bring.
type file struct {
	Content
	mod *Mod
	// name is its path in the mod, and below its path in the folder that the manifest names.
	name, below string
	sideFiles   []string
	// checksum is that of its JSON, once it has been parsed.
	checksum uint32
}

// partitionName matches what the game calls a partition, such as chunk0, dlc2 or chunk1langjp.
var partitionName = regexp.MustCompile(`^(chunk|dlc)(0|[1-9]\d{0,8})(lang[a-z]+)?$`)

// chunk is the partition that its first folder names, or "".
func (f *file) chunk() string {
	first, _, inFolder := strings.Cut(f.below, "/")
	if !inFolder {
		return ""
	}
	return partitionName.FindString(strings.ToLower(first))
}

func (f *file) base() string { return path.Base(f.name) }

func (f *file) stop(fix, cause string) {
	f.Stops = append(f.Stops, f.mod.fault(f.name, fault.New(fault.ErrDamaged, fix, "%s", cause)))
}

func (f *file) ignore(fix, format string, args ...any) {
	f.Ignored = append(f.Ignored, f.mod.fault(f.name, fault.New(fault.ErrUsage, fix, format, args...)))
}
