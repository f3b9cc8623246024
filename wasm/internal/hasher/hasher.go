// Package hasher is the use cases of the /hash/ page.
package hasher

import (
	"context"
	"strings"

	"github.com/packice/packice/wasm/internal/names"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/workspace"
	"github.com/packice/packice/wasm/internal/host"
)

// maxListed is how many lines the page lists. The rest are counted.
const maxListed = 200

// Session serves one page.
type Session struct {
	host  host.Host
	names *names.Store
}

// New returns a session.
func New(h host.Host, store *names.Store) *Session { return &Session{host: h, names: store} }

// HashRequest is what is typed on the page.
type HashRequest struct {
	Text string `json:"text"`
	// Rule is a game and a platform, as "hitman ps5", or "" to hash as typed.
	Rule string `json:"rule"`
	// Line is the line to explain, from 0. A blank line stands for the one above it.
	Line int `json:"line"`
}

// HashResult answers a [HashRequest].
type HashResult struct {
	Count int          `json:"count"`
	Lines []HashedLine `json:"lines"`
	// HasIDs is true when a listed line is an RRID, which needs a hash list to be named.
	HasIDs bool `json:"hasIDs"`
	// Working is nil when the chosen line has no path.
	Working *Working `json:"working"`
}

// HashedLine is one typed line and its ID.
type HashedLine struct {
	Line      int     `json:"line"`
	ID        rrid.ID `json:"id"`
	Text      string  `json:"text"`
	Malformed bool    `json:"malformed"`
	// Lookup is set for a typed RRID: path, hint or unknown.
	Lookup string `json:"lookup"`
}

// Hash hashes the first lines, and explains the chosen one.
func (s *Session) Hash(_ context.Context, request HashRequest) (HashResult, error) {
	scheme, err := parseRule(request.Rule)
	if err != nil {
		return HashResult{}, err
	}
	result := HashResult{Lines: []HashedLine{}}
	line, chosen, chosenLine := -1, "", 0
	for typed := range strings.SplitSeq(request.Text, "\n") {
		if line++; strings.TrimSpace(typed) == "" {
			continue
		}
		if line <= request.Line || result.Count == 0 {
			chosen, chosenLine = typed, line
		}
		if result.Count++; result.Count <= maxListed {
			listed := s.answer(typed, scheme)
			listed.Line, result.HasIDs = line, result.HasIDs || listed.Lookup != ""
			result.Lines = append(result.Lines, listed)
		}
	}
	switch answer := s.answer(chosen, scheme); {
	case answer.Lookup == "path":
		scheme = schemeOf(answer.ID, answer.Text)
		result.Working = explain(workspace.Hash(answer.Text, scheme), scheme, chosenLine)
	case answer.Lookup == "" && result.Count > 0:
		result.Working = explain(workspace.Hash(chosen, scheme), scheme, chosenLine)
	}
	return result, nil
}

// answer hashes a path, or looks up an RRID.
func (s *Session) answer(typed string, scheme *rrid.Scheme) HashedLine {
	id, isID := rrid.Parse(typed)
	if !isID {
		h := workspace.Hash(typed, scheme)
		return HashedLine{ID: h.ID, Text: h.Hashed, Malformed: !h.WellFormed}
	}
	line := HashedLine{ID: id, Lookup: "unknown"}
	if at := s.names.List.Find(id); at >= 0 && s.names.List.Text(at) != "" {
		if line.Text, line.Lookup = s.names.List.Text(at), "hint"; s.names.List.At(at).Verified() {
			line.Lookup = "path"
		}
	}
	return line
}

// schemeOf is the rule under which a path has this ID, or nil if it has it as typed.
func schemeOf(id rrid.ID, path string) *rrid.Scheme {
	for _, scheme := range rrid.Schemes() {
		if scheme.ID(path) == id {
			return &scheme
		}
	}
	return nil
}

func parseRule(rule string) (*rrid.Scheme, error) {
	if rule == "" {
		return nil, nil
	}
	game, platform, _ := strings.Cut(rule, " ")
	scheme, err := rrid.NewScheme(game, platform)
	return &scheme, err
}

// HashAll gives an "ID,path" line for every typed line.
func (s *Session) HashAll(_ context.Context, request HashRequest) (string, error) {
	scheme, err := parseRule(request.Rule)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	for typed := range strings.SplitSeq(request.Text, "\n") {
		if strings.TrimSpace(typed) != "" {
			line := s.answer(typed, scheme)
			out.WriteString(line.ID.String() + "," + line.Text + "\n")
		}
	}
	return out.String(), nil
}
