package sample

import (
	"cmp"
	"strings"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
)

// typeByExtension gives the type that the games most often use for an extension. It is separate from package idnames'
// table, which may grow, because what a share link means must never change.
var typeByExtension = map[string]string{
	"airg": "AIRG", "atmd": "ATMD", "bonerig": "BORG", "coll": "ALOC", "entityblueprint": "TBLU",
	"entityresource": "ERES", "gfx": "GFXI", "gfxv": "GFXV", "json": "JSON", "linkedprim": "PRIM",
	"localized-textlist": "LOCR", "mate": "MATE", "mi": "MATI", "mipblock1": "TEXD", "navp": "NAVP",
	"preload": "PREL", "prim": "PRIM", "repo": "REPO", "rtn": "MRTN", "rtr": "MRTR",
	"sdefs": "SDEF", "swf": "GFXF", "tex": "TEXT", "vertexdata": "VTXD", "weightedprim": "PRIM",
	"wem": "WWEM", "wes": "WWES", "wwisebank": "WBNK", "wwiseevent": "WWEV",
}

// defaultType goes by a Resource ID's extension, or by the TYPE of ID.TYPE.
func defaultType(typed string) string {
	typed = resid.Clean(typed)
	dot := strings.LastIndexByte(typed, '.')
	extension := typed[dot+1:]
	if _, isRRID := rrid.ParseTyped(typed); isRRID && dot >= 0 && isTypeName(extension) {
		return strings.ToUpper(extension)
	}
	untagged := extension[strings.IndexByte(extension, '_')+1:]
	return cmp.Or(typeByExtension[resid.Lower(untagged)], "TEMP")
}

func isTypeName(name string) bool {
	return name != "" && len(name) <= 4 && strings.Trim(resid.Lower(name), "abcdefghijklmnopqrstuvwxyz0123456789") == ""
}

// storage follows the games, which leave streamed media as it is.
func storage(typeName string) (compressed, scrambled bool) {
	switch typeName {
	case "GFXV", "TEXD":
		return false, false
	case "TEXT", "WWEM", "WWES", "ERES", "LINE":
		return false, true
	}
	return true, true
}
