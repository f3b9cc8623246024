package resourcedata

import (
	"cmp"
	"slices"

	"github.com/packice/packice/core/glacier/rpkg"
)

// This file orders the resources that are to be read, and cuts them into batches.

const (
	// A pair that takes more than maxBatched is streamed by itself.
	maxBatched = 4 << 20
	// A batch of pairs is large, because their second resources lie anywhere, and more of them are then neighbours.
	// Single resources are read in file order, so a batch that is longer than one read would only take more memory.
	bytesOfPairs, bytesOfSingles = 16 << 20, maxRun
	// maxJobs keeps a batch of tiny resources from delaying a cancel.
	maxJobs = 1 << 14
)

// job is a resource or a pair that is waiting to be read. index is its place in the caller's list. file and offset say
// where it lies, or where a pair's first resource does, and size counts stored bytes.
type job struct {
	index, file  int32
	offset, size int64
}

// fileNumbers numbers packages as they are met. They may be of two games, or of none.
type fileNumbers map[*rpkg.Reader]int32

func (f fileNumbers) of(r Resource) int32 {
	number, met := f[r.Package.Reader]
	if !met {
		number = int32(len(f))
		f[r.Package.Reader] = number
	}
	return number
}

// inFileOrder sorts jobs by package and offset. Those too large for a batch go last, so that they do not cut the
// batches short. The three fields are packed into one number, which is quicker to compare.
func inFileOrder(queue []job) {
	rank := func(j job) int64 { return min(j.size/(maxBatched+1), 1)<<62 | int64(j.file)<<46 | j.offset }
	slices.SortFunc(queue, func(a, b job) int { return cmp.Compare(rank(a), rank(b)) })
}

// nextBatch counts the jobs at the front of a queue that fit in one batch. A job that is too large is a batch by
// itself.
func nextBatch(queue []job, batchBytes int64) (count int) {
	for size := int64(0); count < min(len(queue), maxJobs) && size < batchBytes &&
		queue[count].size <= maxBatched; count++ {
		size += queue[count].size
	}
	return max(1, count)
}
