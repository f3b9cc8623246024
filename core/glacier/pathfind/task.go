package pathfind

import (
	"context"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/rrid"
)

// Task is what a [Finder] knows and what it looks for. The finder does not change it.
type Task struct {
	// Known are verified paths.
	Known []hashlist.Entry
	// Targets have an ID, a type (0 if unknown) and any hint.
	Targets []hashlist.Entry
	// References lead from one resource to another. They may be nil.
	References [][2]rrid.ID
	// Template gives the candidates. Nil means automatic search.
	Template *Template
	// Platform is the tag that a template with none is also tried with, for Hitman's IDs. Empty means pc.
	Platform string
	// Shard, from 0, is this finder's part of Shards. Zeros mean all.
	// The finders must have the same task otherwise, and learn each other's finds.
	Shard, Shards int
}

// FromList makes a task of a list: its verified entries are known, and the rest are the targets.
func FromList(ctx context.Context, list *hashlist.List) (Task, error) {
	verified, err := list.Verify(ctx)
	if err != nil {
		return Task{}, err
	}
	count := 0
	for _, isPath := range verified {
		if isPath {
			count++
		}
	}
	task := Task{Known: make([]hashlist.Entry, 0, count), Targets: make([]hashlist.Entry, 0, list.Len()-count)}
	for i := range list.Len() {
		if err := checkEvery(ctx, i); err != nil {
			return Task{}, err
		}
		// A list may repeat an ID, with its path on only one of the lines.
		if entry := list.At(i); verified[i] {
			task.Known = append(task.Known, entry)
		} else if list.Find(entry.ID) == i {
			task.Targets = append(task.Targets, entry)
		}
	}
	return task, nil
}

func withoutTop(id rrid.ID) rrid.ID { return id << 8 >> 8 }

// checkEvery returns ctx's error, but only asks for it on every 1024th turn of a loop.
func checkEvery(ctx context.Context, turn int) error {
	if turn%1024 != 0 {
		return nil
	}
	return ctx.Err()
}

// shard is one finder's part of the work.
type shard struct{ index, count uint64 }

func (s shard) owns(hash uint64) bool { return hash%s.count == s.index }
