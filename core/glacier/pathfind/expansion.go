package pathfind

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/bulk"
	"github.com/packice/packice/core/glacier/hashlist"
)

// expansion is the source of a template's candidates.
//
// It splits the template in two. Every combination of the last few fields is worked out once, and kept as a list of
// endings. The other fields give the prefixes. Each prefix is then hashed only once for all the endings, which is
// several times faster than hashing whole paths.
type expansion struct {
	head     []field
	prefixes uint64
	endings  *bulk.Endings
	// bareEndings are the endings that have no dot. The platform tag follows the last dot, so for these it has to be
	// added or removed in the prefix, one candidate at a time.
	bareEndings []string
	respellings []func(string) string
	perJob      uint64
	nextJob     uint64
	part        shard
}

func newExpansion(t *Template, part shard, respellings []func(string) string) *expansion {
	const maxEndings = 4096
	split := len(t.fields)
	count := uint64(1)
	for split > 0 && count*t.fields[split-1].count <= maxEndings {
		split--
		count *= t.fields[split].count
	}
	e := &expansion{
		head: t.fields[:split], prefixes: t.count / count, perJob: jobSize / count, nextJob: part.index, part: part,
		respellings: respellings,
	}
	var endings []string
	for i := range count {
		ending := spell(t.fields[split:], i)
		endings = append(endings, ending)
		if !strings.Contains(ending, ".") {
			e.bareEndings = append(e.bareEndings, ending)
		}
		for _, respell := range respellings {
			endings = append(endings, respell(ending))
		}
	}
	slices.Sort(endings)
	e.endings = bulk.NewEndings(slices.Compact(endings))
	return e
}

// spell returns the i-th combination of the fields' values. It reads i as a number with one digit for each field.
func spell(fields []field, i uint64) string {
	parts := make([]string, 0, 16)
	for _, f := range fields {
		parts = append(parts, f.at(i%f.count))
		i /= f.count
	}
	return strings.Join(parts, "")
}

func (e *expansion) next() job {
	if e.prefixes == 0 || e.nextJob > (e.prefixes-1)/e.perJob {
		return nil
	}
	first := e.nextJob * e.perJob
	e.nextJob += e.part.count
	return prefixRun{e, first, min(first+e.perJob, e.prefixes)}
}

func (*expansion) learn(hashlist.Entry) {}

// prefixRun is a job of consecutive prefixes.
type prefixRun struct {
	*expansion
	first, end uint64
}

func (r prefixRun) run(prober *bulk.Prober) {
	for i := r.first; i < r.end; i++ {
		prefix := spell(r.head, i)
		prober.TryEndings(prefix, r.endings)
		for _, ending := range r.bareEndings {
			r.tryRespelled(prober, prefix+ending)
		}
	}
}

func (e *expansion) tryRespelled(prober *bulk.Prober, path string) {
	for _, respell := range e.respellings {
		if respelled := respell(path); respelled != path {
			prober.Try(respelled)
		}
	}
}

func (prefixRun) finish(int64, int) {}
