package main

import (
	"maps"
	"slices"
	"testing"
)

func TestPrecacheListHoldsWhatHostsServe(t *testing.T) {
	list := listForPrecache(map[string][]byte{
		"index.html": nil, "assets/a.wasm": nil, "_headers": nil, ".assetsignore": nil,
	})
	if got, want := slices.Sorted(maps.Keys(list.Files)),
		[]string{"assets/a.wasm", "index.html"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPrecacheIDChangesWithAnyFile(t *testing.T) {
	files := map[string][]byte{"index.html": nil, "_headers": nil}
	before := listForPrecache(files).ID
	if again := listForPrecache(files).ID; again != before {
		t.Errorf("the same files gave %s, then %s", before, again)
	}
	for name := range files {
		changed := maps.Clone(files)
		changed[name] = []byte("changed")
		if listForPrecache(changed).ID == before {
			t.Errorf("changing %s kept the ID", name)
		}
	}
}
