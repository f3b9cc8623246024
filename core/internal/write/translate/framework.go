package translate

import (
	"bytes"
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/jsonout"
	"github.com/packice/packice/core/internal/base/sidefile"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/internal/write/patch"
	"github.com/packice/packice/core/words"
)

// SuitsFramework reports whether the game is Hitman 3: no other has packages of version 2 with Hitman's IDs.
func (f *Fit) SuitsFramework() bool {
	return slices.ContainsFunc(f.Text.Resources, func(r gametext.Resource) bool {
		return r.Package.Version == 2 && !r.FirstLight()
	})
}

type manifest struct {
	ID               string   `json:"id"`
	Name             string   `json:"name"`
	Description      string   `json:"description"`
	Authors          []string `json:"authors"`
	Version          string   `json:"version"`
	FrameworkVersion string   `json:"frameworkVersion"`
	ContentFolders   []string `json:"contentFolders,omitempty"`
	// Overrides are by resource, language and key.
	Overrides map[string]map[string]map[string]string `json:"localisationOverrides,omitempty"`
}

const contentFolder = "content"

var notInID = regexp.MustCompile(`[^A-Za-z0-9]`)

// modID tells apart names that differ only in what an ID cannot hold.
func modID(name string) string {
	id := notInID.ReplaceAllString(name, "")
	if id != strings.ReplaceAll(name, " ", "") {
		id += fmt.Sprintf("%08X", crc32.ChecksumIEEE([]byte(name)))
	}
	return "Translation." + id
}

// asMod overrides single strings where the framework can, which lets other mods change the rest. Elsewhere it replaces
// the resource.
func (b *Build) asMod(g *game.Game, name string, rewrites []rewrite) error {
	m := manifest{
		ID: modID(name), Name: name, Description: "A translation of " + words.Count(b.Translated, "line") + ".",
		Authors: []string{"Its translators"},
		Version: "1.0.0", FrameworkVersion: "2.0.0", Overrides: map[string]map[string]map[string]string{},
	}
	var whole []rewrite
	for _, r := range rewrites {
		language := smf.LanguageWord(r.Languages[r.slot])
		if r.Type != "LOCR" || language == "" || overriddenIn(g, r) != r.Package.Partition {
			whole = append(whole, r)
			continue
		}
		texts := map[string]string{}
		for key, text := range r.texts {
			texts[strconv.FormatUint(uint64(key), 10)] = text
		}
		m.Overrides[r.ID.String()] = map[string]map[string]string{language: texts}
	}
	b.Folder = m.ID
	b.Files = []string{smf.ManifestFile}
	if whole != nil {
		m.ContentFolders = []string{contentFolder}
		b.Files = append(b.Files, contentFolder)
	}
	b.Verdict = fmt.Sprintf("The mod overrides lines in %s, and replaces %s whole. "+
		"Add it in Simple Mod Framework, and deploy.",
		words.Count(len(m.Overrides), "string table"), words.Count(len(whole), "resource"))
	packages, err := packagesOf(g, whole)
	b.write = func(ctx context.Context, add func(string, io.Reader) error) error {
		var text bytes.Buffer
		if err := jsonout.Write(&text, m); err != nil {
			return err
		}
		err := add(smf.ManifestFile, &text)
		for i := 0; i < len(packages) && err == nil; i++ {
			err = writeContent(ctx, packages[i], add)
		}
		return err
	}
	return err
}

// overriddenIn is where the framework puts an override: the first partition in which the game itself has the resource.
func overriddenIn(g *game.Game, r rewrite) *mount.Partition {
	var first *mount.Package
	for c := range g.Glacier.Copies(r.ID) {
		if p, _ := g.Glacier.Locate(c); !g.IsMod(p) && p.Partition != nil &&
			(first == nil || p.Order() < first.Order()) {
			first = p
		}
	}
	if first == nil {
		return nil
	}
	return first.Partition
}

// writeContent extracts a package, as that gives each resource the side file that the framework reads.
func writeContent(ctx context.Context, p *patch.Package, add func(string, io.Reader) error) error {
	data, err := p.InMemory(ctx)
	if err != nil {
		return err
	}
	reader, err := rpkg.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	entries := make([]int, reader.Len())
	for i := range entries {
		entries[i] = i
	}
	extraction, err := unpacked.NewExtraction([]unpacked.Selection{{Package: reader, File: p.Form.File,
		Entries: entries}}, unpacked.ExtractOptions{})
	if err != nil {
		return err
	}
	_, err = extraction.Write(ctx, unpacked.Output{Add: func(name string, data io.Reader) error {
		// The package's own side file would make the framework write a base.
		if path.Base(name) == extraction.Folders[0]+sidefile.Meta {
			return nil
		}
		return add(path.Join(contentFolder, p.Form.Partition, path.Base(name)), data)
	}}, nil)
	return err
}
