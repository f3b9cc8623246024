package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/packice/packice/core/glacier/hashlist/listfile"
)

func TestTheLongestListOfEachKindIsSplitAndJoinsAgain(t *testing.T) {
	const hitman = "# CurrentVersion=7\n00AAAAAAAAAAAAAA.TEMP,a door\n00BBBBBBBBBBBBBB.TEMP,a wall\n"
	out, err := gather(t.Context(), fstest.MapFS{
		"a.txt":             {Data: []byte("00AAAAAAAAAAAAAA.TEMP,a door\n")},
		"b.txt":             {Data: []byte(hitman)},
		"b.txt.licence.txt": {Data: []byte("Use it freely.")},
		"c.txt":             {Data: []byte("01AAAAAAAAAAAAAA.TEMP,a car\n")},
		"d.txt":             {Data: []byte("m_a\nm_b\nm_c\n")},
		"e.json":            {Data: []byte(`{"enums":[{"name":"E","size":4,"values":[]}],"classes":[]}`)},
		"readme.md":         {Data: []byte("These are lists.")},
	}, 20)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, l := range out.Lists {
		got = append(got, l.ID+" "+l.Name)
	}
	want := []string{"hitman b.txt", "first-light c.txt", "properties d.txt", "types e.json"}
	if !slices.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
	l := out.Lists[0]
	var joined []byte
	for _, part := range l.Parts {
		if len(out.Files[part]) > 20 {
			t.Errorf("%s is too large", part)
		}
		joined = append(joined, out.Files[part]...)
	}
	var text strings.Builder
	err = listfile.Decode(t.Context(), &text, bytes.NewReader(joined), int64(l.Size), nil)
	if got := fmt.Sprintf("%s|%s|%s|%v", l.Version, out.Files[l.LicenceLink], &text, err); got !=
		"7|Use it freely.|"+hitman+"|<nil>" {
		t.Error(got)
	}
}

func TestADamagedListOrNoneIsRefused(t *testing.T) {
	cut := gzipped([]byte(strings.Repeat("00AAAAAAAAAAAAAA.TEMP,a door\n", 99)))
	for want, data := range map[string][]byte{"list.gz: ": cut[:len(cut)-9], "has no hash list": []byte("Hello")} {
		_, err := gather(t.Context(), fstest.MapFS{"list.gz": {Data: data}}, partSize)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestANameThatOnlyAShorterListHasIsKept(t *testing.T) {
	const door, wall = "00AAAAAAAAAAAAAA.TEMP,a door\n", "00BBBBBBBBBBBBBB.TEMP,a wall\n"
	const repository = "00204D1AFD76AB13.REPO,[assembly:/repository/pro.repo].pc_repo\n"
	out, err := gather(t.Context(), fstest.MapFS{
		"a.txt":             {Data: []byte(repository + door)},
		"a.txt.licence.txt": {Data: []byte("Use it freely.")},
		"b.txt":             {Data: []byte(door + wall + "00204D1AFD76AB13.REPO,\n")},
	}, partSize)
	if err != nil {
		t.Fatal(err)
	}
	l := out.Lists[0]
	var text strings.Builder
	err = listfile.Decode(t.Context(), &text, bytes.NewReader(out.Files[l.Parts[0]]), int64(l.Size), nil)
	if err != nil || text.String() != door+wall+repository || string(out.Files[l.LicenceLink]) != "Use it freely." {
		t.Errorf("got %q under %s, %v", &text, l.LicenceLink, err)
	}
}
