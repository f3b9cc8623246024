package docs

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestBrokenPagesAreRefused(t *testing.T) {
	example := func(header, contents string) string {
		return "```glacier\ntitle T\n" + header + "\n---\n---\n" + contents + "\n```"
	}
	for body, want := range map[string]string{
		"[a](gone.md)":         "/docs/gone/, which does not exist",
		"[a](#nowhere)":        "#nowhere, which does not exist",
		"[a](/nothing/)":       "/nothing/, which does not exist",
		"```hash xbox\na\n```": "xbox",
		example("expect chunk1.rpkg", "chunk0.rpkg\nadds [a:/a.b].c"):                  "the winner is chunk0.rpkg",
		example("expect chunk0.rpkg\nfinds patch-gap", "chunk0.rpkg\nadds [a:/a.b].c"): "does not raise patch-gap",
		example("expect none", "chunk0.rpkg\nads [a:/a.b].c"):                          "it has mistakes",
		example("expect none\nfrom moon", "chunk0.rpkg\nadds [a:/a.b].c"):              "no partition or level moon",
	} {
		page, err := render("page", []byte("# Title\n\nText.\n\n"+body+"\n"))
		if err == nil {
			err = checkLinks([]Page{page}, nil)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", body, err, want)
		}
	}
}

func TestLinksBecomeRelativeAndHeadingsAnchors(t *testing.T) {
	page, err := render("page", []byte("# Title\n\nSee [a](index.md#x) and [b](/hash/).\n\n## Two words\n"))
	if err != nil {
		t.Fatal(err)
	}
	want := `<p>See <a href="../../docs/#x">a</a> and <a href="../../hash/">b</a>.</p>` + "\n" +
		`<h2 id="two-words"><a href="#two-words">Two words</a></h2>` + "\n"
	if got := page.Blocks[1].HTML + page.Blocks[2].HTML; got != want {
		t.Errorf("got %s", got)
	}
}

func TestTheManualShowsExactlyTheScreenshotsThatThereAre(t *testing.T) {
	pages, err := Load("", "hash/", "playground/")
	if err != nil {
		t.Fatal(err)
	}
	var shown []string
	for _, page := range pages {
		for _, picture := range page.pictures {
			shown = append(shown, filepath.Join("../../public", picture))
		}
	}
	slices.Sort(shown)
	if there, _ := filepath.Glob("../../public/screenshots/*"); !slices.Equal(slices.Compact(shown), there) {
		t.Errorf("the manual shows %q, and there are %q", shown, there)
	}
}
