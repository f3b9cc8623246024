package sample

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
)

// modSpec is a Simple Mod Framework mod.
type modSpec struct {
	// home is its folder's path below Mods.
	id, home string
	off      bool
	// manifest is as it will be written, and section is its top or its latest option.
	manifest, section map[string]any
	// folder is the content folder of that section, and active is false within an option that is off.
	folder  string
	active  bool
	options []string
	files   map[string][]byte
	taken   paths
	// writes is what a deploy would put in the game's patch.
	writes map[rrid.ID]string
}

const (
	repositoryID  rrid.ID = 0x00204D1AFD76AB13
	unlockablesID rrid.ID = 0x0057C2C3941115CA
	stringsID     rrid.ID = 0x00F5817876E691F1
)

func (p *glacierParser) startMod(words string) string {
	words, home, _ := strings.Cut(words, " in ")
	id, version, _ := strings.Cut(words, " ")
	home = cmp.Or(strings.TrimSpace(home), id)
	manifest := map[string]any{
		"id": id, "name": id, "description": "", "authors": []string{},
		"version": cmp.Or(strings.TrimSpace(version), "1.0.0"), "frameworkVersion": "2.33.0",
	}
	p.mod = &modSpec{
		id: id, home: home, manifest: manifest, section: manifest, folder: "content", active: true, options: []string{},
		files: map[string][]byte{}, taken: paths{}, writes: map[rrid.ID]string{},
	}
	p.pack = nil
	p.resource = nil
	if id == "" || strings.Contains(id, "/") {
		return "Follow mod with an ID, such as Author.MyMod, and optionally a version and then in and a folder."
	}
	if fix := p.files.claim(home, true); fix != "" {
		return fix
	}
	p.mods = append(p.mods, p.mod)
	return ""
}

var mentionKeys = map[string]string{
	"requires": "requirements", "incompatible": "incompatibilities", "before": "loadBefore", "after": "loadAfter",
}

func (p *glacierParser) describeMod(keyword, rest string) string {
	m := p.mod
	subject, value, _ := strings.Cut(rest, " = ")
	subject = strings.TrimSpace(subject)
	switch keyword {
	case "name", "description":
		m.manifest[keyword] = rest
	case "off":
		m.off = true
	case "script":
		m.list("scripts", "script.ts")
	case "requires", "incompatible", "before", "after":
		m.mention(mentionKeys[keyword], rest)
	case "option":
		m.startOption(rest)
	case "says":
		m.say(subject, value)
	case "file":
		return p.addModFile(subject, []byte(value))
	case "replaces":
		return p.replaceInMod(subject, value)
	case "sets":
		return p.setProperty(subject, value)
	case "repository":
		return p.patchInMod(repositoryID, "REPO", "repository.json", nested(subject, value))
	case "unlockable":
		return p.patchInMod(unlockablesID, "ORES", "unlockables.json", nested(subject, value))
	case "appends":
		operation := map[string]any{"op": "add", "path": "/" + subject + "/-", "value": jsonValue(value)}
		return p.patchInMod(unlockablesID, "ORES", "JSON.patch.json", map[string]any{
			"file": unlockablesID, "type": "ORES", "patch": []any{operation},
		})
	default:
		return "In a mod, begin the line with name, description, off, requires, incompatible, before, after, option, " +
			"replaces, sets, repository, unlockable, appends, says, script or file."
	}
	return ""
}

func (m *modSpec) list(key string, item any) {
	items, _ := m.section[key].([]any)
	m.section[key] = append(items, item)
}

func (m *modSpec) mention(key, words string) {
	id, versions, hasVersions := strings.Cut(words, " ")
	if hasVersions {
		m.list(key, []string{id, strings.TrimSpace(versions)})
	} else {
		m.list(key, id)
	}
}

func (m *modSpec) startOption(words string) {
	name, off := strings.CutSuffix(words, " off")
	option := map[string]any{"name": name, "type": "checkbox", "enabledByDefault": !off}
	options, _ := m.manifest["options"].([]any)
	m.manifest["options"] = append(options, option)
	m.section = option
	m.folder = "option" + strconv.Itoa(len(options)+1)
	m.active = !off
	if m.active {
		m.options = append(m.options, name)
	}
}

func (m *modSpec) say(key, text string) {
	if m.section["localisation"] == nil {
		m.section["localisation"] = map[string]map[string]string{"english": {}}
	}
	m.section["localisation"].(map[string]map[string]string)["english"][key] = text
	m.write(stringsID, "LOCR")
}

func (m *modSpec) write(id rrid.ID, kind string) {
	if m.active {
		m.writes[id] = kind
	}
}

func (p *glacierParser) addModFile(name string, data []byte) string {
	m := p.mod
	name = m.folder + "/chunk0/" + name
	if fix := m.taken.claim(name, false); fix != "" {
		return fix
	}
	p.resources++
	m.section["contentFolders"] = []string{m.folder}
	m.files[name] = data
	return ""
}

func (p *glacierParser) replaceInMod(typed, text string) string {
	id, fix := p.identify(typed)
	if fix != "" {
		return fix
	}
	kind := defaultType(typed)
	p.mod.write(id, kind)
	return p.addModFile(id.String()+"."+kind, []byte(cmp.Or(text, id.String()+" from "+p.mod.id)))
}

// setProperty takes a resource and, as its last word, an entity and a property.
func (p *glacierParser) setProperty(subject, value string) string {
	at := strings.LastIndexByte(subject, ' ')
	entity, property, named := strings.Cut(subject[at+1:], "/")
	if at < 0 || !named {
		return "Write it like sets [assembly:/door.entity].entitytype 00ab/m_bLocked = true."
	}
	id, fix := p.identify(strings.TrimSpace(subject[:at]))
	if fix != "" {
		return fix
	}
	blueprint := rrid.Hash(id.String(), 0)
	p.mod.write(blueprint, "TBLU")
	change := map[string]any{"SetPropertyValue": map[string]any{"property_name": property, "value": jsonValue(value)}}
	patch := []any{map[string]any{"SubEntityOperation": []any{entity, change}}}
	return p.patchInMod(id, "TEMP", "entity.patch.json", map[string]any{
		"tempHash": id, "tbluHash": blueprint, "patch": patch, "patchVersion": 6,
	})
}

func (p *glacierParser) patchInMod(id rrid.ID, kind, ending string, content any) string {
	data, err := json.MarshalIndent(content, "", "\t")
	if err != nil {
		return "This value is nested too deeply. Simplify it."
	}
	p.mod.write(id, kind)
	return p.addModFile("change"+strconv.Itoa(len(p.mod.files)+1)+"."+ending, data)
}

// nested makes {"a": {"b": value}} of a/b.
func nested(place, value string) any {
	result := jsonValue(value)
	for _, key := range slices.Backward(strings.Split(place, "/")) {
		result = map[string]any{key: result}
	}
	return result
}

// jsonValue takes what is not JSON for a string.
func jsonValue(text string) any {
	if json.Valid([]byte(text)) {
		return json.RawMessage(text)
	}
	return strings.TrimSpace(text)
}
