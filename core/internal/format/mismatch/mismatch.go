// Package mismatch recognises a resource that is plainly another kind of file than its type needs, such as a PNG
// that was renamed to .TEXT. It goes by the first bytes alone. Bytes that it does not recognise are never a mismatch.
package mismatch

import (
	"regexp"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/base/signature"
)

// HeadSize is how many of a resource's first bytes [Of] needs.
const HeadSize = 64

// The kinds of file that are recognised, as they are named in a message.
const (
	png   = "a PNG picture"
	jpeg  = "a JPEG picture"
	dds   = "a DDS texture"
	wave  = "a WAV or WEM sound"
	json  = "JSON text"
	other = ""
)

var beginnings = []struct{ bytes, kind string }{
	{"\x89PNG\r\n\x1a\n", png},
	{"\xFF\xD8\xFF\xE0", jpeg},
	{"\xFF\xD8\xFF\xE1", jpeg},
	{"\xFF\xD8\xFF\xDB", jpeg},
	{"DDS \x7C\x00\x00\x00", dds},
	{"GIF89a", "a GIF picture"},
	{"8BPS\x00\x01", "a Photoshop picture"},
	{"glTF\x02\x00\x00\x00", "a glTF model"},
	{"Kaydara FBX", "an FBX model"},
	{"OggS\x00\x02", "an Ogg sound"},
	{"fLaC\x00\x00\x00\x22", "a FLAC sound"},
	{"ID3\x03\x00", "an MP3 sound"},
	{"ID3\x04\x00", "an MP3 sound"},
	{"<?xml ", "XML text"},
	{"<!DOCTYPE ", "a web page"},
}

// jsonStart matches the start of an object or of a list of objects, if only text follows.
var jsonStart = regexp.MustCompile(`^\x{FEFF}?\s*(?:\[\s*)?\{\s*(?:\}|"[^\x00-\x1f]{2})[^\x00-\x08]*$`)

func recognise(head []byte) string {
	text := string(head)
	for _, known := range beginnings {
		if strings.HasPrefix(text, known.bytes) {
			return known.kind
		}
	}
	switch format := signature.Of(head); {
	case format == signature.Zip || format == signature.SevenZip || format == signature.RAR:
		return "an archive"
	case strings.HasPrefix(text, "RIFF") && strings.HasPrefix(text[min(8, len(text)):], "WAVE"):
		return wave
	case strings.Contains(text, "{") && jsonStart.MatchString(text):
		return json
	}
	return other
}

// accepted lists the types whose format is known, each with the recognised kinds that it may hold.
var accepted = map[string][]string{
	"GFXI": {png, jpeg, dds}, "WWES": {wave}, "WWEM": {wave}, "JSON": {json}, "REPO": {json},
	"TEXT": nil, "TEXD": nil, "TEMP": nil, "TBLU": nil, "CPPT": nil, "CBLU": nil, "ORES": nil, "GFXF": nil,
	"PRIM": nil, "MATI": nil, "LOCR": nil, "DLGE": nil, "RTLV": nil, "DITL": nil, "CLNG": nil, "WWEV": nil, "WBNK": nil,
}

// Judges reports whether [Of] can find anything wrong with a resource of this type, so that others need not be read.
func Judges(resourceType string) bool {
	_, known := accepted[resourceType]
	return known
}

// Of names the kind of file that a resource is, such as "a PNG picture", if its type cannot hold that kind.
// Otherwise it returns "".
func Of(resourceType string, head []byte) string {
	kind := recognise(head)
	if !Judges(resourceType) || slices.Contains(accepted[resourceType], kind) {
		return ""
	}
	return kind
}
