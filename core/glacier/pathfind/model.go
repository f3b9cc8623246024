package pathfind

import (
	"context"
	"iter"
	"strings"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rpkg"
)

// model is what the known paths teach. Finds do not change it, so shards agree whatever order they meet them in.
type model struct {
	ctx      context.Context
	examples []example
	// files has one example of each source file.
	files []example

	// leads go by a file's format.
	leads map[string]*leads
	// Endings go by the format of the file, or by the outer extension that they stand in for.
	fileEndings, leafEndings, outerEndings table
	// typeEndings and typePlaces go by a type's name. A place is a folder and a format.
	typeEndings, typePlaces table
	// Tails are the rest of a path or of a file's name. They go by the word before, or by the folder.
	wordTails, folderTails, nameTails table
	// swaps and siblings go by the word or the folder's name that they stand in for.
	swaps, siblings table
	// followers are words, from hints too. They go by the word before.
	followers table
	// Places go by a folder that has the same names, and by a word that their names have.
	relatedPlaces, wordPlaces table
}

func learnModel(ctx context.Context, task Task) (*model, error) {
	m := &model{ctx: ctx, examples: sample(ctx, task, maxExamples)}
	m.learnFiles()
	m.learnEndings()
	m.learnTails()
	m.learnSwaps()
	m.learnFollowers(task)
	m.learnPlaces()
	m.learnSiblings()
	m.ctx, m.examples, m.files = nil, nil, nil
	return m, ctx.Err()
}

// each yields examples until the context ends.
func (m *model) each(examples []example) iter.Seq[example] {
	return func(yield func(example) bool) {
		for i, e := range examples {
			if checkEvery(m.ctx, i) != nil || !yield(e) {
				return
			}
		}
	}
}

func (m *model) learnFiles() {
	const maxLeads, leastShare = 3, 0.15
	endings, met := tally{}, map[string]bool{}
	for e := range m.each(m.examples) {
		if file := e.text[:e.fileDot+len(e.format())]; !met[file] {
			met[file], m.files = true, append(m.files, e)
		}
		if e.hasMember() && e.leafName() == e.fileName() && e.leafDot < len(e.text) {
			endings.addOption(e.format(), option{e.text[e.fileDot:e.leaf], e.text[e.leafDot:]}, e.weight)
		} else {
			endings.add(e.format(), e.text[e.fileDot:], e.weight)
		}
	}
	m.leads = map[string]*leads{}
	for format, ranked := range endings.ranked(m.ctx) {
		l, sources := &leads{format: format}, map[string]bool{}
		for _, w := range ranked {
			if len(l.endings) == maxLeads || w.weight < leastShare*ranked[0].weight {
				break
			}
			// Resources made from one source come together, so one of them is enough.
			if source, _, _ := strings.Cut(w.text+w.format, "]"); !sources[source] {
				sources[source], l.endings = true, append(l.endings, lead{w.text, w.format})
			}
		}
		m.leads[format] = l
	}
}

func (m *model) learnEndings() {
	file, leaf, byType := tally{}, tally{}, tally{}
	var extensions groups
	for e := range m.each(m.examples) {
		file.add(e.format(), e.text[e.fileDot:], e.weight)
		leaf.add(e.format(), e.text[e.leafDot:], e.weight)
		byType.add(typeKey(e.kind), e.text[e.fileDot:], e.weight)
		file.add(anyContext, e.text[e.fileDot:], e.weight)
		if dot := strings.LastIndexByte(e.text, '.'); dot >= 0 {
			extensions.add(mix(0, e.text[:dot]), option{text: e.text[dot:]})
		}
	}
	outer := extensions.standIns(m.ctx)
	m.fileEndings, m.leafEndings = file.table(m.ctx, "file endings", nil), leaf.table(m.ctx, "leaf endings", nil)
	m.outerEndings, m.typeEndings = outer.table(m.ctx, "outer endings", nil), byType.table(m.ctx, "type endings", nil)
}

// anyContext is the context under which a table has the options of all its others.
const anyContext = "*"

func typeKey(kind rpkg.Type) string {
	if kind == 0 {
		return anyContext
	}
	return kind.String()
}

func (m *model) learnTails() {
	byWord, byFolder, names := tally{}, tally{}, tally{}
	for e := range m.each(m.examples) {
		for start, end := range wordsIn(e.text, e.leaf, e.leafDot) {
			byWord.add(e.text[start:end]+e.leafFormat(), e.text[end:], e.weight)
			byFolder.add(e.text[:e.leaf], e.text[start:], e.weight)
		}
	}
	for e := range m.each(m.files) {
		for start, end := range wordsIn(e.text, e.file, e.fileDot) {
			names.add(e.text[start:end], e.text[end:e.fileDot], 1)
			names.add(anyContext, e.text[end:e.fileDot], 1)
		}
	}
	m.wordTails, m.folderTails = byWord.table(m.ctx, "word tails", nil), byFolder.table(m.ctx, "folder tails", nil)
	m.nameTails = names.table(m.ctx, "name tails", nil)
}

// learnSwaps compares names that differ in one word.
func (m *model) learnSwaps() {
	var words groups
	met := map[string]bool{}
	for e := range m.each(m.examples) {
		for _, name := range [...]string{e.fileName(), e.leafName()} {
			if met[name] {
				continue
			}
			met[name] = true
			for start, end := range wordsIn(name, 0, len(name)) {
				surroundings := mix(0, name[:start], name[end:])
				if end-start == len(name) {
					surroundings = mix(0, e.folder())
				}
				words.add(surroundings, option{text: name[start:end]})
			}
		}
	}
	m.swaps = words.standIns(m.ctx).table(m.ctx, "swaps", nil)
}

func (m *model) learnFollowers(task Task) {
	followers, met := tally{}, map[string]bool{}
	count := func(name string) {
		if met[name] || len(met) >= 2*maxExamples {
			return
		}
		met[name] = true
		previous := ""
		for start, end := range wordsIn(name, 0, len(name)) {
			followers.add(previous, name[start:end], 1)
			followers.add(anyContext, name[start:end], 1)
			previous = name[start:end]
		}
	}
	for e := range m.each(m.examples) {
		count(e.fileName())
		count(e.leafName())
	}
	for i, target := range task.Targets {
		if checkEvery(m.ctx, i) != nil {
			return
		}
		if len(target.Text) <= maxLength {
			count(resid.Lower(target.Text))
		}
	}
	m.followers = followers.table(m.ctx, "followers", nil)
}

func (m *model) learnPlaces() {
	byType, byWord := tally{}, tally{}
	for e := range m.each(m.examples) {
		byType.addOption(typeKey(e.kind), option{e.folder(), e.format()}, e.weight)
		byType.addOption(anyContext, option{e.folder(), e.format()}, e.weight)
	}
	var related groups
	for e := range m.each(m.files) {
		place, name := option{e.folder(), e.format()}, e.fileName()
		for start, end := range wordsIn(name, 0, len(name)) {
			byWord.addOption(name[start:end], place, 1)
			if start > 0 || end == len(name) {
				related.add(mix(0, name[:end]), place)
			}
		}
	}
	m.typePlaces, m.wordPlaces = byType.table(m.ctx, "type places", m.leads), byWord.table(m.ctx, "word places", m.leads)
	m.relatedPlaces = related.standIns(m.ctx).table(m.ctx, "related places", m.leads)
}

// learnSiblings compares files whose paths differ in one folder, and perhaps in format.
func (m *model) learnSiblings() {
	var folders groups
	for e := range m.each(m.files) {
		for start, end := range foldersIn(e.folder()) {
			sibling := option{e.text[start:end], e.format()}
			folders.add(mix(0, e.text[:start], e.text[end:e.fileDot]), sibling)
			folders.add(mix(1, e.text[:start], e.text[end:e.file]), sibling)
		}
	}
	m.siblings = folders.standIns(m.ctx).table(m.ctx, "siblings", m.leads)
}
