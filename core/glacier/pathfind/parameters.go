package pathfind

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/rpkg"
)

// A parameter says how a source is built. It is the word in [a.texture?/b.tex](word).tex. A game may use a parameter
// that is in none of the known paths, and then finding it once reveals thousands of paths.

// parameter returns the text in parentheses directly after the source. It returns "" if there is none, or if the text
// holds another Resource ID.
func (s shape) parameter() string {
	rest, has := strings.CutPrefix(s.text[s.end:], "](")
	word, _, closed := strings.Cut(rest, ")")
	if !has || !closed || strings.Contains(word, "[") {
		return ""
	}
	return word
}

// parameters is what is known about the parameters of one source format.
type parameters struct {
	known map[string]bool
	// The commonest ones start with prefix and end with suffix.
	prefix, suffix string
	// members are the commonest texts between a file's name and the end of the source, such as .texture?/b.tex.
	members []string
}

func (l *learner) learnParameters() {
	const maxMembers, compared, sampledFiles = 256, 3, 512
	words, members := tally{}, tally{}
	for e := range l.each(l.examples) {
		if word := e.parameter(); word != "" {
			words.add(e.format(), word, e.trust)
			members.add(e.format(), e.text[e.fileDot:e.end], e.trust)
		}
	}
	l.sampleEvery = uint64(len(l.files)/sampledFiles + 1)
	l.parameters = map[string]*parameters{}
	rankedMembers := members.ranked(l.ctx)
	for format, ranked := range words.ranked(l.ctx) {
		p := &parameters{known: map[string]bool{}, prefix: ranked[0].text, suffix: ranked[0].text}
		for i, w := range ranked {
			p.known[w.text] = true
			if i < compared {
				p.keepCommon(w.text)
			}
		}
		if len(ranked) == 1 {
			p.prefix, p.suffix = "", ""
		}
		all := rankedMembers[format]
		for _, w := range all[:min(len(all), maxMembers)] {
			p.members = append(p.members, w.text)
		}
		l.parameters[format] = p
	}
}

func (p *parameters) keepCommon(word string) {
	for !strings.HasPrefix(word, p.prefix) {
		p.prefix = p.prefix[:len(p.prefix)-1]
	}
	for !strings.HasSuffix(word, p.suffix) {
		p.suffix = p.suffix[1:]
	}
}

// newParameters tries every word as the parameter of the usual members, in a sample of the files.
func (g *guesser) newParameters(s shape) {
	const usualMembers = 3
	word := s.parameter()
	p := g.parameters[s.format()]
	if word == "" || p == nil || hashTexts(0, s.text[:s.fileDot])%g.sampleEvery != 0 {
		return
	}
	rest := s.text[s.end+len("](")+len(word):]
	for _, member := range p.members[:min(len(p.members), usualMembers)] {
		for _, suffix := range slices.Compact([]string{"", p.suffix}) {
			g.add(guess{
				before: s.text[:s.fileDot] + member + "](" + p.prefix, options: g.vocabulary, after: suffix + rest,
				atOnce: true,
			})
		}
	}
}

// A foundRule was made from a find, for paths of its type.
type foundRule struct {
	rule
	kind rpkg.Type
	// wrapping is what follows the find's source.
	wrapping string
}

// ruleFrom makes a rule that tries a find's parameter in every file, if the parameter is new.
func (g *corpus) ruleFrom(find hashlist.Entry) *foundRule {
	const maxFoundRules = 64
	s := shapeOf(find.Text)
	p := g.model.parameters[s.format()]
	wrapping := s.text[s.end:]
	if s.parameter() == "" || p == nil || p.known[s.parameter()] || len(g.foundRules) == maxFoundRules {
		return nil
	}
	if slices.ContainsFunc(g.foundRules, func(r *foundRule) bool { return r.wrapping == wrapping }) {
		return nil
	}
	endings := &options{id: hashTexts(0, "found parameter", wrapping)}
	for _, member := range p.members {
		endings.texts = append(endings.texts, member+wrapping)
	}
	guesses := func(g *guesser, other shape) {
		if other.format() == s.format() {
			g.add(guess{before: other.text[:other.fileDot], options: endings})
		}
	}
	made := &foundRule{rule{name: "found parameters", guesses: guesses}, find.Type, wrapping}
	g.foundRules = append(g.foundRules, made)
	return made
}
