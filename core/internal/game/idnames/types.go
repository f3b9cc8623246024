package idnames

import (
	"cmp"
	"strings"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// UnknownType stands in a hash list's line where the type is not known, because other tools need one on every line.
const UnknownType = "UNKN"

// typeByExtension holds only the extensions that decide the type. It leaves out wwisebank, for example,
// which is WBNK for some events and WWEV for others.
var typeByExtension = map[string]string{
	"activities": "ORES", "aibz": "AIBZ", "airg": "AIRG", "asva": "ASVA", "atmd": "ATMD", "bechaml": "XMLB",
	"blobs": "ORES", "bonemask": "BMSK", "bonerig": "BORG", "boxc": "BOXC", "cascadinglanguagedependencies": "CLNG",
	"coll": "ALOC", "contracts": "ORES", "crmd": "CRMD", "dialogsoundtemplatelist": "DITL", "entityresource": "ERES",
	"enumtype": "ENUM", "environmentconfig": "ORES", "facefx": "FXAC", "gfx": "GFXI", "gfxatlas": "GFXA",
	"gfxv": "GFXV", "hik": "HIKC", "json": "JSON", "localized-textlist": "LOCR", "mate": "MATE", "mi": "MATI",
	"mipblock1": "TEXD", "navp": "NAVP", "physsys": "YSHP", "preload": "PREL", "repo": "REPO", "resourceidx": "GIDX",
	"rtlvid": "RTLV", "rtn": "MRTN", "rtr": "MRTR", "scatterdata": "SCDA", "sdefs": "SDEF", "swf": "GFXF",
	"tex": "TEXT", "unlockables": "ORES", "vertexdata": "VTXD", "videodb": "VIDB", "worldmapmeta": "WMDA",

	// The real lists that the tests read have no paths of these types.
	"dialogevent": "DLGE", "entitytemplate": "TEMP", "linkedprim": "PRIM", "prim": "PRIM", "sweetline": "LINE",
	"weightedprim": "PRIM", "wem": "WWEM", "wes": "WWES",
}

// entityTypes gives the types of an entitytype and of an entityblueprint, which depend on the source's extension.
var entityTypes = map[string]struct{ factory, blueprint string }{
	"aibt": {"AIBX", "AIBB"}, "aspect": {"ASET", "ASEB"}, "class": {"CPPT", "CBLU"}, "mat": {"ECPT", "ECPB"},
	"mi": {"MATT", "MATB"}, "sweetswitchgroup": {"WSWT", "DSWB"}, "uic": {"UICT", "UICB"},
	"wwisestategroup": {"WSGT", "WSGB"}, "wwiseswitchgroup": {"WSWT", "WSWB"},

	// The real lists that the tests read have no paths of these types.
	"brick": {"TEMP", "TBLU"}, "entity": {"TEMP", "TBLU"}, "entitytemplate": {"TEMP", "TBLU"},
}

// TypeOfPath returns the type that a Resource ID's extension implies, or 0 if the extension does not decide it.
func TypeOfPath(path string) rpkg.Type {
	if !strings.HasPrefix(path, "[") {
		return 0
	}
	// The part before an underscore is the platform's tag.
	extension := extensionOf(path)
	extension = extension[strings.IndexByte(extension, '_')+1:]
	switch extension {
	case "entitytype":
		return rpkg.TypeOf(entityTypes[sourceExtension(path)].factory)
	case "entityblueprint":
		return rpkg.TypeOf(entityTypes[sourceExtension(path)].blueprint)
	}
	return rpkg.TypeOf(typeByExtension[extension])
}

func extensionOf(path string) string { return resid.Lower(path[strings.LastIndexByte(path, '.')+1:]) }

func sourceExtension(path string) string {
	id, err := resid.Parse(path)
	if err != nil || len(id.Steps) != 1 {
		return ""
	}
	return extensionOf(id.Source)
}

// ListedType returns the type that the hash list gives an ID, or 0.
func (n Names) ListedType(id rrid.ID) rpkg.Type {
	at := n.List.Find(id)
	if at < 0 {
		return 0
	}
	return KnownType(n.List.At(at).Type)
}

// KnownType returns 0 for [UnknownType], and any other type as it is.
func KnownType(kind rpkg.Type) rpkg.Type {
	if kind == rpkg.TypeOf(UnknownType) {
		return 0
	}
	return kind
}

// WithType makes a path's entry fit for a hash list. If the entry has no type, it gets the one that the path
// implies, or else [UnknownType].
func WithType(entry hashlist.Entry) hashlist.Entry {
	entry.Type = cmp.Or(KnownType(entry.Type), TypeOfPath(entry.Text), rpkg.TypeOf(UnknownType))
	return entry
}
