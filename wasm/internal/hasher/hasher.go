// Package hasher is the use cases of the /hash/ page.
package hasher

import (
	"context"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/workspace"
	"github.com/packice/packice/wasm/internal/host"
)

// maxListed is how many lines the page lists. The rest are counted.
const maxListed = 200

// Session serves one page.
type Session struct {
	host host.Host
}

// New returns a session.
func New(h host.Host) *Session { return &Session{host: h} }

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
	// Working is nil when nothing is typed.
	Working *Working `json:"working"`
}

// HashedLine is one typed line and its ID.
type HashedLine struct {
	Line      int     `json:"line"`
	ID        rrid.ID `json:"id"`
	Text      string  `json:"text"`
	Malformed bool    `json:"malformed"`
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
			h := workspace.Hash(typed, scheme)
			result.Lines = append(result.Lines, HashedLine{Line: line, ID: h.ID, Text: h.Hashed, Malformed: !h.WellFormed})
		}
	}
	if result.Count > 0 {
		result.Working = explain(workspace.Hash(chosen, scheme), scheme, chosenLine)
	}
	return result, nil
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
			h := workspace.Hash(typed, scheme)
			out.WriteString(h.ID.String() + "," + h.Hashed + "\n")
		}
	}
	return out.String(), nil
}
