package build

// This file makes a framework mod's manifest.

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/words"
)

// About is what a manifest says of a mod, apart from its name. Each may be empty.
type About struct {
	// Author may name several, with commas between them.
	Author, Description, Version string
}

var (
	notInID = regexp.MustCompile(`[^A-Za-z0-9]`)
	wholeID = regexp.MustCompile(`^[A-Za-z0-9]+\.[A-Za-z0-9]+$`)
)

// CheckVersion refuses a version at which the framework would stop.
func (a About) CheckVersion() error {
	version := strings.TrimSpace(a.Version)
	if _, err := semver.StrictNewVersion(version); err != nil && version != "" {
		return fault.New(fault.ErrUsage, "Write it as three numbers, such as 1.0.0.",
			"the framework would refuse the version %.40q", version)
	}
	return nil
}

func (a About) authors() (names []string) {
	for name := range strings.SplitSeq(a.Author, ",") {
		name = strings.TrimSpace(name)
		if name != "" {
			names = append(names, name)
		}
	}
	return names
}

// partOfID keeps the letters and digits of a name. If that drops more than spaces, it adds a checksum, so that two
// names in another script still get different IDs.
func partOfID(name string) string {
	part := notInID.ReplaceAllString(name, "")
	if part != strings.ReplaceAll(name, " ", "") {
		part += fmt.Sprintf("%08X", crc32.ChecksumIEEE([]byte(name)))
	}
	return part
}

// ModIDs lists the IDs that the framework mod may have. A mod with no author has two: the first if it is only a
// translation, and the second otherwise. An opened mod keeps its ID while it keeps its authors.
func (o Order) ModIDs() []string {
	authors, name := o.authors(), partOfID(o.Mod)
	switch {
	case o.Mod == "":
		return nil
	case o.keepsOpenedID():
		return []string{o.Opened.ID}
	case wholeID.MatchString(o.Mod) && authors == nil:
		return []string{"Translation." + name, o.Mod}
	case authors != nil:
		return []string{partOfID(authors[0]) + "." + name}
	}
	return []string{"Translation." + name, "Packice." + name}
}

// safeFolder matches an ID that can be a folder's name on any system.
var safeFolder = regexp.MustCompile(`^[^\x00-\x20<>:"/\\|?*.][^\x00-\x1f<>:"/\\|?*]*$`)

func (o Order) keepsOpenedID() bool {
	if o.Opened == nil || !safeFolder.MatchString(o.Opened.ID) {
		return false
	}
	name, about := o.Opened.Form()
	isOtherID := wholeID.MatchString(o.Mod) && o.Mod != name && o.Mod != o.Opened.ID
	return !isOtherID && (o.authors() == nil || slices.Equal(o.authors(), about.authors()))
}

// newManifest has the required keys in their usual order.
func newManifest() *jsontree.Value {
	return jsontree.Trusted([]byte(
		`{"id":"","name":"","description":"","authors":[],"version":"1.0.0","frameworkVersion":"2.0.0"}`))
}

// describeIn fills in a manifest, and returns the mod's ID. What the order leaves empty stays as an opened mod has it.
func (o Order) describeIn(manifest *jsontree.Value, onlyText bool, resources int) (id string) {
	ids := o.ModIDs()
	id, description, author := ids[len(ids)-1], "It changes "+words.Count(resources, "resource")+".", "Its author"
	if onlyText {
		id, description, author = ids[0], "A translation.", "Its translators"
	}
	// To the mod manager, another ID would be another mod.
	if slices.Contains(ids, o.LastID) {
		id = o.LastID
	}
	set := func(key, typed, usual string) {
		manifest.Set(key, jsontree.NewString(cmp.Or(strings.TrimSpace(typed), manifest.Get(key).Text(), usual)))
	}
	set("id", id, "")
	if o.Opened == nil || o.Mod != o.Opened.ID {
		set("name", o.Mod, "")
	}
	set("description", o.Description, description)
	set("version", o.Version, "1.0.0")
	if authors := o.authors(); authors != nil {
		manifest.Set("authors", jsontree.ListOf(authors, jsontree.NewString))
	} else if manifest.Get("authors").Len() == 0 {
		manifest.Set("authors", jsontree.NewList(jsontree.NewString(author)))
	}
	return id
}

// listContentFolder makes the manifest name a content folder if it has any files.
func (w *modWriter) listContentFolder(folder string) {
	isInside := func(file filetree.File) bool { return strings.HasPrefix(file.Path, folder+"/") }
	isListed := slices.ContainsFunc(w.manifest.Get("contentFolders").Items(), func(typed *jsontree.Value) bool {
		return strings.EqualFold(folderPath(typed.Text()), folder)
	})
	if !isListed && (slices.ContainsFunc(w.rawFiles, isInside) || slices.ContainsFunc(w.files, isInside)) {
		w.manifest.Within("contentFolders", jsontree.List).Add(jsontree.NewString(folder))
	}
}
