package workspace

import (
	"context"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// Matches is what a search found.
type Matches struct {
	Results []Match `json:"results"`
}

// Match is one resource of [Matches].
type Match struct {
	ID   rrid.ID `json:"id"`
	Type string  `json:"type"`
	// Path is the Resource ID if Verified is true, else a hint or "".
	Path     string `json:"path"`
	Verified bool   `json:"verified"`
}

// SearchList finds entries of a hash list, in its order. text is an RRID, or
// words that must each be the type or a part of the path or hint, in any letter case.
func SearchList(ctx context.Context, list *hashlist.List, text string) (Matches, error) {
	q, err := parseSearch(text)
	if err != nil {
		return Matches{}, err
	}
	found := Matches{Results: []Match{}}
	for i := range list.Len() {
		if i%checkEvery == 0 && ctx.Err() != nil {
			return Matches{}, ctx.Err()
		}
		if e := list.At(i); q.matches(e.ID, e.Type, list.Folded(i)) && list.Find(e.ID) == i {
			found.Results = append(found.Results, Match{e.ID, e.Type.String(), e.Text, e.Verified()})
		}
	}
	return found, nil
}

// Search is [SearchList] over the resources that any open package holds, loaded or not.
func (w *Workspace) Search(ctx context.Context, text string) (Matches, error) {
	if err := w.needGlacier("RRIDs to search"); err != nil {
		return Matches{}, err
	}
	q, err := parseSearch(text)
	if err != nil {
		return Matches{}, err
	}
	found, listed := Matches{Results: []Match{}}, map[rrid.ID]bool{}
	for _, p := range w.Glacier.Packages {
		for i := range p.Len() {
			if i%checkEvery == 0 && ctx.Err() != nil {
				return Matches{}, ctx.Err()
			}
			if id := p.ID(i); q.matches(id, p.Type(i), w.foldedName(id)) && !listed[id] {
				name, verified := w.Name(id)
				listed[id], found.Results = true, append(found.Results, Match{id, p.Type(i).String(), name, verified})
			}
		}
	}
	return found, nil
}

const checkEvery = 1 << 14

// foldedName is [Workspace.Name] in lower case, without the cost of verifying it.
func (w *Workspace) foldedName(id rrid.ID) string {
	if path, known := w.paths[id]; known {
		return resid.Lower(path)
	}
	if at := w.Names.Find(id); at >= 0 {
		return w.Names.Folded(at)
	}
	return ""
}

// searchTerms are an ID if there are no words.
type searchTerms struct {
	id    rrid.ID
	words []string
}

func parseSearch(text string) (searchTerms, error) {
	if id, ok := rrid.Parse(text); ok {
		return searchTerms{id: id}, nil
	}
	words := strings.Fields(resid.Lower(resid.Clean(text)))
	if len(words) == 0 {
		return searchTerms{}, fault.New(fault.ErrUsage, "Give an RRID, a type or part of a path.", "there is nothing to search for")
	}
	return searchTerms{words: words}, nil
}

func (q searchTerms) matches(id rrid.ID, kind rpkg.Type, folded string) bool {
	const longestType = 4
	for _, word := range q.words {
		if !strings.Contains(folded, word) && (len(word) > longestType || !strings.EqualFold(word, kind.String())) {
			return false
		}
	}
	return len(q.words) > 0 || id == q.id
}
