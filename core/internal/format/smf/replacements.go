package smf

// This file has the kinds of file that replace a resource whole.

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/sidefile"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/format/loosefile"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/format/typetable"
)

// replace records that the file replaces a resource, and returns the edit.
func (f *file) replace(id rrid.ID, kind, chunk string, whole *Whole) *Edit {
	f.Edits = append(f.Edits, Edit{ID: id, Type: kind, Chunk: chunk, File: f.name, Whole: whole})
	return &f.Edits[len(f.Edits)-1]
}

// ready is content that needs no more converting.
func ready(made Made) *Whole {
	return &Whole{Make: func(*typetable.Table) (Made, error) { return made, nil }}
}

// inMemory is a resource that has been converted.
func inMemory(id rrid.ID, kind string, data []byte, references ...rpkg.Reference) Made {
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
	made := Made{Resource: unpacked.NewResource(id, rpkg.TypeOf(kind), uint32(len(data)), open)}
	made.References = rpkg.NewReferences(rpkg.FlagsFirst, references...)
	return made
}

// onDisk is a resource with the bytes of some of the mod's files, one after another.
func (f *file) onDisk(id rrid.ID, kind string, names ...string) (Made, error) {
	files, size := f.mod.files, int64(0)
	for _, name := range names {
		info, err := fs.Stat(files, name)
		if err != nil {
			return Made{}, err
		}
		size += info.Size()
	}
	if size > math.MaxUint32 {
		return Made{}, fault.New(fault.ErrUnsupported, askAuthor, "it is larger than a resource can be")
	}
	open := func() (io.ReadCloser, error) {
		first, err := files.Open(names[0])
		if err != nil || len(names) == 1 {
			return first, err
		}
		rest, err := filetree.ReadAll(files, names[1], maxJSONSize)
		return struct {
			io.Reader
			io.Closer
		}{io.MultiReader(first, bytes.NewReader(rest)), first}, err
	}
	return Made{Resource: unpacked.NewResource(id, rpkg.TypeOf(kind), uint32(size), open)}, nil
}

func (f *file) readRaw() error {
	stem, kind, _ := strings.Cut(f.base(), ".")
	id, _ := parseID(stem)
	made, err := f.onDisk(id, strings.ToUpper(kind), f.name)
	made.Bare = f.sideFiles == nil
	files, name, sideFiles := f.mod.files, f.name, f.sideFiles
	f.replace(id, strings.ToUpper(kind), f.chunk(), &Whole{IsRaw: true, Make: func(*typetable.Table) (Made, error) {
		if sideFiles != nil {
			made.References = referencesBeside(files, name, sideFiles)
		}
		return made, nil
	}})
	return err
}

// referencesBeside reads the side files of a resource. One that cannot be read counts as giving no references.
func referencesBeside(files fs.FS, name string, sideFiles []string) rpkg.References {
	if read, _ := loosefile.Read(context.Background(), files, name, sideFiles...); len(read) > 0 {
		return read[0].References
	}
	return rpkg.References{}
}

// findSideFiles tells each file of a folder which of the others are its side files.
func findSideFiles(files []file) {
	beside := map[string][]string{}
	for _, f := range files {
		if suffix := sidefile.Suffix(f.name); suffix != "" {
			owner := strings.ToLower(f.name[:len(f.name)-len(suffix)])
			beside[owner] = append(beside[owner], f.name)
		}
	}
	for i := range files {
		files[i].sideFiles = beside[strings.ToLower(files[i].name)]
	}
}

// converts returns the reader for one of HMLanguages' kinds of file.
func converts(kind string) func(*file) error {
	return func(f *file) error {
		content, err := f.parse()
		if err != nil {
			return err
		}
		id, err := f.identify(content, "hash")
		if err != nil {
			return err
		}
		data, references, err := text.FromHMLanguages(kind, content)
		f.replace(id, kind, f.chunk(), ready(inMemory(id, kind, data, references...)))
		return err
	}
}

func (f *file) readContract() error {
	content, err := f.parse()
	if err != nil {
		return err
	}
	data, name := []byte(content.String()), content.Get("Metadata", "Id")
	if name.Text() == "" {
		return fault.New(fault.ErrDamaged, askAuthor, "it has no Metadata.Id")
	}
	id := rrid.Hash("smfContract"+name.Text(), 0)
	f.list(ContractIndex, id, name.Text()).Contract = name.Text()
	if wish := content.Get("SMF", "destinations"); wish.Get("addToDestinations").IsTrue() {
		f.patch(DestinationList, "JSON", firstChunk, operation(gamejson.AddDestination, wish.Set("Id", name))).
			Phase = Destinations
	}
	f.replace(id, "JSON", firstChunk, ready(inMemory(id, "JSON", data))).Contract = name.Text()
	return nil
}

// list adds a resource to the index of contracts or of blobs.
func (f *file) list(index, id rrid.ID, name string) *Edit {
	listing := operation(gamejson.ListResource, jsontree.NewString(name))
	listing.Place = id.String()
	return f.patch(index, "ORES", firstChunk, listing)
}

func (f *file) readBlob() error {
	extension := strings.TrimPrefix(path.Ext(f.name), ".")
	kind := strings.ToUpper(extension)
	isPicture := func(extension string) bool { return strings.HasPrefix(extension, "jp") || extension == "png" }
	switch {
	case isPicture(extension):
		extension, kind = "gfx", "GFXI"
	case isPicture(strings.ToLower(extension)):
		f.ignore("Write the end of its name in lower case.", "the framework does not take .%s for a picture", extension)
	}
	id := f.hash(gamejson.BlobPath(f.below, extension))
	f.list(BlobIndex, id, strings.ToLower(f.below)).Phase = Blobs
	if len(kind) != 4 {
		return nil
	}
	made, err := f.onDisk(id, kind, f.name)
	whole := ready(made)
	whole.IsRaw = true
	f.replace(id, kind, firstChunk, whole).Phase = Blobs
	return err
}

func (f *file) readMaterial() error {
	content, err := f.parse()
	if err != nil {
		return err
	}
	data := content.Indented()
	for _, kind := range []string{"MATI", "MATT", "MATB"} {
		if content.Get(kind).Text() == "" {
			continue
		}
		id, _ := f.identify(content, kind)
		made := inMemory(id, kind, data)
		made.StandIn = "This is the mod's material file. Packice does not convert it, as the framework would."
		f.replace(id, kind, f.chunk(), ready(made)).NotReproduced = "a material"
	}
	return nil
}

func (f *file) readTexture() error {
	id, large, ok := f.nameParts("0056778EFC29F027.texture.tga")
	if !ok {
		return nil
	}
	meta := slices.IndexFunc(f.sideFiles, func(name string) bool { return sidefile.Suffix(name) == sidefile.Meta })
	if meta < 0 {
		return fault.New(fault.ErrDamaged, askAuthor, "it has no .texture.tga.meta beside it")
	}
	// The side file says which format the picture is encoded to. It follows the picture, where no reader looks, so
	// that two copies are equal only if that is too.
	picture, err := f.onDisk(id, "TEXT", f.name, f.sideFiles[meta])
	picture.StandIn = "This is the mod's picture, before the framework compresses it."
	if large != "" {
		largeID := f.hash(large)
		const mipsFlag = 0x9F
		picture.References = rpkg.NewReferences(rpkg.FlagsFirst, rpkg.Reference{ID: largeID, Flag: mipsFlag})
		mips := inMemory(largeID, "TEXD", nil)
		mips.StandIn = "The framework makes it of the same picture as " + id.String() + "."
		f.replace(largeID, "TEXD", f.chunk(), ready(mips)).Of = id
	}
	f.replace(id, "TEXT", f.chunk(), ready(picture))
	return err
}
