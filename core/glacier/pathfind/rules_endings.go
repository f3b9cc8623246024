package pathfind

import "strings"

func (g *guesser) endings(s shape) {
	g.add(guess{before: s.text[:s.leafDot], options: g.leafEndings[s.format()]})
	if dot := strings.LastIndexByte(s.text, '.'); dot > s.end {
		g.add(guess{before: s.text[:dot], options: g.outerEndings[s.text[dot:]]})
	}
}

func (g *guesser) members(s shape) {
	if s.hasMember() {
		g.add(guess{before: s.text[:s.fileDot], options: g.fileEndings[s.format()]})
		g.add(guess{before: s.text[:s.leaf] + s.fileName(), options: g.leafEndings[s.format()]})
	}
}

func (g *guesser) anyEnding(s shape) {
	g.add(guess{before: s.text[:s.fileDot], options: g.fileEndings[anyContext]})
}

func (g *guesser) wordTails(s shape) {
	for start, end := range wordsIn(s.text, s.leaf, s.leafDot) {
		g.add(guess{before: s.text[:end], options: g.tailsByWord[s.text[start:end]+s.leafFormat()]})
	}
}

func (g *guesser) folderTails(s shape) {
	tails := g.tailsByFolder[s.text[:s.leaf]]
	for start := range wordsIn(s.text, s.leaf, s.leafDot) {
		g.add(guess{before: s.text[:start], options: tails})
	}
	g.add(guess{before: s.text[:s.leafDot] + "_", options: tails})
}

func (g *guesser) nameTails(s shape) {
	for start, end := range wordsIn(s.text, s.file, s.fileDot) {
		g.addFile(s, guess{before: s.text[:end], options: g.nameTailsByWord[s.text[start:end]]})
	}
}

func (g *guesser) anyNameTail(s shape) {
	for _, end := range wordsIn(s.text, s.file, s.fileDot) {
		g.addFile(s, guess{before: s.text[:end], options: g.nameTailsByWord[anyContext]})
	}
}

// samePath tries a path unchanged. That is useful for the other game's paths, whose platform tag has been added or
// removed by the time they get here.
func (g *guesser) samePath(s shape) {
	g.add(guess{before: s.text, options: emptyOption})
}

func (g *guesser) membersOfLikeFiles(s shape) {
	if s.hasMember() {
		g.add(guess{before: s.text[:s.leaf], options: g.relatedMembers[s.text[s.leaf:]]})
	}
}
