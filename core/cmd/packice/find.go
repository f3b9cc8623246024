package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/pathfind"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/unnamed"
	"github.com/packice/packice/core/words"
)

func (c *cli) find() *cobra.Command {
	var (
		limit               time.Duration
		template, wordsFile string
	)
	verb := &cobra.Command{
		Use:   "find [DIR]",
		Short: "Find paths for the RRIDs that have none, in a hash list or a game",
		Example: `  packice find --names latest-hashes.7z --time 5m > found.txt
  packice find Runtime --names first-light.7z --names hitman.7z
  packice find Runtime --template "[assembly:/props/{word}_{00..20}.prim].pc_prim" --words words.txt`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, dirs []string) error {
			if limit <= 0 {
				return fault.New(fault.ErrUsage, "Give a time such as 30s or 5m.", "--time is %v", limit)
			}
			deadline := time.Now().Add(limit)
			parsed, err := readTemplate(template, cmd.Flags().Changed("template"), wordsFile)
			if err != nil {
				return err
			}
			task, err := c.findTask(cmd, dirs, parsed == nil)
			if err != nil {
				return err
			}
			task.Template = parsed
			return c.findUntil(cmd.Context(), task, deadline)
		},
	}
	verb.Flags().DurationVar(&limit, "time", time.Minute, "stop after this `TIME`, such as 30s or 5m")
	verb.Flags().StringVar(&template, "template", "", "try only this `PATTERN`, which takes {word}, {a,b} and {00..20}")
	verb.Flags().StringVar(&wordsFile, "words", "", "take {word} from the lines of this `FILE`")
	return verb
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
	data, err := filetree.ReadAll(folder, name, unnamed.MaxWordList)
	if err != nil {
		return nil, fault.In(wordsFile, err)
	}
	list, err := unnamed.ReadWords(data)
	if err != nil {
		return nil, fault.In(wordsFile, err)
	}
	return pathfind.ParseTemplate(text, list)
}

func (c *cli) findTask(cmd *cobra.Command, dirs []string, automatic bool) (pathfind.Task, error) {
	if len(dirs) > 0 {
		g, err := c.open(cmd.Context(), dirs[0], c.overlay)
		if err != nil {
			return pathfind.Task{}, err
		}
		defer g.Close()
		task, err := unnamed.Task(cmd.Context(), g)
		if err != nil || !automatic {
			return task, err
		}
		err = withProgress(unnamed.ReadingNames, func(progress game.Progress) error {
			return unnamed.LookInside(cmd.Context(), g, &task, progress)
		})
		return task, err
	}
	list, err := c.namesAlone(cmd.Context(), "there are no RRIDs to find paths for")
	if err != nil {
		return pathfind.Task{}, err
	}
	return pathfind.FromList(cmd.Context(), list)
}

type findReport struct {
	Finds   []foundPath `json:"finds"`
	Targets int         `json:"targets"`
	Tried   int64       `json:"tried"`
	Done    bool        `json:"done"`
}

type foundPath struct {
	ID   rrid.ID `json:"id"`
	Type string  `json:"type"`
	Path string  `json:"path"`
}

func (c *cli) findUntil(ctx context.Context, task pathfind.Task, deadline time.Time) error {
	finder, err := pathfind.New(ctx, task)
	if err != nil {
		return err
	}
	report := findReport{Finds: []foundPath{}, Targets: len(task.Targets)}
	start := time.Now()
	status := newStatusLine()
	for more := true; more; more = !report.Done && ctx.Err() == nil && time.Now().Before(deadline) {
		var finds []hashlist.Entry
		finds, report.Done = finder.Step(ctx, min(250*time.Millisecond, time.Until(deadline)))
		report.Tried = finder.Tried()
		status.erase()
		if err := c.noteFinds(&report, finds); err != nil {
			return err
		}
		status.show(fmt.Sprintf("Found %s of %s; tried %s, %.1f million a second", words.Number(len(report.Finds)),
			words.Number(report.Targets), words.Number(report.Tried), float64(report.Tried)/1e6/max(time.Since(start).Seconds(), 1e-3)))
	}
	status.keep()
	warnAll(unnamed.Doubts(finder))
	if c.json {
		err = c.print(report, nil)
	}
	if err := errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	return report.outcome(task.Template != nil)
}

// noteFinds prints each find at once, so that stopping loses none.
func (c *cli) noteFinds(report *findReport, finds []hashlist.Entry) error {
	var lines strings.Builder
	for _, find := range finds {
		report.Finds = append(report.Finds, foundPath{find.ID, find.Type.String(), find.Text})
		lines.WriteString(printable(find.String()) + "\n")
	}
	if c.json {
		return nil
	}
	_, err := io.WriteString(stdout{}, lines.String())
	return err
}

func (r findReport) outcome(byTemplate bool) error {
	switch {
	case r.Targets == 0:
		warn("every RRID has a path already")
	case !r.Done && byTemplate:
		warn("the time ran out before the template's last candidate. Give a longer --time.")
	case r.Done && len(r.Finds) == 0:
		warn("no path was found among " + words.Count(r.Tried, "candidate"))
		return errNo
	}
	return nil
}
