package pathfind

import "strings"

func (g *guesser) hinted(s shape) {
	places := g.typePlaces[typeKey(g.wanted)]
	name := s.fileName()
	// A hint may be a path with a mistake in its ending, the end of a path, or a name.
	g.add(guess{before: s.text[:s.fileDot], options: g.fileEndings[anyContext]})
	g.add(guess{options: places, after: s.text[:s.fileDot]})
	g.add(guess{options: places, after: name})
	g.add(guess{options: g.typeFrames[typeKey(g.wanted)], after: name})
	for _, end := range wordsIn(name, 0, len(name)) {
		g.add(guess{options: places, after: name[:end] + "/" + name})
	}
}

// hintedSource takes a hint for the path of the file that the target was made from.
func (g *guesser) hintedSource(s shape) {
	if !strings.Contains(s.text, ":/") {
		return
	}
	// It may lack its first bracket, or all of them.
	whole := "[" + s.text
	source, _, _ := strings.Cut("["+strings.TrimLeft(s.text, "["), "]")
	g.add(guess{before: whole, options: emptyOption})
	g.add(guess{before: source, options: g.typeWrappings[typeKey(g.wanted)]})
	g.add(guess{before: source, options: g.typeWrappings[anyContext]})
}

// hintsNearby takes the hints that start with the same words as a known path's name, and tries them in that path's
// folder, in the folders above it, and in new subfolders of each.
func (g *guesser) hintsNearby(s shape) {
	const maxFolders, maxHints = 5, 1024
	if len(g.hints[g.wanted]) == 0 || s.hasMember() {
		return
	}
	name := s.fileName()
	long := g.writeOut(name)
	folder := s.folder()
	for range maxFolders {
		parent := parentOf(folder)
		if parent == "" {
			return
		}
		used := wordsUsed(folder[len(parent):len(folder)-1], name, long)
		for n := max(used, 1); n <= max(used, 2); n++ {
			shared := firstWords(long, n)
			hints := spread(g.hints.starting(g.wanted, shared), maxHints)
			if len(hints) > 0 {
				g.add(guess{
					before: folder, options: nestings, after: s.text[s.fileDot:], nest: &nest{
						hints: hints, shared: shared, used: used,
					},
				})
			}
		}
		folder = parent
	}
}

// parentOf takes and gives a folder with its last slash.
func parentOf(folder string) string {
	return folder[:strings.LastIndexByte(strings.TrimSuffix(folder, "/"), '/')+1]
}

// wordsUsed is the number of a name's first words that a folder is called after.
func wordsUsed(folder, name, long string) int {
	for n := 1; firstWords(name, n) != ""; n++ {
		_, withoutFirst, _ := strings.Cut(firstWords(name, n), "_")
		if folder == firstWords(name, n) || folder == firstWords(long, n) || folder == withoutFirst {
			return n
		}
	}
	return 0
}

// spread returns at most the given number of hints, taken at even intervals.
func spread(hints []hint, most int) []hint {
	if len(hints) <= most {
		return hints
	}
	some := make([]hint, most)
	for i := range some {
		some[i] = hints[i*len(hints)/most]
	}
	return some
}

// usualNestings are the few that are tried below a folder that is itself a guess.
var usualNestings = []nesting{
	{}, {lengths: 0b10}, {lengths: 0b100}, {lengths: 0b110}, {lengths: 0b1110}, {lengths: 0b1010},
	{0b110, writtenOut}, {0b110, writtenOutButLast}, {0b100, withoutFirstWord},
}

// hintsInNewFolders looks for a folder that no known path has, and that a family of hints is called after.
func (g *guesser) hintsInNewFolders(s shape) {
	const leastFamily, samples = 8, 12
	shared := firstWords(g.writeOut(s.text), 2)
	family := g.hints.starting(g.wanted, shared)
	parents := g.typeParents[typeKey(g.wanted)]
	if len(family) < leastFamily || parents == nil {
		return
	}
	n := &nest{hints: spread(family, min(samples, len(family)/4)), shared: shared, nestings: usualNestings}
	for i, parent := range parents.texts[:min(len(parents.texts), 3)] {
		for word := range strings.SplitSeq(shared, "_") {
			g.add(guess{before: parent, options: g.fullNames[word], after: parents.closings[i], nest: n})
		}
	}
}
