package pathfind_test

import (
	"slices"
	"testing"
	"time"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/pathfind"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

func named(kind string, paths ...string) (entries []hashlist.Entry) {
	for _, path := range paths {
		entries = append(entries, hashlist.Entry{ID: rrid.Hash(path, 0), Type: rpkg.TypeOf(kind), Text: path})
	}
	return entries
}

func unnamed(kind string, paths ...string) []hashlist.Entry {
	entries := named(kind, paths...)
	for i := range entries {
		entries[i].Text = ""
	}
	return entries
}

func start(t *testing.T, task pathfind.Task) *pathfind.Finder {
	t.Helper()
	finder, err := pathfind.New(t.Context(), task)
	if err != nil {
		t.Fatal(err)
	}
	return finder
}

func exhaust(t *testing.T, finder *pathfind.Finder) (all []hashlist.Entry) {
	for done := false; !done; {
		var finds []hashlist.Entry
		finds, done = finder.Step(t.Context(), time.Hour)
		all = append(all, finds...)
	}
	return all
}

func samePaths(t *testing.T, finds []hashlist.Entry, want ...string) {
	t.Helper()
	var got []string
	for _, find := range finds {
		got = append(got, find.Text)
		if !find.Verified() {
			t.Errorf("%v does not hash to its ID", find)
		}
	}
	slices.Sort(got)
	if !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("found %q, want %q", got, want)
	}
}
