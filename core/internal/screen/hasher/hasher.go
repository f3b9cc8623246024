// Package hasher is the paging and captions of the /hash/ page.
package hasher

import (
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/internal/query/hashing"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/screen/names"
)

// maxListed is how many lines the page lists. The rest are counted.
const maxListed = 200

// automatic is the rule that gives the IDs which games use, whether or not a path has a platform tag.
const automatic = "auto"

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
	// Rule is a game and a platform, as "hitman ps5"; "auto"; or "" to hash as typed.
	Rule string `json:"rule"`
	// Line is the line to explain, from 0. A blank line stands for the one above it.
	Line int `json:"line"`
	// Format is for [Session.HashAll]: list, csv, or "" for "ID,path" lines.
	Format string `json:"format,omitempty"`
}

// HashResult answers a [HashRequest].
type HashResult struct {
	Count int          `json:"count"`
	Lines []HashedLine `json:"lines"`
	// HasIDs is true when a line is an RRID, which needs a hash list to be named.
	HasIDs bool `json:"hasIDs"`
	// Warnings cover every line, listed or not.
	Warnings []string `json:"warnings"`
	// Working is nil when the chosen line has no ID. It has only the ID if the path is not known.
	Working *Working `json:"working"`
	// Word is the chosen line if it may be the name or the CRC-32 of a property or a string.
	Word string `json:"word"`
}

// HashedLine is one typed line and its ID.
type HashedLine struct {
	Line      int     `json:"line"`
	ID        rrid.ID `json:"id"`
	Text      string  `json:"text"`
	Malformed bool    `json:"malformed"`
	// Lookup is set for a typed RRID: path, hint or unknown.
	Lookup string `json:"lookup"`
	// Game is set for a line that is listed once for each game.
	Game string `json:"game"`
}

// Hash hashes the first lines, and explains the chosen one.
func (s *Session) Hash(ctx context.Context, request HashRequest) (HashResult, error) {
	options, err := s.options(request.Rule)
	if err != nil {
		return HashResult{}, err
	}
	result := HashResult{Lines: []HashedLine{}}
	var chosen []hashing.Line
	previous := -1
	doubts := hashing.Doubts{Options: options, ForList: true}
	err = hashing.Lines(ctx, []byte(request.Text), options, func(line hashing.Line) {
		if line.Number != previous {
			result.Count++
			if line.Number <= request.Line {
				chosen = nil
			}
		}
		previous = line.Number
		if chosen == nil || chosen[0].Number == line.Number {
			line.Text, line.Typed = slices.Clone(line.Text), slices.Clone(line.Typed)
			chosen = append(chosen, line)
		}
		doubts.Add(line)
		if result.Count <= maxListed {
			result.Lines = append(result.Lines, caption(line))
		}
	})
	result.HasIDs = doubts.HasIDs()
	result.Warnings = doubts.Warnings("Line")
	if chosen != nil {
		result.describe(chosen, options)
	}
	return result, err
}

// describe explains the chosen line, which is given once for each game that it was hashed for.
func (r *HashResult) describe(chosen []hashing.Line, options hashing.Options) {
	line, text := chosen[0], string(chosen[0].Text)
	switch {
	case line.Lookup == hashing.FoundPath:
		r.Working = explain(line, schemeOf(line.ID, text))
	case line.Lookup != "":
		r.Working = &Working{
			Line: line.Number, ID: line.ID, Leading: []OtherID{otherID("", line.ID)},
			Digest: []DigestByte{}, Steps: []resid.Step{}, Others: []OtherID{},
		}
	case line.Scheme != nil:
		r.Working = explain(line, line.Scheme)
		r.Working.leadWith(chosen)
	default:
		if !strings.ContainsAny(text, "[]:/\\") {
			r.Word = resid.Clean(string(line.Typed))
		}
		// No game has an ID of a bare word, so one is shown only if the user has chosen a rule.
		if r.Word == "" || !options.ForGames {
			r.Working = explain(line, options.Scheme)
		}
	}
}

func caption(line hashing.Line) HashedLine {
	if line.Lookup != "" {
		return HashedLine{Line: line.Number, ID: line.ID, Text: string(line.Text), Lookup: line.Lookup}
	}
	h := line.Explain()
	shown := HashedLine{Line: line.Number, ID: h.ID, Text: h.Hashed, Malformed: !h.WellFormed}
	if line.Scheme != nil {
		shown.Game = line.Scheme.String()
	}
	return shown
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

func (s *Session) options(rule string) (hashing.Options, error) {
	options := hashing.Options{Names: &idnames.Names{List: s.names.List}, ForGames: rule == automatic}
	if rule == "" || rule == automatic {
		return options, nil
	}
	game, platform, _ := strings.Cut(rule, " ")
	scheme, err := rrid.NewScheme(game, platform)
	options.Scheme = &scheme
	return options, err
}

// HashAll gives every typed line in the request's format.
func (s *Session) HashAll(ctx context.Context, request HashRequest) (string, error) {
	options, err := s.options(request.Rule)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	_, err = hashing.Write(ctx, &out, hashing.Format(request.Format), []byte(request.Text), options)
	return out.String(), err
}
