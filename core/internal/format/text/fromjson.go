package text

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
)

// The flags of references. A recording or a video has its language's slot added to firstLanguage.
const anyLanguage, firstLanguage = 0x1F, 0x80

// FromHMLanguages makes the Hitman 3 resource that HMLanguages, and so Simple Mod Framework, makes of a JSON file.
// The kind is LOCR, DLGE, RTLV, DITL or CLNG. The file's "hash", which names the resource, is left to the caller.
func FromHMLanguages(kind string, file *jsontree.Value) (data []byte, references []rpkg.Reference, err error) {
	c := &conversion{indexes: map[string]int{}}
	root := jsonPart{value: file, failure: &c.failure}
	switch kind {
	case "LOCR":
		data = locrFrom(root)
	case "DLGE":
		data = c.dlgeFrom(root)
	case "RTLV":
		data = c.rtlvFrom(root)
	case "DITL":
		data = c.ditlFrom(root)
	case "CLNG":
		data = clngFrom(root)
	default:
		c.failure = fault.New(fault.ErrUsage, "Give a LOCR, DLGE, RTLV, DITL or CLNG.",
			"HMLanguages cannot make a %s", kind)
	}
	if c.failure != nil {
		return nil, nil, c.failure
	}
	return data, c.references, nil
}

// conversion is what is gathered while a file is read, apart from the resource's bytes.
type conversion struct {
	references []rpkg.Reference
	// indexes goes by the spelling, as HMLanguages does. So a resource that is named both by its ID and by its path is
	// listed twice.
	indexes map[string]int
	failure error
}

// refer lists a resource unless it is listed already, and returns its index.
func (c *conversion) refer(name string, flag int) uint32 {
	index, listed := c.indexes[name]
	if !listed {
		index = len(c.references)
		c.indexes[name] = index
		c.references = append(c.references, rpkg.Reference{ID: idOf(name), Flag: byte(flag)})
	}
	return uint32(index)
}

// idOf takes 16 hex digits as an ID, and anything else as a path.
func idOf(name string) rrid.ID {
	id, _ := codec.IDOrPath(name)
	return id
}

// slotsOf names the language of each slot.
func slotsOf(file jsonPart) []string {
	langmap := file.get("langmap")
	if langmap.value == nil {
		return hitman3Languages
	}
	languages := strings.FieldsFunc(langmap.text(), func(r rune) bool { return r == ',' })
	if len(languages) == 0 || len(languages) > maxSlots {
		langmap.fail("must name from 1 to %d languages", maxSlots)
		return nil
	}
	return languages
}

// languagesIn is the object that has one member for each slot of a LOCR or a CLNG, in the slots' order.
func languagesIn(file jsonPart) jsonPart {
	languages := file.get("languages")
	if languages.is(jsontree.Object) && languages.value.Len() > maxSlots {
		languages.fail("has over %d languages", maxSlots)
	}
	return languages
}

// locrFrom ignores "symmetric", which asks for a cipher that only Hitman 2016 has.
func locrFrom(file jsonPart) []byte {
	var slots [][]Line
	for _, language := range languagesIn(file).members() {
		slots = append(slots, linesOf(language))
	}
	return NewLOCR(Hitman, []byte{0}, slots)
}

func linesOf(language jsonPart) (lines []Line) {
	if language.value.Kind() != jsontree.Null {
		for name, text := range language.members() {
			lines = append(lines, Line{Key: MemberKey(name), Text: text.text()})
		}
	}
	return lines
}

func clngFrom(file jsonPart) []byte {
	data := []byte{}
	for _, language := range languagesIn(file).members() {
		data = codec.Put(data, language.is(jsontree.Bool) && language.value.IsTrue())
	}
	return data
}

func (c *conversion) ditlFrom(file jsonPart) []byte {
	tags := file.get("soundtags")
	data := codec.Put(nil, uint32(tags.value.Len()))
	for tag, event := range tags.members() {
		data = codec.Put(data, c.refer(event.text(), anyLanguage), MemberKey(tag))
	}
	return data
}

func (c *conversion) rtlvFrom(file jsonPart) []byte {
	var v video
	slots := slotsOf(file)
	for language, name := range file.get("videos").members() {
		id, slot := idOf(name.text()), slices.Index(slots, language)
		if slot < 0 {
			name.fail("is not one of the languages %s", strings.Join(slots, ", "))
			break
		}
		// A video that several languages share is listed once, with the flag of the last of them.
		index := c.refer(id.String(), 0)
		c.references[index].Flag = byte(firstLanguage + slot)
		v.audioLanguages, v.videos = append(v.audioLanguages, language), append(v.videos, id)
	}
	if len(v.videos) == 0 {
		file.get("videos").fail("is empty")
	}
	for language, subtitles := range file.get("subtitles").members() {
		v.subtitleLanguages, v.subtitles = append(v.subtitleLanguages, language), append(v.subtitles, subtitles.text())
	}
	if len(v.subtitles) > maxSlots {
		file.get("subtitles").fail("has over %d languages", maxSlots)
	}
	return v.write(Hitman)
}
