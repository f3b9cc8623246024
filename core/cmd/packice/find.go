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
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/pathfind"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/query/findpaths"
	"github.com/packice/packice/core/words"
)

func (c *cli) find() *cobra.Command {
	var (
		limit               time.Duration
		template, wordsFile string
		ids                 chosenIDs
	)
	verb := &cobra.Command{
		Use:   "find [DIR]",
		Short: "Find paths for the RRIDs that have none, in a hash list or a game",
		Example: `  packice find --names latest-hashes.7z --time 5m > found.txt
  packice find Runtime --names first-light.7z --names hitman.7z
  packice find Runtime --template "[assembly:/props/{word}_{00..20}.prim].pc_prim" --words words.txt
  packice find --names latest-hashes.7z --id 0056778EFC29F027.GFXI`,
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
			lines, err := ids.lines()
			if err != nil {
				return err
			}
			search := pathSearch{ids: lines, Task: pathfind.Task{Template: parsed}}
			if err := c.prepareSearch(cmd.Context(), &search, dirs); err != nil {
				return err
			}
			return c.findUntil(cmd.Context(), search, deadline)
		},
	}
	verb.Flags().DurationVar(&limit, "time", time.Minute, "stop after this `TIME`, such as 30s or 5m")
	verb.Flags().StringVar(&template, "template", "", "try only this `PATTERN`, which takes {word}, {a,b} and {00..20}")
	verb.Flags().StringVar(&wordsFile, "words", "", "take {word} from the lines of this `FILE`")
	verb.Flags().StringArrayVar(&ids.typed, "id", nil, "look only for this `RRID` or RRID.TYPE; may be repeated")
	verb.Flags().StringVar(&ids.file, "ids", "", "look only for the RRIDs on the lines of this `FILE`")
	return verb
}

type findReport struct {
	Finds []foundPath `json:"finds"`
	// Known are the chosen IDs that had paths already.
	Known   []foundPath `json:"known,omitempty"`
	Targets int         `json:"targets"`
	Tried   int64       `json:"tried"`
	Done    bool        `json:"done"`
}

type foundPath struct {
	ID   rrid.ID `json:"id"`
	Type string  `json:"type"`
	Path string  `json:"path"`
}

func (c *cli) findUntil(ctx context.Context, search pathSearch, deadline time.Time) error {
	task := search.Task
	warnAll(search.chosen.KnownNotes())
	finder, err := pathfind.New(ctx, task)
	if err != nil {
		return err
	}
	report := findReport{Finds: []foundPath{}, Targets: len(task.Targets)}
	for _, known := range search.chosen.Known {
		report.Known = append(report.Known, foundPath{known.ID, known.Type.String(), known.Text})
	}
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
			words.Number(report.Targets), words.Number(report.Tried),
			float64(report.Tried)/1e6/max(time.Since(start).Seconds(), 1e-3)))
	}
	status.keep()
	warnAll(findpaths.Doubts(finder))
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
	warnAll(findpaths.GiveTypes(finds))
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
		warn("the time ran out before every path in the template was tried. Give a longer --time.")
	case r.Done && len(r.Finds) == 0:
		warn("no path was found among " + words.Count(r.Tried, "candidate"))
		return errNo
	}
	return nil
}
