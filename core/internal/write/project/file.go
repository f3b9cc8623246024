package project

// A project's file is a ZIP with no compression. It holds the project without its history, and the files that its
// edits need. Later releases must still read it.

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"hash/crc32"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/zipout"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
)

const (
	projectMember = "project.json"
	filesFolder   = "files/"
	// MaxSavedSize is more than the largest translation comes to.
	MaxSavedSize = 1 << 30
)

// Export writes the project's file. It fails if a file that the project needs cannot be read, since the copy would
// then lack it without anyone knowing. progress may be nil.
func (p *Project) Export(ctx context.Context, out io.Writer, progress game.Progress) error {
	step := p.asOneStep()
	for i, layer := range step.Layers {
		step.Layers[i] = portable(layer)
	}
	archive := zipout.New(out)
	err := archive.Create(projectMember, func(out io.Writer) error {
		return json.NewEncoder(out).Encode(saved{savedVersion, p.Facts, []*Step{step}, 1})
	})
	if err != nil {
		return err
	}
	files, err := p.neededFiles()
	for i := 0; i < len(files) && err == nil; i++ {
		if progress != nil {
			progress(int64(i), int64(len(files)))
		}
		if err = p.exportFile(archive, files[i]); err == nil {
			err = ctx.Err()
		}
	}
	if err != nil {
		return err
	}
	return archive.Close()
}

// portable is a layer whose copies can be found in another install of the game.
func portable(layer *Layer) *Layer {
	changed := *layer
	changed.Edits = slices.Clone(layer.Edits)
	for i, e := range changed.Edits {
		if e.Source != nil && e.Source.Kind == edit.Copy {
			source := *e.Source
			source.Stamp = edit.Portable(source.Stamp)
			changed.Edits[i].Source = &source
		}
	}
	return &changed
}

// StoredFile is one of the files that a project's edits need.
type StoredFile struct {
	Batch string `json:"batch"`
	Path  string `json:"path"`
	// Offset and Size say where its bytes lie in the project's file.
	Offset int64 `json:"offset"`
	Size   int64 `json:"size"`
}

// FilesSize is about how large the project's file is, apart from a translation.
func (p *Project) FilesSize() (total int64) {
	files, _ := p.neededFiles() // Exporting reports it.
	for _, file := range files {
		total += file.Size
	}
	return total
}

// neededFiles lists each file that an edit names, or the archive that holds it.
func (p *Project) neededFiles() (files []StoredFile, err error) {
	listed := map[StoredFile]bool{}
	for _, layer := range p.layers {
		for _, source := range layer.sources() {
			file, err := p.outermostFile(source)
			if err != nil {
				return nil, fault.In(cmp.Or(layer.Name, source.Path), err)
			}
			if !listed[file] {
				listed[file] = true
				files = append(files, file)
			}
		}
	}
	return files, nil
}

// sources lists the user's files that a layer needs.
func (l *Layer) sources() (all []*edit.Source) {
	for _, e := range l.Edits {
		if e.Source == nil || e.Source.Kind == edit.Copy {
			continue
		}
		if e.Source.Kind != edit.Inline {
			all = append(all, e.Source)
		}
		if e.Source.Picture != "" {
			all = append(all, &edit.Source{Kind: edit.File, Batch: e.Source.Batch, Path: e.Source.Picture})
		}
	}
	if l.Mod != nil {
		for _, file := range l.Mod.Files {
			all = append(all, l.Mod.Source(file.Path))
		}
	}
	return all
}

func (p *Project) outermostFile(source *edit.Source) (StoredFile, error) {
	batch, found := p.Store.Batch(source.Batch)
	if !found {
		return StoredFile{}, edit.ErrMissing
	}
	for name := source.Path; name != "." && name != "/"; name = path.Dir(name) {
		if info, err := fs.Stat(batch.Files, name); err == nil && !info.IsDir() {
			return StoredFile{Batch: source.Batch, Path: name, Size: info.Size()}, nil
		}
	}
	return StoredFile{}, edit.ErrMissing
}

func (p *Project) exportFile(archive *zipout.Writer, file StoredFile) error {
	batch, _ := p.Store.Batch(file.Batch) // It was found when the file was listed.
	in, err := batch.Files.Open(file.Path)
	if err == nil {
		defer in.Close()
		err = archive.Add(filesFolder+file.Batch+"/"+file.Path, in)
	}
	if err != nil {
		return fault.In(file.Path, err)
	}
	return nil
}

var errNoProject = fault.New(fault.ErrDamaged, "Copy the file again, as Packice saved it.",
	"it is not a project that Packice saved, or it has been cut short or changed")

// Import reads a project's file, and checks that none of it is damaged. The project's store is empty: the files are
// for the caller to keep, and to put in it.
func Import(ctx context.Context, in io.ReaderAt, size int64) (*Project, []StoredFile, error) {
	archive, err := zip.NewReader(in, size)
	if err != nil {
		return nil, nil, errNoProject
	}
	var data bytes.Buffer
	files := []StoredFile{}
	chunk := make([]byte, 1<<20)
	for _, member := range archive.File {
		out := io.Discard
		if member.Name == projectMember && member.UncompressedSize64 <= MaxSavedSize {
			out = &data
		}
		offset, err := readMember(member, out, chunk)
		if ctx.Err() != nil {
			return nil, nil, ctx.Err()
		}
		if err != nil {
			return nil, nil, errNoProject
		}
		if rest, isFile := strings.CutPrefix(member.Name, filesFolder); isFile {
			batch, name, _ := strings.Cut(rest, "/")
			files = append(files, StoredFile{batch, name, offset, int64(member.UncompressedSize64)})
		}
	}
	if data.Len() == 0 {
		return nil, nil, errNoProject
	}
	p, err := Load(data.Bytes(), nil)
	return p, files, err
}

// readMember copies a member, which checks its checksum, and returns where its bytes lie.
func readMember(member *zip.File, out io.Writer, chunk []byte) (offset int64, err error) {
	if member.Method != zip.Store {
		return 0, errNoProject
	}
	// member.Open would check it too, but would add all of package zip's file system to the page's download.
	in, err := member.OpenRaw()
	if err != nil {
		return 0, err
	}
	checksum := crc32.NewIEEE()
	size, err := io.CopyBuffer(io.MultiWriter(out, checksum), in, chunk)
	if err != nil || uint64(size) != member.UncompressedSize64 || checksum.Sum32() != member.CRC32 {
		return 0, errNoProject
	}
	return member.DataOffset()
}

// MissingInputs names the inputs, and the single files, that its edits need and that its store lacks.
func (p *Project) MissingInputs() (names []string) {
	for _, layer := range p.layers {
		if _, found := p.Store.Batch(layer.Batch); found || layer.Batch == "" {
			continue
		}
		if sources := layer.sources(); sources != nil {
			names = append(names, cmp.Or(layer.Name, sources[0].Path))
		}
	}
	return names
}
