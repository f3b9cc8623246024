package sample

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/smf"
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
	// replacements are the resources of its replaces lines, by their files' names.
	replacements map[string]*resourceSpec
}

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
		files: map[string][]byte{}, taken: paths{}, replacements: map[string]*resourceSpec{},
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

func (p *glacierParser) describeMod(line int, keyword, rest string) string {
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
		p.changes = append(p.changes, change{keyword: keyword, id: smf.Strings, place: []string{subject}})
	case "file":
		return p.addAnyFile(subject, value)
	case "replaces":
		return p.replaceInMod(line, subject, value)
	case sets, removes, creates:
		return p.patchEntity(keyword, subject, value)
	case "repository":
		return p.patchItems(keyword, smf.Repository, subject, value, repositoryEnding, nested(subject, value))
	case "unlockable":
		return p.patchItems(keyword, smf.Unlockables, subject, value, unlockablesEnding, nested(subject, value))
	case appends:
		operation := map[string]any{"op": "add", "path": "/" + subject + "/-", "value": jsonValue(value)}
		return p.patchItems(keyword, smf.Unlockables, subject, value, ".JSON.patch.json", map[string]any{
			"file": smf.Unlockables, "type": "ORES", "patch": []any{operation},
		})
	default:
		return "In a mod, begin the line with name, description, off, requires, incompatible, before, after, option, " +
			"replaces, sets, removes, creates, repository, unlockable, appends, says, script or file."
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
}

// addModFile returns the file's path in the mod.
func (p *glacierParser) addModFile(name string, data []byte) (path, fix string) {
	m := p.mod
	path = m.folder + "/chunk0/" + name
	if fix := m.taken.claim(path, false); fix != "" {
		return "", fix
	}
	p.resources++
	m.section["contentFolders"] = []string{m.folder}
	m.files[path] = data
	return path, ""
}

const repositoryEnding, unlockablesEnding = ".repository.json", ".unlockables.json"

func (p *glacierParser) addAnyFile(name, text string) string {
	if strings.HasSuffix(name, repositoryEnding) {
		p.changes = append(p.changes, change{id: smf.Repository})
	} else if strings.HasSuffix(name, unlockablesEnding) {
		p.changes = append(p.changes, change{id: smf.Unlockables})
	}
	_, fix := p.addModFile(name, []byte(text))
	return fix
}

func (p *glacierParser) replaceInMod(line int, typed, text string) string {
	id, fix := p.identify(typed)
	if fix != "" {
		return fix
	}
	r := &resourceSpec{line: line, id: id, typeName: defaultType(typed)}
	// A bare ID does not tell its type, but a copy that has been described may.
	for _, pkg := range p.packages {
		for _, described := range pkg.resources {
			if described.id == id && !strings.Contains(typed, ".") {
				r.typeName = described.typeName
			}
		}
	}
	if text != "" || r.typeName != "GFXI" {
		r.text = []string{cmp.Or(text, id.String()+" from "+p.mod.id)}
	}
	path, fix := p.addModFile(id.String()+"."+r.typeName, nil)
	if fix == "" {
		p.mod.replacements[path] = r
	}
	return fix
}

// lastWord splits off the last word, which is empty if there is only one.
func lastWord(text string) (rest, word string) {
	at := strings.LastIndexByte(text, ' ')
	if at < 0 {
		return text, ""
	}
	return strings.TrimSpace(text[:at]), text[at+1:]
}

// patchEntity takes a resource and, as its last word, an entity and perhaps a property. The patch's file stays empty
// until the whole game is known.
func (p *glacierParser) patchEntity(keyword, subject, value string) string {
	typed, word := lastWord(subject)
	place := strings.SplitN(word, "/", 2)
	switch {
	case keyword == sets && len(place) < 2:
		return "Write it like sets [assembly:/door.entity].entitytype Door/m_bLocked = true."
	case keyword != sets && (word == "" || len(place) > 1 || value != ""):
		return "Write it like " + keyword + " [assembly:/door.entity].entitytype Door."
	}
	id, fix := p.identify(typed)
	if fix != "" {
		return fix
	}
	c := change{keyword: keyword, id: id, place: place, value: parseValue(value), mod: p.mod}
	if c.value == nil {
		return tooDeep
	}
	c.file, fix = p.addModFile(p.mod.nextName(".entity.patch.json"), nil)
	if fix == "" {
		p.changes = append(p.changes, c)
	}
	return fix
}

const tooDeep = "This value is nested too deeply. Simplify it."

func (m *modSpec) nextName(ending string) string {
	return "change" + strconv.Itoa(len(m.files)+1) + ending
}

func (p *glacierParser) patchItems(keyword string, id rrid.ID, place, value, ending string, content any) string {
	compact, err := json.Marshal(content)
	if err != nil {
		return tooDeep
	}
	file, err := jsontree.Parse(compact)
	if err != nil {
		return tooDeep
	}
	_, fix := p.addModFile(p.mod.nextName(ending), file.Indented())
	if fix == "" {
		p.changes = append(p.changes,
			change{keyword: keyword, id: id, place: strings.Split(place, "/"), value: parseValue(value)})
	}
	return fix
}

// lack takes a resource and perhaps, as its last word, a place in it.
func (p *glacierParser) lack(words string) string {
	typed, place := lastWord(words)
	if strings.Contains(place, "]") {
		typed, place = words, ""
	}
	id, fix := p.identify(typed)
	if fix == "" {
		p.lacking[lack{id, place}] = true
	}
	return fix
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

// parseValue is [jsonValue] as a tree. It is nil if that would be too deep.
func parseValue(text string) *jsontree.Value {
	if !json.Valid([]byte(text)) {
		return jsontree.NewString(strings.TrimSpace(text))
	}
	value, err := jsontree.Parse([]byte(text))
	if err != nil {
		return nil
	}
	return value
}
