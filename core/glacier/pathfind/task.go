package pathfind

import (
	"context"
	"slices"

	"github.com/packice/packice/core/glacier/bulk"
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
	// Shard, from 0, is this finder's part of Shards. Zeros mean all.
	// The finders must have the same task otherwise, and learn each other's finds.
	Shard, Shards int
}

// FromList makes a task of a list: its verified entries are known, and the rest are the targets.
func FromList(ctx context.Context, list *hashlist.List) (Task, error) {
	verified, count, err := verify(ctx, list)
	if err != nil {
		return Task{}, err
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

func verify(ctx context.Context, list *hashlist.List) (verified []bool, count int, err error) {
	const batch = 1024
	var (
		hasher bulk.Hasher
		text   []byte
		spans  [batch]bulk.Span
		listed [batch]rrid.ID
		hashed [batch]rrid.ID
	)
	verified = make([]bool, list.Len())
	for first := 0; first < list.Len(); first += batch {
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		n := min(batch, list.Len()-first)
		text = text[:0]
		for i := range n {
			entry := list.At(first + i)
			listed[i], spans[i] = entry.ID, bulk.Span{Start: uint32(len(text)), Length: uint32(len(entry.Text))}
			text = append(text, entry.Text...)
		}
		text = slices.Grow(text, bulk.Slack)
		hasher.Hash(text, spans[:n], hashed[:n])
		for i := range n {
			if spans[i].Length > 0 && hashed[i] == withoutTop(listed[i]) {
				verified[first+i] = true
				count++
			}
		}
	}
	return verified, count, nil
}

func withoutTop(id rrid.ID) rrid.ID { return id << 8 >> 8 }

// checkEvery looks at ctx on some turns of a long loop.
func checkEvery(ctx context.Context, turn int) error {
	if turn%1024 != 0 {
		return nil
	}
	return ctx.Err()
}

// shard is one finder's part of the work.
type shard struct{ index, count uint64 }

func (s shard) owns(hash uint64) bool { return hash%s.count == s.index }
