package pathfind

import (
	"context"
	"iter"
	"strings"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/internal/base/parallel"
)

// learner fills a model. Once its context ends, each step returns early.
type learner struct {
	*model
	ctx       context.Context
	gamePaths *gamePaths
	examples  []example
	// files has one example of each source file.
	files []example
}

func learnModel(ctx context.Context, task Task, s *gamePaths) (*model, error) {
	l := &learner{model: &model{}, ctx: ctx, gamePaths: s, examples: s.examples(ctx, task.Known)}
	l.learnFiles()
	l.learnHints()
	// Each of these fills its own tables. The slowest are first.
	steps := []func(){
		l.learnFrames, l.learnTails, l.learnPlaces, l.learnWords, l.learnSiblings, l.learnEndings, l.learnSwaps,
		l.learnHeads, l.learnMembers, l.learnFollowers, l.learnParameters, l.learnHintedTypes,
	}
	err := parallel.Each(ctx, len(steps), nil, func(i int) error {
		steps[i]()
		return nil
	})
	if err != nil {
		return nil, err
	}
	return l.model, ctx.Err()
}

// each yields examples until the context ends.
func (l *learner) each(examples []example) iter.Seq[example] {
	return func(yield func(example) bool) {
		for i, e := range examples {
			if checkEvery(l.ctx, i) != nil || !yield(e) {
				return
			}
		}
	}
}

// learnFiles picks one example of each source file, and works out the leads of each format.
func (l *learner) learnFiles() {
	const maxLeads, leastShare = 2, 0.15
	endings := tally{}
	seen := map[string]bool{}
	for e := range l.each(l.examples) {
		if file := e.text[:e.fileDot+len(e.format())]; !seen[file] {
			seen[file] = true
			l.files = append(l.files, e)
		}
		if e.hasMember() && e.leafName() == e.fileName() && e.leafDot < len(e.text) {
			endings.addOption(e.format(), option{e.text[e.fileDot:e.leaf], e.text[e.leafDot:]}, e.weight)
		} else {
			endings.add(e.format(), e.text[e.fileDot:], e.weight)
		}
	}
	l.leads = map[string]*leads{}
	for format, ranked := range endings.ranked(l.ctx) {
		best := &leads{format: format}
		sources := map[string]bool{}
		for _, w := range ranked {
			if len(best.endings) == maxLeads || w.weight < leastShare*ranked[0].weight {
				break
			}
			// Resources made from one source come together, so one of them is enough.
			if source, _, _ := strings.Cut(w.text+w.format, "]"); !sources[source] {
				sources[source] = true
				best.endings = append(best.endings, lead{w.text, w.format})
			}
		}
		l.leads[format] = best
	}
}

// learnEndings learns what follows the name of a file or a member, by the file's format and by the resource's type.
func (l *learner) learnEndings() {
	file, leaf, byType := tally{}, tally{}, tally{}
	var extensions groups
	for e := range l.each(l.examples) {
		file.add(e.format(), e.text[e.fileDot:], e.weight)
		leaf.add(e.format(), e.text[e.leafDot:], e.weight)
		byType.add(typeKey(e.kind), e.text[e.fileDot:], e.weight)
		file.add(anyContext, e.text[e.fileDot:], e.weight)
		if dot := strings.LastIndexByte(e.text, '.'); dot >= 0 {
			extensions.add(hashTexts(0, e.text[:dot]), option{text: e.text[dot:]})
		}
	}
	outer := extensions.substitutes(l.ctx)
	l.fileEndings = file.table(l.ctx, "file endings", nil)
	l.leafEndings = leaf.table(l.ctx, "leaf endings", nil)
	l.outerEndings = outer.table(l.ctx, "outer endings", nil)
	l.typeEndings = byType.table(l.ctx, "type endings", nil)
}

// learnTails learns how names go on after a given word, and how they end in a given folder.
func (l *learner) learnTails() {
	byWord, byFolder, names := tally{}, tally{}, tally{}
	for e := range l.each(l.examples) {
		for start, end := range wordsIn(e.text, e.leaf, e.leafDot) {
			byWord.add(e.text[start:end]+e.leafFormat(), e.text[end:], e.weight)
			byFolder.add(e.text[:e.leaf], e.text[start:], e.weight)
		}
	}
	for e := range l.each(l.files) {
		for start, end := range wordsIn(e.text, e.file, e.fileDot) {
			names.add(e.text[start:end], e.text[end:e.fileDot], e.trust)
			names.add(anyContext, e.text[end:e.fileDot], e.trust)
		}
	}
	l.tailsByWord = byWord.table(l.ctx, "word tails", nil)
	l.tailsByFolder = byFolder.table(l.ctx, "folder tails", nil)
	l.nameTailsByWord = names.table(l.ctx, "name tails", nil)
	if tails := l.nameTailsByWord[anyContext]; tails != nil {
		// Every name has the empty tail, so that comes first.
		l.usualTail = tails.texts[min(1, len(tails.texts)-1)]
	}
}

// learnHeads learns how names begin before a given word, and which words each folder's names use.
func (l *learner) learnHeads() {
	byWord, words := tally{}, tally{}
	seen := map[string]bool{}
	for e := range l.each(l.examples) {
		if seen[e.text[:e.leafDot]] {
			continue
		}
		seen[e.text[:e.leafDot]] = true
		for start, end := range wordsIn(e.text, e.leaf, e.leafDot) {
			byWord.add(e.text[start:end], e.text[e.leaf:start], e.trust)
			words.add(e.folder(), e.text[start:end], e.trust)
		}
	}
	l.headsByWord = byWord.table(l.ctx, "word heads", nil)
	l.folderWords = words.table(l.ctx, "folder words", nil)
}

// learnMembers learns which members tend to be in the same file.
func (l *learner) learnMembers() {
	var members groups
	for e := range l.each(l.examples) {
		if e.hasMember() {
			members.add(hashTexts(0, e.text[:e.leaf]), option{text: e.text[e.leaf:]})
		}
	}
	l.relatedMembers = members.substitutes(l.ctx).table(l.ctx, "related members", nil)
}

// learnSwaps learns which words replace each other, from names that differ in only one word.
func (l *learner) learnSwaps() {
	var words groups
	seen := map[string]bool{}
	for e := range l.each(l.examples) {
		for _, name := range [...]string{e.fileName(), e.leafName()} {
			if seen[name] {
				continue
			}
			seen[name] = true
			for start, end := range wordsIn(name, 0, len(name)) {
				surroundings := hashTexts(0, name[:start], name[end:])
				if end-start == len(name) {
					surroundings = hashTexts(0, e.folder())
				}
				words.add(surroundings, option{text: name[start:end]})
			}
		}
	}
	l.swaps = words.substitutes(l.ctx).table(l.ctx, "swaps", nil)
}

// learnFollowers learns which words come directly after a given word.
func (l *learner) learnFollowers() {
	followers := tally{}
	seen := map[string]bool{}
	count := func(name string) {
		if seen[name] || len(seen) >= 2*maxExamples {
			return
		}
		seen[name] = true
		previous := ""
		for start, end := range wordsIn(name, 0, len(name)) {
			followers.add(previous, name[start:end], 1)
			followers.add(anyContext, name[start:end], 1)
			previous = name[start:end]
		}
	}
	for e := range l.each(l.examples) {
		count(e.fileName())
		count(e.leafName())
	}
	for i, target := range l.gamePaths.targets {
		if checkEvery(l.ctx, i) != nil {
			return
		}
		if len(target.Text) <= maxLength {
			count(resid.Lower(target.Text))
		}
	}
	l.followers = followers.table(l.ctx, "followers", nil)
}

// learnPlaces learns which folders hold each type and each word, and which folders hold files of the same names.
func (l *learner) learnPlaces() {
	byType, byWord := tally{}, tally{}
	for e := range l.each(l.examples) {
		byType.addOption(typeKey(e.kind), option{e.folder(), e.format()}, e.weight)
		byType.addOption(anyContext, option{e.folder(), e.format()}, e.weight)
	}
	var related groups
	for e := range l.each(l.files) {
		place := option{e.folder(), e.format()}
		name := e.fileName()
		for start, end := range wordsIn(name, 0, len(name)) {
			byWord.addOption(name[start:end], place, e.trust)
			if start > 0 || end == len(name) {
				related.add(hashTexts(0, name[:end]), place)
			}
		}
	}
	l.typePlaces = byType.table(l.ctx, "type places", l.leads)
	l.wordPlaces = byWord.table(l.ctx, "word places", l.leads)
	l.relatedPlaces = related.substitutes(l.ctx).table(l.ctx, "related places", l.leads)
}

// learnSiblings learns which folders mirror each other, such as geometry/ and textures/, from files whose paths differ
// in only one folder and perhaps in format.
func (l *learner) learnSiblings() {
	var folders, swaps groups
	l.folderFormats = map[option]bool{}
	for e := range l.each(l.files) {
		for start, end := range foldersIn(e.folder()) {
			sibling := option{e.text[start:end], e.format()}
			folders.add(hashTexts(0, e.text[:start], e.text[end:e.fileDot]), sibling)
			l.folderFormats[option{e.text[:end], e.format()}] = true
			swaps.add(hashTexts(0, e.text[:start], e.text[end:e.file], e.format()), option{text: sibling.text})
			folders.add(hashTexts(1, e.text[:start], e.text[end:e.file]), sibling)
		}
	}
	l.folderSwaps = swaps.substitutes(l.ctx).table(l.ctx, "folder swaps", nil)
	l.siblings = folders.substitutes(l.ctx).table(l.ctx, "siblings", l.leads)
}
