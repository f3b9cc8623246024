package smf

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/savedtext"
	"github.com/packice/packice/core/internal/base/sidefile"
)

// The game's resources that the framework merges mods into.
const (
	Repository  rrid.ID = 0x00204D1AFD76AB13
	Unlockables rrid.ID = 0x0057C2C3941115CA
	// Strings takes the manifests' localisation.
	Strings       rrid.ID = 0x00F5817876E691F1
	contractIndex rrid.ID = 0x002B07020D21D727
	destinations  rrid.ID = 0x004F4B738474CEAD
	blobIndex     rrid.ID = 0x00858D45F5F9E3CA
)

const firstChunk = "chunk0"

// kinds reads a file by all that follows the first dot of its name. The longer of two that end alike comes first.
var kinds = []struct {
	name string
	read func(*file) error
}{
	{"entity.patch.json", (*file).readEntityPatch},
	{"JSON.patch.json", (*file).readJSONPatch},
	{"entity.json", (*file).readEntity},
	{"repository.json", mergesInto(Repository, "REPO")},
	{"unlockables.json", mergesInto(Unlockables, "ORES")},
	{"contract.json", (*file).readContract},
	{"material.json", (*file).readMaterial},
	{"locr.json", converts("LOCR")},
	{"dlge.json", converts("DLGE")},
	{"ditl.json", converts("DITL")},
	{"clng.json", converts("CLNG")},
	{"rtlv.json", converts("RTLV")},
	{"texture.tga", (*file).readTexture},
	{"sfx.wem", (*file).readSound},
	{"delta", (*file).readDelta},
}

func (f *file) readContent() error {
	stem, kind, _ := strings.Cut(f.base(), ".")
	read := readerOf(stem, kind)
	switch {
	case !strings.Contains(f.below, "/"):
		f.stop("Move it into a folder such as chunk0 there, or out of the content folder.",
			"it lies directly in a content folder, where only folders such as chunk0 belong")
	case read == nil:
		f.explainUnknownKind(stem, kind)
	case f.chunk() == "":
		f.ignore("Move it into a folder such as chunk0 there.", "it is not inside a chunk's folder")
	default:
		return read(f)
	}
	return nil
}

// readerOf returns nil for a file that the framework skips.
func readerOf(stem, kind string) func(*file) error {
	for _, known := range kinds {
		if kind == known.name {
			return known.read
		}
	}
	if _, isID := parseID(stem); isID && len(kind) == 4 {
		return (*file).readRaw
	}
	return nil
}

// explainUnknownKind reports a skipped file if its name just misses one that the framework would read.
func (f *file) explainUnknownKind(stem, kind string) {
	// Notepad adds .txt to the name that was typed, and Windows then hides it.
	name := strings.TrimSuffix(strings.ToLower("."+f.base()), ".txt")
	for _, known := range kinds {
		if strings.HasSuffix(name, strings.ToLower("."+known.name)) {
			f.ignore("Name it like mine."+known.name+", with no other dot and in that letter case.",
				"the framework takes all after the first dot for its kind, and knows no %q", kind)
			return
		}
	}
	id, beginsWithID := parseID(stem[:min(len(stem), idDigits)])
	switch {
	case strings.HasSuffix(name, ".rpkg"):
		f.ignore("Extract its resources into that folder, or add the package in the mod manager as a mod of its own.",
			"the framework does not read a package inside a mod that has a manifest")
	case beginsWithID && len(kind) == 4 && sidefile.Suffix(name) == "":
		f.ignore("Name it "+id.String()+"."+kind+".", "its name has more than the ID before the dot")
	default:
		f.Skipped = append(f.Skipped, f.name)
	}
}

const idDigits = 16

// parseID takes only the 16 digits, as the framework does.
func parseID(text string) (rrid.ID, bool) {
	id, isID := rrid.Parse(text)
	return id, isID && strings.EqualFold(id.String(), text)
}

// identify reads an ID, or hashes a path and remembers it.
func (f *file) identify(key, text string) (rrid.ID, error) {
	if id, isID := parseID(text); isID {
		return id, nil
	}
	if text == "" {
		return 0, fault.New(fault.ErrDamaged, askAuthor, "it has no %s", key)
	}
	if _, err := resid.Parse(text); err == nil {
		f.paths = append(f.paths, resid.Lower(text))
	}
	return rrid.Hash(text, 0), nil
}

func (f *file) decode(into any) ([]byte, error) {
	stored, err := filetree.ReadAll(f.mod.files, f.name, maxJSONSize)
	if err != nil {
		return nil, err
	}
	data := savedtext.Unicode(stored)
	if !bytes.Equal(data, stored) {
		f.stop("Save it as UTF-8 without a byte order mark (BOM).", "it begins with a byte order mark")
	}
	return data, decodeJSON(data, into)
}

func (f *file) patch(id rrid.ID, kind, chunk string, how How, changes func() []Change) {
	f.Edits = append(f.Edits, Edit{
		ID: id, Type: kind, Chunk: chunk, How: how, File: f.name, Changes: sync.OnceValue(changes),
	})
}

type entityHead struct{ TempHash, TbluHash string }

func (f *file) readEntity() error {
	var head entityHead
	if _, err := f.decode(&head); err != nil {
		return err
	}
	return f.convertJSON(f.chunk(), target{"tempHash", head.TempHash, "TEMP"},
		target{"tbluHash", head.TbluHash, "TBLU"})
}

func (f *file) readEntityPatch() error {
	var head entityHead
	data, err := f.decode(&head)
	if err != nil {
		return err
	}
	factory, factoryErr := f.identify("tempHash", head.TempHash)
	blueprint, blueprintErr := f.identify("tbluHash", head.TbluHash)
	f.patch(factory, "TEMP", f.chunk(), Merge, func() []Change { return entityChanges(data) })
	f.patch(blueprint, "TBLU", f.chunk(), Merge, noChanges)
	return cmp.Or(factoryErr, blueprintErr)
}

func (f *file) readJSONPatch() error {
	var head struct{ File, Type string }
	data, err := f.decode(&head)
	if err != nil {
		return err
	}
	id, err := f.identify("file", head.File)
	f.patch(id, cmp.Or(head.Type, "JSON"), f.chunk(), Merge, func() []Change { return operationChanges(data) })
	return err
}

func mergesInto(id rrid.ID, kind string) func(*file) error {
	return func(f *file) error {
		data, err := f.decode(&struct{}{})
		f.patch(id, kind, firstChunk, Merge, func() []Change { return mergeChanges(data) })
		return err
	}
}

func (f *file) readContract() error {
	var contract struct {
		Metadata struct{ ID string }
		SMF      struct {
			Destinations struct{ AddToDestinations bool }
		}
	}
	if _, err := f.decode(&contract); err != nil {
		return err
	}
	if contract.Metadata.ID == "" {
		return fault.New(fault.ErrDamaged, askAuthor, "it has no Metadata.Id")
	}
	f.patch(contractIndex, "ORES", firstChunk, Merge, noChanges)
	if contract.SMF.Destinations.AddToDestinations {
		f.patch(destinations, "JSON", firstChunk, Finish, noChanges)
	}
	return f.convertJSON(firstChunk, target{"Id", "smfContract" + contract.Metadata.ID, "JSON"})
}

func (f *file) readMaterial() error {
	var material struct{ MATI, MATT, MATB string }
	if _, err := f.decode(&material); err != nil {
		return err
	}
	all := []target{{"MATI", material.MATI, "MATI"}, {"MATT", material.MATT, "MATT"}, {"MATB", material.MATB, "MATB"}}
	return f.convertJSON(f.chunk(), slices.DeleteFunc(all, func(t target) bool { return t.text == "" })...)
}

func converts(kind string) func(*file) error {
	return func(f *file) error {
		var head struct{ Hash string }
		if _, err := f.decode(&head); err != nil {
			return err
		}
		return f.convertJSON(f.chunk(), target{"hash", head.Hash, kind})
	}
}

// nameParts are the ID that a name begins with, and what follows a tilde.
func (f *file) nameParts(example string) (id rrid.ID, rest string, ok bool) {
	stem, _, _ := strings.Cut(f.base(), ".")
	first, rest, _ := strings.Cut(stem, "~")
	id, ok = parseID(first)
	if !ok {
		f.ignore("Name it like "+example+".", "its name does not begin with an ID")
	}
	return id, rest, ok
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
	targets := []target{{"ID", id.String(), "TEXT"}}
	if large != "" {
		targets = append(targets, target{"ID", large, "TEXD"})
	}
	return f.convertTexture(f.sideFiles[meta], targets...)
}

func (f *file) readSound() error {
	id, number, ok := f.nameParts("0056778EFC29F027~0.sfx.wem")
	size, open, err := f.source(f.name)
	if ok && err == nil {
		content := newBytes(size, open)
		f.patch(id, "WWEV", f.chunk(), Rebuild, func() []Change {
			digest, _ := content.digest() // two that cannot be read are no loss to each other
			return []Change{{Place: []string{number}, Value: digest, Label: "sound " + number, Key: number}}
		})
	}
	return err
}

func (f *file) readDelta() error {
	if id, kind, ok := f.nameParts("0056778EFC29F027~TEMP.delta"); ok {
		f.patch(id, kind, f.chunk(), Delta, noChanges)
	}
	return nil
}

func (f *file) readBlob() error {
	f.patch(blobIndex, "ORES", firstChunk, Merge, noChanges)
	extension := strings.ToLower(strings.TrimPrefix(path.Ext(f.name), "."))
	kind := strings.ToUpper(extension)
	if strings.HasPrefix(extension, "jp") || extension == "png" {
		extension = "gfx"
		kind = "GFXI"
	}
	if len(kind) != 4 {
		return nil
	}
	resourceID := "[assembly:/_pro/online/default/cloudstorage/resources/" + f.below + "].pc_" + extension
	_, err := f.packAsItIs(firstChunk, target{"path", resourceID, kind})
	return err
}
