package pathfind

import "iter"

func (g *guesser) siblingFolders(s shape) {
	g.inSiblings(s, s.fileName())
	if s.hasMember() {
		g.inSiblings(s, s.leafName())
	}
}

func (g *guesser) siblingFoldersForShorterNames(s shape) {
	name := s.fileName()
	for _, end := range wordsIn(name, 0, len(name)) {
		if end < len(name) {
			g.inSiblings(s, name[:end])
		}
		g.inSiblings(s, name[:end]+g.usualTail)
	}
}

func (g *guesser) inSiblings(s shape, name string) {
	for start, end := range foldersIn(s.folder()) {
		if siblings := g.siblings[s.text[start:end]]; siblings != nil && siblings.changesFormat(s.format()) {
			g.add(guess{before: s.text[:start], options: siblings, after: s.text[end:s.file] + name})
		}
	}
}

// changesFormat reports whether the likeliest options lead to files of another format.
func (o *options) changesFormat(format string) bool {
	for _, l := range o.leads[:min(len(o.leads), tierStarts[2])] {
		if l.format != format {
			return true
		}
	}
	return false
}

// twinFolders yields the folders that probably hold this path's counterpart in another format, such as the textures
// folder beside a geometry folder. Each comes with the leads of its format.
func (g *guesser) twinFolders(s shape) iter.Seq2[string, *leads] {
	const maxTwins = 3
	return func(yield func(string, *leads) bool) {
		for start, end := range foldersIn(s.folder()) {
			siblings := g.siblings[s.text[start:end]]
			if siblings == nil {
				continue
			}
			for i, l := range siblings.leads[:min(len(siblings.leads), maxTwins)] {
				folder := s.text[:start] + siblings.texts[i] + s.text[end:s.file]
				if l.format != s.format() && g.folderFormats[option{s.text[:start] + siblings.texts[i], l.format}] &&
					!yield(folder, l) {
					return
				}
			}
		}
	}
}

func (g *guesser) siblingEndings(s shape) {
	for folder, l := range g.twinFolders(s) {
		g.add(guess{before: folder + s.fileName(), options: g.fileEndings[l.format]})
	}
}

func (g *guesser) siblingEndingsForOtherNames(s shape) {
	for folder, l := range g.twinFolders(s) {
		endings := g.fileEndings[l.format]
		g.add(guess{before: folder + s.leafName(), options: endings})
		for _, end := range wordsIn(s.text, s.file, s.fileDot) {
			g.add(guess{before: folder + s.text[s.file:end], options: endings})
			g.add(guess{before: folder + s.text[s.file:end] + g.usualTail, options: endings})
		}
	}
}

func (g *guesser) siblingTails(s shape) {
	for folder, l := range g.twinFolders(s) {
		for start, end := range wordsIn(s.text, s.file, s.fileDot) {
			g.add(guess{before: folder + s.text[s.file:end], options: g.nameTailsByWord[s.text[start:end]], leads: l})
		}
	}
}

func (g *guesser) anySiblingTail(s shape) {
	for folder, l := range g.twinFolders(s) {
		for _, end := range wordsIn(s.text, s.file, s.fileDot) {
			g.add(guess{before: folder + s.text[s.file:end], options: g.nameTailsByWord[anyContext], leads: l})
		}
	}
}

func (g *guesser) swappedFolders(s shape) {
	for start, end := range foldersIn(s.folder()) {
		g.add(guess{before: s.text[:start], options: g.folderSwaps[s.text[start:end]], after: s.text[end:]})
	}
}
