package finder

import (
	"context"
	"strings"
	"time"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/pathfind"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/query/findpaths"
	"github.com/packice/packice/core/internal/screen/host"
)

// stepTime is how long a worker searches before it reports. Its finds are then passed to the other workers, and
// stopping the search loses at most this much work.
const stepTime = 400 * time.Millisecond

// Pattern is a template and its word list. An empty template means the automatic search.
type Pattern struct {
	Template string    `json:"template"`
	Words    host.File `json:"words"`
}

func (f *Finder) template(p Pattern) (*pathfind.Template, error) {
	data, err := p.Words.Read(f.host, findpaths.MaxWordList)
	if err != nil {
		return nil, err
	}
	words, err := findpaths.ReadWords(data)
	if err != nil {
		return nil, fault.In(p.Words.Path, err)
	}
	return pathfind.ParseTemplate(p.Template, words)
}

// Estimate is how large a template's search is.
type Estimate struct {
	Candidates float64 `json:"candidates"`
	// Seconds is for one worker.
	Seconds float64 `json:"seconds"`
}

// Estimate counts a template's candidates, and times a moment of the search itself.
func (f *Finder) Estimate(ctx context.Context, p Pattern) (Estimate, error) {
	template, err := f.template(p)
	if err != nil {
		return Estimate{}, err
	}
	trial, err := pathfind.New(ctx, pathfind.Task{Template: template, Targets: []hashlist.Entry{{ID: rrid.None}}})
	if err != nil {
		return Estimate{}, err
	}
	start := time.Now()
	trial.Step(ctx, 100*time.Millisecond)
	return Estimate{template.Count(),
		template.Count() * time.Since(start).Seconds() / float64(max(1, trial.Tried()))}, ctx.Err()
}

// StartRequest gives a worker its share of a task.
type StartRequest struct {
	Pattern
	Task     host.File `json:"task"`
	Platform string    `json:"platform"`
	Shard    int       `json:"shard"`
	Shards   int       `json:"shards"`
}

// Start reads the task, and learns the rules for guessing from its known paths.
func (f *Finder) Start(ctx context.Context, request StartRequest) (bool, error) {
	task, err := f.readTask(ctx, request.Task)
	if err == nil && request.Template != "" {
		task.Template, err = f.template(request.Pattern)
	}
	if err != nil {
		return false, err
	}
	task.Platform = request.Platform
	task.Shard = request.Shard
	task.Shards = request.Shards
	f.search, err = pathfind.New(ctx, task)
	return true, err
}

// Stepped is the result of one step of a worker's search.
type Stepped struct {
	// Finds are "ID.TYPE,path" lines.
	Finds []string `json:"finds"`
	// Doubts may repeat those of earlier steps. Tried counts from the start.
	Doubts []string `json:"doubts"`
	Tried  int64    `json:"tried"`
	Done   bool     `json:"done"`
}

// Step learns the other workers' finds, and searches for a moment.
func (f *Finder) Step(ctx context.Context, news []string) (Stepped, error) {
	f.search.Learn(verified(ctx, news))
	finds, done := f.search.Step(ctx, stepTime)
	doubts := append(findpaths.Doubts(f.search), findpaths.GiveTypes(finds)...)
	stepped := Stepped{Finds: make([]string, len(finds)), Doubts: doubts, Tried: f.search.Tried(), Done: done}
	for i, find := range finds {
		stepped.Finds[i] = find.String()
	}
	return stepped, nil
}

func verified(ctx context.Context, lines []string) []hashlist.Entry {
	// With no lines, Parse fails and returns nil, which behaves as an empty list.
	list, _ := hashlist.Parse(ctx, []byte(strings.Join(lines, "\n")+"\n"), nil)
	var entries []hashlist.Entry
	for i := range list.Len() {
		if e := list.At(i); e.Verified() {
			entries = append(entries, e)
		}
	}
	return entries
}
