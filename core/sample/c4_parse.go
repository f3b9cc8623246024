package sample

import "strings"

type sourceKind int

const (
	looseFile sourceKind = iota
	folder
	pack
)

// sourceSpec is one entry at the top of a Data folder. A loose file is its own only file.
type sourceSpec struct {
	line  int
	name  string
	kind  sourceKind
	files []fileSpec
}

type fileSpec struct {
	path    string
	content []byte
}

// c4Parser's methods return how to fix a line, or "" when they took it.
type c4Parser struct {
	sources     []*sourceSpec
	source      *sourceSpec
	top, inside paths
	files       int
}

func parseC4(b *Built, contents string) []*sourceSpec {
	p := c4Parser{top: paths{}}
	for l := range lines(contents) {
		take := p.startSource
		if l.indented {
			take = p.addFile
		}
		if fix := take(l); fix != "" {
			b.refuse(l.number, "%s", fix)
		}
		if p.files > maxResources || len(p.top) > maxSources {
			break
		}
	}
	return p.sources
}

func (p *c4Parser) startSource(l line) string {
	file, hasContent := parseFile(l.text, "Data")
	name, isFolder := strings.CutSuffix(file.path, "/")
	p.source = &sourceSpec{line: l.number, name: name}
	p.inside = paths{}
	switch {
	case isFolder:
		p.source.kind = folder
	case hasExtension(name, ".pak") && !hasContent:
		p.source.kind = pack
	default:
		p.source.files = []fileSpec{file}
	}
	if isFolder && hasContent {
		return "A folder has no content of its own. Put its files below it, indented."
	}
	if strings.Contains(name, "/") {
		return "A top-level name has no slash inside it. Name a folder, such as Demo/, and indent the files below it."
	}
	if fix := p.top.claim(name, isFolder); fix != "" {
		return fix
	}
	if len(p.top) > maxSources {
		return "A made-up Data folder has at most 500 top-level entries. Remove this one and those below."
	}
	p.sources = append(p.sources, p.source)
	return ""
}

func (p *c4Parser) addFile(l line) string {
	if p.source == nil || p.source.kind == looseFile {
		return "Put a folder, such as Demo/, or a pack, such as Demo.pak, on an unindented line above this one."
	}
	file, _ := parseFile(l.text, p.source.name)
	if strings.HasSuffix(file.path, "/") {
		return "Write each file's whole path, such as Forest/Wood.tex; inner folders need no line of their own."
	}
	if p.source.kind == pack && !packable(file.path) {
		return "A pack holds only visible files with an extension of 1 to 4 characters, such as Forest/Wood.tex. " +
			"Rename this one."
	}
	if fix := p.inside.claim(file.path, false); fix != "" {
		return fix
	}
	p.files++
	if p.files > maxResources {
		return "A made-up Data folder has at most 5,000 files. Remove this one and those below."
	}
	p.source.files = append(p.source.files, file)
	return ""
}

func parseFile(text, source string) (file fileSpec, hasContent bool) {
	path, content, hasContent := strings.Cut(text, "=")
	path = strings.ReplaceAll(strings.TrimSpace(path), `\`, "/")
	content = strings.TrimSpace(content)
	if hasContent {
		return fileSpec{path, []byte(content)}, true
	}
	// Sizes vary, as they would in a game, and stay small enough for 5,000 files.
	label := []byte(path + " from " + source + "\n")
	return fileSpec{path, padWithNoise(label, len(label)+between(seeded(label), 100, 3000))}, false
}
