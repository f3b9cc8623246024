package build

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

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/jsonout"
	"github.com/packice/packice/core/internal/base/sidefile"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/words"
)

// SuitsFramework reports whether a game is Hitman 3: no other has packages of version 2 with Hitman's IDs.
// g may be nil.
func SuitsFramework(g *game.Game) bool {
	return g != nil && g.Title() != game.FirstLight &&
		slices.ContainsFunc(g.Glacier.Packages, func(p *mount.Package) bool { return p.Version == 2 })
}

func refuseFramework(g *game.Game) error {
	if SuitsFramework(g) {
		return nil
	}
	return fault.New(fault.ErrUnsupported, "Build patches instead.",
		"Simple Mod Framework is for Hitman 3, and this is not that game")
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
	Overrides map[string]overrides `json:"localisationOverrides,omitempty"`
}

// overrides are one string table's, by language and key.
type overrides map[string]map[string]string

const contentFolder = "content"

var (
	notInID = regexp.MustCompile(`[^A-Za-z0-9]`)
	wholeID = regexp.MustCompile(`^[A-Za-z0-9]+\.[A-Za-z0-9]+$`)
)

// modIDs gives the ID that a mod of some name has if it is only a translation, and the one that it has otherwise.
// They tell apart names which differ only in what an ID cannot hold.
func modIDs(name string) (translation, other string) {
	stem := notInID.ReplaceAllString(name, "")
	if stem != strings.ReplaceAll(name, " ", "") {
		stem += fmt.Sprintf("%08X", crc32.ChecksumIEEE([]byte(name)))
	}
	if wholeID.MatchString(name) {
		return "Translation." + stem, name
	}
	return "Translation." + stem, "Packice." + stem
}

func newManifest(name string, resources []*stage.Resource) manifest {
	m := manifest{Name: name, Version: "1.0.0", FrameworkVersion: "2.0.0", Overrides: map[string]overrides{}}
	translationID, otherID := modIDs(name)
	if !slices.ContainsFunc(resources, func(r *stage.Resource) bool { return !hasOnlyText(r) }) {
		m.ID, m.Description, m.Authors = translationID, "A translation.", []string{"Its translators"}
		return m
	}
	m.ID, m.Authors = otherID, []string{"Its author"}
	m.Description = "It changes " + words.Count(len(resources), "resource") + "."
	return m
}

func hasOnlyText(r *stage.Resource) bool {
	return !slices.ContainsFunc(r.InForce(), func(made stage.Made) bool { return made.Operation != text.SetText })
}

// asFrameworkMod overrides single strings where the framework can, which lets other mods change the rest.
// Elsewhere it replaces the resource.
func (o *Output) asFrameworkMod(ctx context.Context, name string) error {
	var all []*stage.Resource
	for _, p := range o.Packages {
		all = append(all, p.Staged...)
	}
	m := newManifest(name, all)
	var content []*stage.Package
	replaced := 0
	for _, p := range o.Packages {
		whole := &stage.Package{File: p.File, Package: unpacked.Package{Header: p.Header}}
		for _, r := range p.Staged {
			if r.Deleted {
				return fault.New(fault.ErrUnsupported, "Remove the deletion, or build patches.",
					"a framework mod that Packice writes cannot delete %s", r.ID)
			}
			if texts := overridesOf(o.Base, r); texts != nil {
				m.Overrides[r.ID.String()] = texts
			} else {
				whole.Resources = append(whole.Resources, r.Contents)
			}
		}
		replaced += len(whole.Resources)
		content = append(content, whole)
	}
	o.Folder, o.Files = m.ID, []string{smf.ManifestFile}
	if replaced > 0 {
		m.ContentFolders = []string{contentFolder}
		o.Files = append(o.Files, contentFolder)
	}
	o.write = func(ctx context.Context, add Add, _ game.Progress) error {
		err := add(smf.ManifestFile, func(out io.Writer) error { return jsonout.Write(out, m) })
		for i := 0; i < len(content) && err == nil; i++ {
			err = writeContent(ctx, content[i], add)
		}
		return err
	}
	checked, err := Check(ctx, o.Patches)
	// The framework chooses its own patch and definition, so only what is wrong with the resources themselves holds.
	o.Findings = slices.DeleteFunc(checked.Findings, func(f finding.Finding) bool {
		return f.Code != finding.ResourceFormat
	})
	o.Summary = fmt.Sprintf("The mod overrides lines in %s, and replaces %s whole.",
		words.Count(len(m.Overrides), "string table"), words.Count(replaced, "resource"))
	return err
}

// overridesOf returns nil unless the framework can make all of a resource's edits string by string.
func overridesOf(g *game.Game, r *stage.Resource) overrides {
	if r.Contents.Type.String() != "LOCR" || !hasOnlyText(r) || overriddenIn(g, r) != r.Partition {
		return nil
	}
	all := overrides{}
	for _, made := range r.InForce() {
		language, key, _ := text.SplitPlace(made.Place)
		word := smf.LanguageWord(language)
		if word == "" {
			return nil
		}
		if all[word] == nil {
			all[word] = map[string]string{}
		}
		all[word][strconv.FormatUint(uint64(key), 10)] = made.Value
	}
	return all
}

// overriddenIn is where the framework puts an override: the first partition in which the game itself has the resource.
func overriddenIn(g *game.Game, r *stage.Resource) string {
	var first *mount.Package
	for c := range g.Glacier.Copies(r.ID) {
		if p, _ := g.Glacier.Locate(c); !g.IsMod(p) && p.Partition != nil &&
			(first == nil || p.Order() < first.Order()) {
			first = p
		}
	}
	if first == nil {
		return ""
	}
	return first.Partition.ID
}

// writeContent packs resources and extracts them again, as that gives each the side file that the framework reads.
// It takes as many at a time as fit in memory.
func writeContent(ctx context.Context, p *stage.Package, add Add) error {
	for rest := p.Resources; len(rest) > 0; {
		count, size := 0, int64(0)
		for ; count < len(rest) && size < largestInMemory; count++ {
			size += int64(rest[count].Size)
		}
		var file memoryFile
		if err := (&unpacked.Package{Header: p.Header, Resources: rest[:count]}).Write(ctx, &file, nil); err != nil {
			return err
		}
		if err := extractInto(ctx, path.Join(contentFolder, p.Name().Partition), file, add); err != nil {
			return err
		}
		rest = rest[count:]
	}
	return nil
}

func extractInto(ctx context.Context, folder string, file []byte, add Add) error {
	reader, err := rpkg.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return err
	}
	all := unpacked.Selection{Package: reader, File: "content.rpkg", Entries: make([]int, reader.Len())}
	for i := range all.Entries {
		all.Entries[i] = i
	}
	extraction, err := unpacked.NewExtraction([]unpacked.Selection{all}, unpacked.ExtractOptions{})
	if err != nil {
		return err
	}
	leftOut, err := extraction.Write(ctx, unpacked.Output{Add: func(name string, data io.Reader) error {
		// The package's own side file would make the framework write a base.
		if path.Base(name) == extraction.Folders[0]+sidefile.Meta {
			return nil
		}
		return add(path.Join(folder, path.Base(name)), func(out io.Writer) error {
			_, err := io.Copy(out, data)
			return err
		})
	}}, nil)
	if err == nil && extraction.Written < reader.Len() {
		return fault.New(fault.ErrDamaged, "Remove it from the build.", "a resource cannot be decoded: %s",
			strings.TrimSuffix(strings.Join(leftOut, " "), "."))
	}
	return err
}
