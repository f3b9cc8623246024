package pathfind

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// A table leads from a context, such as the word before, to the options seen in it.
type table map[string]*options

// An option is a text and, if it is not a whole ending, the format of the file that it leads to.
type option struct{ text, format string }

// A tally adds up a weight for each option in each context. It is turned into a table once learning is done.
type tally map[tallyKey]float32

type tallyKey struct {
	context string
	option
}

func (t tally) add(context, text string, weight float32) {
	t.addOption(context, option{text: text}, weight)
}

func (t tally) addOption(context string, o option, weight float32) {
	if weight > 0 {
		t[tallyKey{context, o}] += weight
	}
}

// raise keeps the greatest weight of an option.
func (t tally) raise(context, text string, weight float32) {
	key := tallyKey{context, option{text: text}}
	if weight > t[key] {
		t[key] = weight
	}
}

type weightedOption struct {
	option
	weight float32
}

// ranked lists each context's options, heaviest first. Ties go by text, so that all shards agree.
func (t tally) ranked(ctx context.Context) map[string][]weightedOption {
	lists := map[string][]weightedOption{}
	turn := 0
	for s, weight := range t {
		turn++
		if checkEvery(ctx, turn) != nil {
			return nil
		}
		lists[s.context] = append(lists[s.context], weightedOption{s.option, weight})
	}
	for _, list := range lists {
		turn++
		if checkEvery(ctx, turn) != nil {
			return nil
		}
		slices.SortFunc(list, heaviestFirst)
	}
	return lists
}

func heaviestFirst(a, b weightedOption) int {
	if a.weight != b.weight {
		return cmp.Compare(b.weight, a.weight)
	}
	return cmp.Or(strings.Compare(a.text, b.text), strings.Compare(a.format, b.format))
}

// frameTable makes a table of frames. Each option's text is the start of a path, and its format is the end.
func (t tally) frameTable(ctx context.Context, name string) table {
	result := table{}
	for context, list := range t.ranked(ctx) {
		result[context] = frameOptions(hashTexts(0, name, context), list)
	}
	return result
}

func frameOptions(id uint64, ranked []weightedOption) *options {
	ranked = ranked[:min(len(ranked), maxOptions)]
	o := &options{id: id, texts: make([]string, len(ranked)), closings: make([]string, len(ranked))}
	for i, w := range ranked {
		o.texts[i] = w.text
		o.closings[i] = w.format
	}
	return o
}

// table makes a table. name must be unique, because it is part of the hash that tells one guess from another. If leads
// is given, each option gets the leads of its format, and an option whose format has none is dropped.
func (t tally) table(ctx context.Context, name string, leads map[string]*leads) table {
	result := table{}
	for context, list := range t.ranked(ctx) {
		list = list[:min(len(list), maxOptions)]
		o := &options{id: hashTexts(0, name, context), texts: make([]string, 0, len(list))}
		for _, w := range list {
			if leads == nil {
				o.texts = append(o.texts, w.text)
			} else if l := leads[w.format]; l != nil {
				o.texts = append(o.texts, w.text)
				o.leads = append(o.leads, l)
			}
		}
		result[context] = o
	}
	return result
}
