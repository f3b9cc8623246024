// Package inside searches what resources hold: text, JSON, the repository and entities.
//
// Reading a resource as its viewer does is slow, so each is first sifted by its bytes, in the order of the files. Only
// those that pass are opened, and what is found in them is what the viewer shows.
package inside

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/crckey"
	"github.com/packice/packice/core/internal/base/phrase"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/document"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/query/contents"
)

// Hit is a place in a copy.
type Hit struct {
	codec.Hit
	Copy mount.Copy
	// Key is the key of its node, if it has one.
	Key string
}

// Unreadable is a resource that could not be searched.
type Unreadable struct {
	ID     rrid.ID `json:"id"`
	Source string  `json:"source"`
	Cause  string  `json:"cause"`
}

func (u Unreadable) String() string {
	return u.ID.String() + " in " + u.Source + " was not searched: " + u.Cause + "."
}

// Search is one search, which goes a step at a time.
type Search struct {
	// Hits and Unreadable grow with each step. A resource's hits lie together.
	Hits       []Hit
	Unreadable []Unreadable
	// Phrase finds the words in a hit.
	Phrase *phrase.Phrase

	game     *game.Game
	from     *mount.Partition
	sieves   map[rpkg.Type]codec.Sieve
	entities *entity.Sieve
	copies   []mount.Copy
	reading  *resourcedata.Reading
	// passed has the copies that have passed their sieves, and are waiting to be opened.
	passed []mount.Copy
	// kept has the bytes of what has passed, and of the entities of packages that can only be read forward.
	kept     map[mount.Copy][]byte
	keptSize int
	// opened says of each copy that has been opened whether it is a TEMP that was read with its blueprint.
	opened map[mount.Copy]bool
	// users has the entities that refer to each blueprint. It is nil until a blueprint has passed.
	users  map[rrid.ID][]mount.Copy
	listed map[hitKey]mount.Copy
}

// hitKey identifies a hit whichever copy it is in. A resource may win in several partitions, and its hits are listed
// once.
type hitKey struct {
	id          rrid.ID
	where, text string
}

// mostKept bounds the bytes that are held to save reading them again.
const mostKept = 256 << 20

// New prepares to search the copies that are wanted, as a partition sees them. from may be nil.
func New(g *game.Game, typed string, from *mount.Partition, wanted func(mount.Copy) bool) (*Search, error) {
	if err := g.NeedUnconcealed(); err != nil {
		return nil, err
	}
	sought := codec.Sought{Phrase: phrase.New(typed), Typed: phrase.Unquoted(typed), Types: g.Names.Types}
	if sought.Phrase == nil {
		return nil, fault.New(fault.ErrUsage, "Give some words, a number or an ID.", "there is nothing to search for")
	}
	sought.Keys = map[uint32]bool{labels.PropertyKey(sought.Typed): true, labels.LineKey(sought.Typed): true}
	for _, key := range crckey.Typed(sought.Typed) {
		sought.Keys[key] = true
	}
	labels.Labels(g.Names.Labels).Matching(sought.Keys, sought.In)
	labels.Labels(g.Names.OwnLabels).Matching(sought.Keys, sought.In)
	s := &Search{
		Phrase: sought.Phrase, game: g, from: from, sieves: map[rpkg.Type]codec.Sieve{},
		entities: entity.NewSieve(sought), kept: map[mount.Copy][]byte{}, opened: map[mount.Copy]bool{},
		listed: map[hitKey]mount.Copy{},
	}
	s.use(text.NewSieve(sought), text.Types...)
	s.use(document.NewSieve(sought), "JSON", "REPO", "ORES")
	s.use(s.entities, "TEMP", "TBLU")
	var stored []resourcedata.Resource
	for _, p := range g.Glacier.Packages {
		for i := range p.Len() {
			switch c := p.Copy(i); {
			case s.sieves[p.Type(i)] == nil || p.Size(i) == 0 || !wanted(c):
			case p.Size(i) > codec.MaxSize:
				s.noteUnreadable(c, fault.In("", codec.ErrTooLarge).Cause)
			default:
				s.copies, stored = append(s.copies, c), append(stored, resourcedata.Resource{Package: p, Index: i})
			}
		}
	}
	s.reading = resourcedata.NewReading(stored)
	return s, nil
}

func (s *Search) use(sieve codec.Sieve, types ...string) {
	for _, name := range types {
		s.sieves[rpkg.TypeOf(name)] = sieve
	}
}

// Usual selects the copies that are searched by default: those that win, and those in a package that does not load if
// the resource has no copy that does.
func Usual(g *mount.Game, from *mount.Partition) func(mount.Copy) bool {
	return func(c mount.Copy) bool {
		state := g.State(c, from)
		if state != mount.NotLoaded {
			return state == mount.Wins
		}
		_, loads := g.Winner(g.ID(c), from)
		return !loads
	}
}

// Done reports whether all has been searched.
func (s *Search) Done() bool { return s.reading.Left() == 0 && len(s.passed) == 0 }

// Progress counts resources.
func (s *Search) Progress() (done, total int64) {
	return int64(max(0, len(s.copies)-s.reading.Left()-len(s.passed))), int64(len(s.copies))
}

// Step sifts a batch of resources, or opens one. If ctx ends, a later step goes on from where it stopped.
func (s *Search) Step(ctx context.Context) error {
	// A copy in a forward-only package is opened only after all sifting is done. Opening an entity needs both its TEMP
	// and its TBLU, and going back for one would mean unpacking the archive from its start again.
	if s.reading.Left() > 0 && (len(s.passed) == 0 || s.isForwardOnly(s.passed[0])) {
		return s.reading.Step(ctx, s.sift)
	}
	if len(s.passed) == 0 {
		return nil
	}
	c := s.passed[0]
	if err := s.openForHits(ctx, c); err != nil {
		return err
	}
	s.passed = s.passed[1:]
	if len(s.passed) == 0 && !s.isForwardOnly(c) {
		s.dropKept()
	}
	return nil
}

func (s *Search) isForwardOnly(c mount.Copy) bool {
	p, _ := s.game.Glacier.Locate(c)
	return p.ForwardOnly
}

func (s *Search) dropKept() {
	for c, data := range s.kept {
		if !s.isForwardOnly(c) {
			s.keptSize -= len(data)
			delete(s.kept, c)
		}
	}
}

func (s *Search) sift(n int, data []byte, err error) {
	c := s.copies[n]
	if err != nil {
		s.noteUnreadable(c, fault.In("", err).Cause)
		return
	}
	p, i := s.game.Glacier.Locate(c)
	sieve := s.sieves[p.Type(i)]
	r := codec.Resource{ID: p.ID(i), Type: p.Type(i).String(), References: s.game.Glacier.References(c)}
	// A staged resource always passes. It may hold values as JSON, and names from a mod, which a sieve would miss.
	passes := s.game.IsStaged(p) || sieve.Passes(r, data)
	if passes {
		s.passed = append(s.passed, c)
	}
	if (passes || p.ForwardOnly && sieve == s.entities) && s.keptSize+len(data) <= mostKept {
		s.kept[c] = slices.Clone(data)
		s.keptSize += len(data)
	}
}

func (s *Search) noteUnreadable(c mount.Copy, cause string) {
	p, i := s.game.Glacier.Locate(c)
	u := Unreadable{p.ID(i), p.File, cause}
	if _, known := s.opened[c]; !known {
		s.opened[c] = false
		s.Unreadable = append(s.Unreadable, u)
	}
}

// open lists the hits of a copy, unless that has been done.
func (s *Search) open(ctx context.Context, c mount.Copy) error {
	if _, done := s.opened[c]; done {
		return nil
	}
	opened, err := s.copyOf(c).Open(ctx)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		s.noteUnreadable(c, fault.In("", err).Cause)
		return nil
	case opened.Unreadable != "":
		s.noteUnreadable(c, opened.Unreadable)
		return nil
	}
	s.opened[c] = opened.Kind == codec.Entities && opened.Note == ""
	sieve := s.sieves[rpkg.TypeOf(opened.Type)]
	switch opened.Kind {
	case codec.Text:
		// A resource that is not what its type says may still be shown as text.
		sieve = s.sieves[rpkg.TypeOf("JSON")]
	case codec.Strings, codec.Entities, codec.List:
	default:
		return nil
	}
	for found := range sieve.Hits(opened.Contents) {
		hit := Hit{Hit: found, Copy: c}
		if hit.Node > 0 {
			hit.Key = opened.Outline.Nodes[hit.Node-1].Key
		}
		// A substring would keep the whole text in memory.
		hit.Text = strings.Clone(hit.Text)
		same := hitKey{opened.ID, hit.Where, hit.Text}
		if first, listed := s.listed[same]; !listed || first == c {
			s.listed[same] = c
			s.Hits = append(s.Hits, hit)
		}
	}
	return nil
}

// copyOf reads from the bytes that are kept, where it can.
func (s *Search) copyOf(c mount.Copy) contents.Copy {
	g := s.game.Glacier
	own := contents.InGame(s.game, c, s.from)
	own.Resource = s.withKept(own.Resource, c)
	if g.State(c, s.from) != mount.Wins {
		return own
	}
	p, _ := g.Locate(c)
	usual := own.Neighbour
	own.Neighbour = func(id rrid.ID) (codec.Resource, bool) {
		other, found := usual(id)
		if winner, wins := g.Winner(id, cmp.Or(s.from, p.Partition)); wins {
			other = s.withKept(other, winner)
		}
		return other, found
	}
	return own
}

func (s *Search) withKept(r codec.Resource, c mount.Copy) codec.Resource {
	if data, kept := s.kept[c]; kept {
		r.Head = func(n int) ([]byte, error) { return data[:min(n, len(data))], nil }
	}
	return r
}
