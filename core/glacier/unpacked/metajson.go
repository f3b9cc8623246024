package unpacked

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/savedtext"
)

// metaJSON is a .meta.json file.
type metaJSON struct {
	ID           string          `json:"hash_value"`
	Path         string          `json:"hash_path,omitempty"`
	Offset       uint64          `json:"hash_offset"`
	SizeWord     uint32          `json:"hash_size"`
	Type         string          `json:"hash_resource_type"`
	ChunkSize    uint32          `json:"hash_reference_table_size"`
	StatesSize   uint32          `json:"hash_reference_table_dummy"`
	Size         uint32          `json:"hash_size_final"`
	SystemMemory uint32          `json:"hash_size_in_memory"`
	VideoMemory  uint32          `json:"hash_size_in_video_memory"`
	References   []referenceJSON `json:"hash_reference_data"`
	// EarlyForm is our own key. Without it the early form's flags would change their meaning.
	EarlyForm bool `json:"hash_reference_early_form,omitempty"`
}

type referenceJSON struct {
	ID   string `json:"hash"`
	Flag string `json:"flag"`
}

func formatMetaJSON(e rpkg.Entry, path string) ([]byte, error) {
	m := metaJSON{
		ID: e.ID.String(), Path: path, Offset: uint64(e.Offset), SizeWord: e.SizeWord(), Type: typeAsText(e.Type),
		ChunkSize: chunkSize(e.References), Size: e.Size, SystemMemory: e.SystemMemory, VideoMemory: e.VideoMemory,
		References: make([]referenceJSON, 0, e.References.Len()), EarlyForm: e.References.Form() == rpkg.IDsFirst,
	}
	for ref := range e.References.All() {
		m.References = append(m.References, referenceJSON{ref.ID.String(), fmt.Sprintf("%02X", ref.Flag)})
	}
	text, err := json.MarshalIndent(m, "", "\t")
	return append(text, '\n'), err
}

// parseMetaJSON reads the side file of a resource. named is the ID in the resource's
// file name, if it has one, and top is the top byte of the folder's other IDs.
func parseMetaJSON(data []byte, named *rrid.ID, top byte) (rpkg.Entry, error) {
	m := metaJSON{SystemMemory: rpkg.NoMemory, VideoMemory: rpkg.NoMemory}
	text, err := savedtext.Read(data)
	if err != nil {
		return rpkg.Entry{}, err
	}
	if err := json.Unmarshal(text, &m); err != nil {
		return rpkg.Entry{}, explainJSON(text, err)
	}
	e := rpkg.Entry{Offset: int64(m.Offset), Size: m.Size, SystemMemory: m.SystemMemory, VideoMemory: m.VideoMemory}
	e.SetSizeWord(m.SizeWord)
	var ok bool
	e.Type, ok = typeFromText(m.Type)
	if !ok {
		return e, badSideFile("hash_resource_type is %.20q, and a type has at most 4 characters", m.Type)
	}
	if named != nil {
		e.ID = *named
	} else {
		e.ID, ok = parseID(m.ID, ownTop(m.ID, top))
		if !ok {
			return e, badSideFile("hash_value is %.60q, which is neither an RRID nor a Resource ID", m.ID)
		}
	}
	e.References, err = m.parseReferences(e.ID.Top())
	return e, err
}

func (m metaJSON) parseReferences(top byte) (rpkg.References, error) {
	list := make([]rpkg.Reference, len(m.References))
	for i, ref := range m.References {
		id, ok := parseID(ref.ID, top)
		if !ok {
			return rpkg.References{},
				badSideFile("reference %d is %.60q, which is neither an RRID nor a Resource ID", i+1, ref.ID)
		}
		flag, err := strconv.ParseUint(strings.TrimPrefix(resid.Lower(resid.Clean(ref.Flag)), "0x"), 16, 8)
		if err != nil {
			return rpkg.References{},
				badSideFile("reference %d has the flag %.20q, and a flag is two hex digits, such as 1F", i+1, ref.Flag)
		}
		list[i] = rpkg.Reference{ID: id, Flag: byte(flag)}
	}
	if m.EarlyForm {
		return rpkg.NewReferences(rpkg.IDsFirst, list...), nil
	}
	return rpkg.NewReferences(rpkg.FlagsFirst, list...), nil
}

func explainJSON(text []byte, err error) error {
	if syntax := (*json.SyntaxError)(nil); errors.As(err, &syntax) {
		return badSideFile("line %d is not JSON: %v", jsontree.LineOf(text, syntax), err)
	}
	if field := (*json.UnmarshalTypeError)(nil); errors.As(err, &field) && field.Field != "" {
		return badSideFile("%s has the wrong kind of value (%s)", field.Field, field.Value)
	}
	return badSideFile("it is not a JSON object")
}

// ownTop returns the top byte for a resource that is known only by its path. A path with no platform tag is First
// Light's.
func ownTop(path string, folderTop byte) byte {
	if id, err := resid.Parse(resid.Lower(resid.Clean(path))); err == nil && id.Platform == "" {
		return max(folderTop, 1)
	}
	return folderTop
}

// parseID reads an RRID, or hashes a path for the game whose IDs have this top byte.
func parseID(text string, top byte) (rrid.ID, bool) {
	if id, ok := firstLightOn(top).Parse(text); ok {
		return id, true
	}
	path := resid.Lower(resid.Clean(text))
	scheme := rrid.Scheme{Game: rrid.FirstLight}
	if top == 0 {
		parsed, _ := resid.Parse(path)
		scheme = rrid.Scheme{Game: rrid.Hitman, Platform: parsed.Platform}
	}
	return rrid.Hash(scheme.Text(path), top), strings.HasPrefix(path, "[")
}

// firstLightOn is First Light on the platform with this top byte, or else on PC.
func firstLightOn(top byte) rrid.Scheme {
	for _, scheme := range rrid.Schemes() {
		if scheme.Game == rrid.FirstLight && scheme.Top() == top {
			return scheme
		}
	}
	return rrid.Scheme{Game: rrid.FirstLight}
}

// typeAsText makes each byte a character, so that any type survives JSON.
func typeAsText(kind rpkg.Type) string {
	var text []rune
	for ; kind != 0; kind <<= 8 {
		text = append(text, rune(kind>>24))
	}
	return string(text)
}

// typeFromText reads a type as a person may have typed it. Real types of four letters
// are in capitals, but some of three, such as "wem", are not.
func typeFromText(text string) (rpkg.Type, bool) {
	if typed := strings.TrimSpace(text); len(typed) == 4 &&
		!strings.ContainsFunc(typed, func(r rune) bool { return !isLetterOrDigit(r) }) {
		text = strings.ToUpper(typed)
	}
	var chars []byte
	for _, r := range text {
		chars = append(chars, byte(r))
		if r > 0xFF || len(chars) > 4 {
			return 0, false
		}
	}
	return rpkg.TypeOf(string(chars)), true
}
