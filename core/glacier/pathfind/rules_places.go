package pathfind

func (g *guesser) relatedFolders(s shape) {
	g.inPlaces(s, g.relatedPlaces[s.folder()])
}

func (g *guesser) foldersByWord(s shape) {
	for start, end := range wordsIn(s.text, s.file, s.fileDot) {
		if end-start > 2 {
			g.add(guess{options: g.wordPlaces[s.text[start:end]], after: s.fileName()})
		}
	}
}

func (g *guesser) anyFolder(s shape) {
	g.add(guess{options: g.typePlaces[anyContext], after: s.fileName()})
}

// inPlaces carries a path's names, whole and cut short, to other folders.
func (g *guesser) inPlaces(s shape, places *options) {
	g.add(guess{options: places, after: s.leafName()})
	for _, end := range wordsIn(s.text, s.file, s.fileDot) {
		g.add(guess{options: places, after: s.text[s.file:end]})
	}
}

func (g *guesser) referred(s shape) {
	g.add(guess{before: s.text[:s.fileDot], options: g.typeEndings[typeKey(g.wanted)]})
	g.inPlaces(s, g.typePlaces[typeKey(g.wanted)])
}
