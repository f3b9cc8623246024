// Package explorer is the paging and captions of the page that opens games. Go
// owns all the data; the page gets it a screenful at a time.
package explorer

import (
	"context"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/internal/query/mods"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/query/similarity"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/screen/names"
)

// Session holds what one page has open.
type Session struct {
	host  host.Host
	names *names.Store
	// labelled has the names of strings and properties, and the type table.
	labelled idnames.Names
	// Staged gives the game with the open project applied.
	Staged func(context.Context) (*game.Game, error)

	// madeUp has the names that came with a made-up game, which outlast a mounting.
	madeUp       idnames.Names
	settings     Settings
	similarities *similarity.Memory

	// unstaged is nil while nothing is open. It is the what-if, if there is one, and has no framework mod applied.
	unstaged *game.Game
	// game is what the tabs show: the same, or that with the project or the framework's mods applied. The rest is
	// worked out from it.
	game     *game.Game
	table    *rows.Table
	compared *comparison
	mods     *similarity.Gradual[mods.Report]
	// asOpened has the mods that lose to each other without the what-if. It is nil until it is asked for.
	asOpened mods.Conflicting
	// recent has the copies that were last opened, of the game and of the project.
	recent []openedSubject
	// searching is the last search inside. items has the repository's items, once a link to one has been looked for.
	searching *search
	items     map[string]itemPlace
}

// New returns a session with nothing open.
func New(h host.Host, store *names.Store) *Session {
	return &Session{
		host: h, names: store, labelled: idnames.Names{Labels: labels.Labels{}}, similarities: similarity.NewMemory(),
	}
}

// Game is the Glacier game that is open, or nil. It never has the project applied.
func (s *Session) Game() *game.Game {
	if s.needOpen() != nil {
		return nil
	}
	return s.unstaged.IfGlacier()
}

// needOpen also takes up a hash list that has been loaded or forgotten since the last call.
func (s *Session) needOpen() error {
	if s.game == nil {
		return fault.New(fault.ErrUsage, "Open a game first.", "nothing is open")
	}
	if s.game.Names.List != s.names.List {
		s.game.Names.List = s.names.List
		s.game.Undeployed().Names.List = s.names.List
		s.unstaged.Names.List = s.names.List
		// The report's sentences name resources by their paths.
		s.table, s.mods = rows.New(s.game), nil
	}
	return nil
}

// DropNames forgets all that was worked out with the hash list.
func (s *Session) DropNames() {
	if s.game == nil {
		return
	}
	s.game.Names.List = nil
	s.game.Undeployed().Names.List = nil
	s.unstaged.Names.List = nil
	s.game.Real().Names.List = nil
	s.table = rows.New(s.game)
	s.mods = nil
	s.recent, s.searching = nil, nil
	if s.compared != nil {
		s.compared.dropPaths()
	}
}

func (s *Session) find(choice game.Choice) (game.Chosen, error) {
	if err := s.needOpen(); err != nil {
		return game.Chosen{}, err
	}
	return s.game.Find(choice)
}
