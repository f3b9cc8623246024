package pathfind

// These rules make two changes at once: they move a name to the folder of another format, and change it or the folder.

func (g *guesser) siblingsWithSwappedWords(s shape) {
	for folder, l := range g.twinFolders(s) {
		for start, end := range wordsIn(s.text, s.file, s.fileDot) {
			g.add(guess{
				before: folder + s.text[s.file:start], options: g.swaps[s.text[start:end]],
				after: s.text[end:s.fileDot], leads: l,
			})
		}
	}
}

func (g *guesser) siblingsWithDroppedWords(s shape) {
	for folder, l := range g.twinFolders(s) {
		for start, end := range wordsIn(s.text, s.file, s.fileDot) {
			if end < s.fileDot {
				g.add(guess{
					before:  folder + s.text[s.file:start] + s.text[end+1:s.fileDot],
					options: g.nameTailsByWord[anyContext], leads: l,
				})
			}
		}
	}
}

func (g *guesser) siblingsInRelatedFolders(s shape) {
	for folder := range g.twinFolders(s) {
		g.inPlaces(s, g.relatedPlaces[folder])
	}
}
