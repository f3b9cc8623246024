package main

import (
	"bytes"
	"context"
	"io/fs"
	"regexp"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/hashlist/listfile"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/signature"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/internal/game/intake/listkind"
)

// The kinds of list. The page keeps a hash list apart from the others.
const hashList, labelList = "hashes", "labels"

// list is HostedList in web/src/core/assets.d.ts.
type list struct {
	ID          string       `json:"id"`
	Kind        string       `json:"kind"`
	Title       string       `json:"title"`
	Games       []game.Title `json:"games"`
	Licence     string       `json:"licence"`
	LicenceLink string       `json:"licenceLink"`
	Name        string       `json:"name"`
	Version     string       `json:"version"`
	Digest      string       `json:"digest"`
	Size        int          `json:"size"`
	Parts       []string     `json:"parts"`

	data    []byte
	packed  bool
	entries int
	// paths is set for a hash list.
	paths *hashlist.List
	// sources are the names of the files that it is made of.
	sources []string
}

var (
	hitmanGames = []game.Title{game.AnyHitman, game.Hitman2016, game.Hitman2, game.Hitman3}
	allGames    = append([]game.Title{game.FirstLight}, hitmanGames...)

	// These are the lists that the community publishes, with the licences of the projects that they come from.
	hitmanPaths = list{
		ID: "hitman", Kind: hashList, Title: "Hitman's hash list", Games: hitmanGames,
		Licence: "MIT", LicenceLink: "https://github.com/glacier-modding/Hitman-Hashes",
	}
	firstLightPaths = list{
		ID: "first-light", Kind: hashList, Title: "First Light's hash list", Games: []game.Title{game.FirstLight},
		Licence: "MIT", LicenceLink: "https://github.com/glacier-modding/Bond-Hashes",
	}
	stringNames = list{
		ID: "strings", Kind: labelList, Title: "the names of strings", Games: hitmanGames,
		Licence: "LGPL-3.0", LicenceLink: "https://github.com/atampy25/simple-mod-framework",
	}
	propertyNames = list{
		ID: "properties", Kind: labelList, Title: "the names of properties", Games: allGames,
		Licence: "LGPL-3.0", LicenceLink: "https://github.com/OrfeasZ/ZHMTools",
	}
	types = list{
		ID: "types", Kind: labelList, Title: "Hitman 3's type table", Games: []game.Title{game.AnyHitman, game.Hitman3},
		Licence: "none stated", LicenceLink: "https://github.com/atampy25/glacier-bin1",
	}
)

// identify reads a file whole, so that a damaged list is never published. The list has no ID if the file is none.
func identify(ctx context.Context, folder fs.FS, name string) (found list, err error) {
	data, err := fs.ReadFile(folder, name)
	if err != nil {
		return found, err
	}
	head := data[:min(len(data), listkind.HeadSize)]
	switch isHashList, packed := listkind.Of(name, head); {
	case typetable.Sniff(head):
		var table *typetable.Table
		found = types
		table, err = typetable.Parse(name, data)
		found.entries = table.Len()
	case labels.Sniff(head):
		var names labels.Labels
		found = propertyNames
		if signature.Of(head) == signature.HMLA {
			found = stringNames
		}
		names, err = labels.ReadFile(folder, name)
		found.entries = len(names)
	case isHashList:
		found, err = readHashList(ctx, data)
		found.packed = packed
	}
	found.Name, found.data, found.sources = name, data, []string{name}
	return found, err
}

var versionLine = regexp.MustCompile(`(?m)^# ?CurrentVersion=(\d+)`)

func readHashList(ctx context.Context, data []byte) (list, error) {
	var text bytes.Buffer
	if err := listfile.Decode(ctx, &text, bytes.NewReader(data), int64(len(data)), nil); err != nil {
		return list{}, err
	}
	var version string
	if match := versionLine.FindSubmatch(text.Bytes()[:min(text.Len(), listkind.HeadSize)]); match != nil {
		version = string(match[1])
	}
	parsed, err := hashlist.Parse(ctx, text.Bytes(), nil)
	if err != nil {
		return list{}, err
	}
	found := hitmanPaths
	if idnames.GameOf(parsed) == rrid.FirstLight {
		found = firstLightPaths
	}
	found.Version, found.entries, found.paths = version, parsed.Len(), parsed
	return found, nil
}
