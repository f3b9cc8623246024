package smf

import (
	"bytes"
	"hash/crc32"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/savedtext"
	"github.com/packice/packice/core/internal/base/sidefile"
	"github.com/packice/packice/core/internal/format/codec"
)

// The game's resources that the framework merges mods into.
const (
	Repository  rrid.ID = 0x00204D1AFD76AB13
	Unlockables rrid.ID = 0x0057C2C3941115CA
	// Strings takes the manifests' localisation.
	Strings         rrid.ID = 0x00F5817876E691F1
	ContractIndex   rrid.ID = 0x002B07020D21D727
	DestinationList rrid.ID = 0x004F4B738474CEAD
	BlobIndex       rrid.ID = 0x00858D45F5F9E3CA
)

const firstChunk = "chunk0"

// kinds has the reader for each kind of file. The kind is all that follows the first dot of its name. Where one kind
// ends in another, the longer must come first.
var kinds = []struct {
	name string
	read func(*file) error
}{
	{EntityPatchFile, (*file).readEntityPatch},
	{"JSON.patch.json", (*file).readJSONPatch},
	{EntityFile, (*file).readEntity},
	{RepositoryFile, mergesInto(Repository, "REPO")},
	{UnlockablesFile, mergesInto(Unlockables, "ORES")},
	{"contract.json", (*file).readContract},
	{"material.json", (*file).readMaterial},
	{StringsFile, converts("LOCR")},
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
				"the framework takes everything after the first dot as its kind, and does not know %q", kind)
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

// identify reads the member of a file that names a resource.
func (f *file) identify(content *jsontree.Value, key string) (rrid.ID, error) {
	name := content.Get(key).Text()
	if name == "" {
		return 0, fault.New(fault.ErrDamaged, askAuthor, "it has no %s", key)
	}
	return f.hash(name), nil
}

// hash reads an ID, or hashes a path and remembers it.
func (f *file) hash(name string) rrid.ID {
	id, isPath := codec.IDOrPath(name)
	if _, err := resid.Parse(name); isPath && err == nil {
		f.paths = append(f.paths, resid.Lower(name))
	}
	return id
}

func (f *file) parse() (*jsontree.Value, error) {
	stored, err := filetree.ReadAll(f.mod.files, f.name, maxJSONSize)
	if err != nil {
		return nil, err
	}
	data := savedtext.Unicode(stored)
	if !bytes.Equal(data, stored) {
		f.stop("Save it as UTF-8 without a byte order mark (BOM).", "it begins with a byte order mark")
	}
	f.checksum = crc32.ChecksumIEEE(data)
	return jsontree.Parse(data)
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
