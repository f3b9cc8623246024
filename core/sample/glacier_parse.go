package sample

import (
	"path"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/entity"
)

// install is what a Glacier text describes.
type install struct {
	scheme   rrid.Scheme
	packages []*packageSpec
	mods     []*modSpec
	// deployed counts the mods whose work is in the game's patch 300.
	deployed int
	// wrongChecksum has the definition encrypted, so that it has a checksum to get wrong.
	wrongChecksum bool
	// lifelike gives resources the real formats of their types.
	lifelike bool
	// changes are the mods' patches. The game supplies what they patch, unless it is lacking.
	changes []change
	lacking map[lack]bool
	// supplied has the entities and properties that are added to each TBLU and its TEMPs, by the TBLU.
	supplied map[rrid.ID][]entity.Draft
}

type packageSpec struct {
	line  int
	file  string
	patch bool
	// header is the name that a version 2 header follows.
	header      mount.Name
	headerGiven bool
	damage      string
	resources   []*resourceSpec
	deletions   []rrid.ID
	// imagined is true of a base that the text does not describe. It holds what the mods patch, so that they can be
	// deployed, and is not among the game's files.
	imagined bool
}

type resourceSpec struct {
	line       int
	id         rrid.ID
	typeName   string
	text       []string
	size       int
	references []rpkg.Reference
	says       []saying
	entities   []string
}

// glacierParser's methods return how to fix a line, or "" when they took it.
// A refused package or resource still becomes the current one, so that the lines
// below it are neither reported again nor given to the one above.
type glacierParser struct {
	install
	built     *Built
	files     paths
	pack      *packageSpec
	resource  *resourceSpec
	mod       *modSpec
	resources int
}

func parseGlacier(b *Built, contents string) install {
	p := glacierParser{built: b, files: paths{}}
	p.lacking, p.supplied = map[lack]bool{}, map[rrid.ID][]entity.Draft{}
	for l := range lines(contents) {
		if fix := p.take(l); fix != "" {
			b.refuse(l.number, "%s", fix)
		}
		if p.resources > maxResources || len(p.files) > maxSources {
			break
		}
	}
	p.supply()
	return p.install
}

func (p *glacierParser) take(l line) string {
	keyword, rest := firstWord(l.text)
	isPackage := hasExtension(l.text, ".rpkg")
	switch {
	case isPackage:
	case keyword == "mod":
		return p.startMod(rest)
	case keyword == "deployed":
		p.deployed = len(p.mods)
		return ""
	case keyword == "lacks":
		return p.lack(rest)
	case p.mod != nil:
		return p.describeMod(l.number, keyword, rest)
	}
	switch keyword {
	case "lifelike":
		p.lifelike = true
		return ""
	case "game":
		return p.chooseGame(rest)
	case "adds", "deletes", "header", "damaged":
		if keyword == "damaged" && strings.EqualFold(rest, damageChecksum) {
			p.wrongChecksum = true
			return ""
		}
		if p.pack == nil {
			return "Put a package's name, such as chunk0.rpkg, on a line above this one."
		}
		return p.describePackage(l.number, keyword, rest)
	case "type", "text", "size", "needs", "wants", "says", "entity":
		if p.resource == nil {
			return "Put this below the adds line of the resource that it describes."
		}
		return p.describeResource(keyword, rest)
	}
	if !isPackage {
		return "Begin the line with adds, deletes, type, text, size, needs, wants, says, entity, header or damaged, " +
			"name a package, such as chunk0.rpkg, or start a framework mod with mod."
	}
	return p.startPackage(l)
}

func (p *glacierParser) chooseGame(words string) string {
	if p.pack != nil {
		return "Move the game line to the top."
	}
	scheme, err := rrid.NewScheme(firstWord(words))
	if err != nil {
		return `Write "game hitman" or "game first-light", then optionally one of its platforms, such as pc or ps5.`
	}
	p.scheme = scheme
	return ""
}

func (p *glacierParser) startPackage(l line) string {
	name := mount.IntendedName(path.Base(l.text))
	p.pack = &packageSpec{line: l.number, file: l.text, header: name, patch: name.Role == mount.Patch}
	p.resource = nil
	p.mod = nil
	if fix := p.files.claim(l.text, false); fix != "" {
		return fix
	}
	if len(p.files) > maxSources {
		return "A made-up game has at most 500 packages. Remove this one and those below."
	}
	p.packages = append(p.packages, p.pack)
	return ""
}

func (p *glacierParser) describePackage(line int, keyword, value string) string {
	switch keyword {
	case "adds":
		return p.startResource(line, value)
	case "deletes":
		p.resource = nil
		if !p.pack.patch {
			return "Only a patch can delete. Move this line to a package such as chunk0patch1.rpkg."
		}
		id, fix := p.identify(value)
		if fix == "" {
			p.pack.deletions = append(p.pack.deletions, id)
		}
		return fix
	case "header":
		name := mount.IntendedName(value)
		if name.Partition == "" {
			return "Follow header with a package's name, such as chunk1patch2."
		}
		p.pack.header = name
		p.pack.headerGiven = true
	case "damaged":
		damage := strings.ToLower(value)
		if damage != damageCut && damage != damageTableSize {
			return `Write "damaged cut", "damaged table-size" or, for the definition, "damaged checksum".`
		}
		p.pack.damage = damage
	}
	return ""
}

func (p *glacierParser) startResource(line int, typed string) string {
	id, fix := p.identify(typed)
	p.resource = &resourceSpec{line: line, id: id, typeName: defaultType(typed)}
	if fix != "" {
		return fix
	}
	p.resources++
	if p.resources > maxResources {
		return "A made-up game has at most 5,000 resources. Remove this one and those below."
	}
	p.pack.resources = append(p.pack.resources, p.resource)
	return ""
}

func (p *glacierParser) describeResource(keyword, value string) string {
	r := p.resource
	switch keyword {
	case "type":
		if !isTypeName(value) {
			return "Give a type of up to four letters or digits, such as PRIM."
		}
		r.typeName = strings.ToUpper(value)
	case "text":
		r.text = append(r.text, value)
	case "size":
		size, err := strconv.Atoi(strings.ReplaceAll(value, ",", ""))
		if err != nil || size < 0 || size > maxSize {
			return "Give a size in bytes, from 0 to 1048576."
		}
		r.size = size
	case "says":
		return r.say(value)
	case "entity":
		return r.addEntity(value)
	case "needs":
		return p.refer(rpkg.Normal, value)
	case "wants":
		return p.refer(rpkg.Weak, value)
	}
	return ""
}

func (p *glacierParser) refer(kind rpkg.Kind, typed string) string {
	id, fix := p.identify(typed)
	if fix == "" {
		p.resource.references = append(p.resource.references, rpkg.Reference{ID: id, Flag: rpkg.FlagsFirst.Flag(kind)})
	}
	return fix
}

func (p *glacierParser) identify(typed string) (id rrid.ID, fix string) {
	// Sixteen digits are always hexadecimal here, because shared links have made-up IDs such as 1111111111111111.
	if id, ok := p.scheme.Parse(typed); ok {
		return id, ""
	}
	if id, ok := p.scheme.ParseTyped(typed); ok {
		return id, ""
	}
	path := resid.Clean(typed)
	if _, err := resid.Parse(path); err != nil {
		return 0, "Write a Resource ID, such as [assembly:/props/crate.prim].prim, or an RRID of 16 hex digits."
	}
	return p.built.remember(p.scheme, path), ""
}
