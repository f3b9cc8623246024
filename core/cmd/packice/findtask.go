package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/pathfind"
	"github.com/packice/packice/core/internal/base/savedtext"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/findpaths"
)

// chosenIDs is the --id and --ids flags.
type chosenIDs struct {
	typed []string
	file  string
}

// lines returns nil if neither flag was given.
func (c chosenIDs) lines() ([]string, error) {
	if c.file == "" {
		return c.typed, nil
	}
	folder, name := onDisk(c.file)
	data, err := filetree.ReadAll(folder, name, findpaths.MaxIDList)
	if err == nil {
		data, err = savedtext.Read(data)
	}
	if err != nil {
		return nil, fault.In(c.file, err)
	}
	return append(c.typed, strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n")...), nil
}

// readTemplate gives nil for an automatic search.
func readTemplate(text string, given bool, wordsFile string) (*pathfind.Template, error) {
	if wordsFile != "" && !strings.Contains(strings.ToLower(text), "{word}") {
		return nil, fault.New(fault.ErrUsage, "Give a --template with {word} in it.", "nothing uses --words")
	}
	if !given {
		return nil, nil
	}
	if wordsFile == "" {
		return pathfind.ParseTemplate(text, nil)
	}
	folder, name := onDisk(wordsFile)
	data, err := filetree.ReadAll(folder, name, findpaths.MaxWordList)
	if err != nil {
		return nil, fault.In(wordsFile, err)
	}
	list, err := findpaths.ReadWords(data)
	if err != nil {
		return nil, fault.In(wordsFile, err)
	}
	return pathfind.ParseTemplate(text, list)
}

// pathSearch is a task, and the IDs that it is narrowed to.
type pathSearch struct {
	pathfind.Task
	// ids are lines that each name an RRID. With none, every unnamed ID is looked for.
	ids    []string
	chosen findpaths.Chosen
}

func (s *pathSearch) use(task pathfind.Task, list *hashlist.List, g *game.Game) (err error) {
	task.Template = s.Template
	s.Task = task
	if s.ids != nil {
		s.chosen, err = findpaths.Choose(s.ids, list, g)
		s.Targets = s.chosen.Targets
	}
	return err
}

func (c *cli) prepareSearch(ctx context.Context, search *pathSearch, dirs []string) error {
	if len(dirs) > 0 {
		return c.prepareInGame(ctx, search, dirs[0])
	}
	var list *hashlist.List
	var err error
	switch {
	case search.ids == nil:
		list, err = c.requireNames(ctx, "there are no RRIDs to find paths for")
	case search.Template == nil:
		list, err = c.requireNames(ctx, "there are no known paths to learn from")
	default:
		// Chosen IDs and a template need no list.
		list, err = c.names(ctx)
		err = cmp.Or(err, c.overlay.refuseWithoutGame())
	}
	if err != nil {
		return err
	}
	task, err := pathfind.FromList(ctx, list)
	if err != nil {
		return err
	}
	return search.use(task, list, nil)
}

func (c *cli) prepareInGame(ctx context.Context, search *pathSearch, dir string) error {
	g, err := c.open(ctx, dir, c.overlay)
	if err != nil {
		return err
	}
	defer g.Close()
	task, err := findpaths.Task(ctx, g)
	if err != nil {
		return err
	}
	if err := search.use(task, g.Names.List, g); err != nil || search.Template != nil {
		return err
	}
	return withProgress(findpaths.ReadingNames, func(progress game.Progress) error {
		return findpaths.LookInside(ctx, g, &search.Task, progress)
	})
}
