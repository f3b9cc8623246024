// Package hasher is the paging and captions of the /hash/ page.
package hasher

import (
	"context"
	"slices"
	"strconv"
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
	// keyNames has the names of properties and strings.
	keyNames map[uint32]string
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
	// HasKeys is true when a line is a name or a CRC-32, which needs [Session.TakeKeyNames].
	HasKeys bool `json:"hasKeys"`
	// Warnings cover every line, listed or not.
	Warnings []string `json:"warnings"`
	// Working is nil when the chosen line has no ID. It has only the ID if the path is not known.
	Working *Working `json:"working"`
	// Word is the chosen line if it may be the name or the CRC-32 of a property or a string.
	Word string `json:"word"`
}

// HashedLine is one typed line and its ID.
type HashedLine struct {
	Line int `json:"line"`
	// ID is an RRID or a CRC-32.
	ID        string `json:"id"`
	Text      string `json:"text"`
	Malformed bool   `json:"malformed"`
	// Lookup is set for a typed RRID: path, hint or unknown.
	Lookup string `json:"lookup"`
	// Note marks a CRC-32, and names the game of a line that is listed once for each.
	Note string `json:"note"`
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
	result.HasIDs, result.HasKeys = doubts.HasIDs(), doubts.HasKeys()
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
	case line.Key != nil:
		r.Word = line.Key.Word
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
		if hashing.IsWord(text) {
			r.Word = resid.Clean(string(line.Typed))
		}
		r.Working = explain(line, options.Scheme)
	}
}

func caption(line hashing.Line) HashedLine {
	shown := HashedLine{Line: line.Number, ID: line.Value(), Text: string(line.Text), Lookup: line.Lookup}
	switch {
	case line.Key != nil && line.Key.Of != "":
		shown.Note = "CRC-32 as a " + line.Key.Of
	case line.Key != nil:
		shown.Note = "CRC-32"
	case line.Lookup == "":
		h := line.Explain()
		shown.Text, shown.Malformed = h.Hashed, !h.WellFormed
	}
	if line.Scheme != nil {
		shown.Note = line.Scheme.String()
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
	// No game has an RRID of a bare word, so one is given only if the user has chosen a rule.
	if rule == automatic {
		options.KeyName = func(key uint32) string { return s.keyNames[key] }
	}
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

// TakeKeyNames takes the names of properties and strings from the lists module, which reads their lists.
// The file has a CRC-32 in hexadecimal, a comma and its name on each line.
func (s *Session) TakeKeyNames(_ context.Context, file host.File) (int, error) {
	text, err := file.Read(s.host, maxPathsFile)
	s.keyNames = map[uint32]string{}
	for line := range strings.SplitSeq(string(text), "\n") {
		digits, name, _ := strings.Cut(line, ",")
		if key, err := strconv.ParseUint(digits, 16, 32); err == nil {
			s.keyNames[uint32(key)] = name
		}
	}
	return len(s.keyNames), err
}
