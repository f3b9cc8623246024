package explorer

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/query/compare"
	"github.com/packice/packice/core/internal/query/similarity"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

// Sides says what to compare.
type Sides struct {
	// Source is one of the open packages, packs or folders, or empty for all that is open.
	Source string `json:"source"`
	// The other side is Other or, with none, OtherSource among what is open.
	Other        *Drop  `json:"other"`
	OtherSource  string `json:"otherSource"`
	OtherIsOlder bool   `json:"otherIsOlder"`
}

// comparison is kept so that a search or a new hash list reads no file again.
type comparison struct {
	*compare.Diff
	gradual      *similarity.Gradual[compare.Diff]
	sides        Sides
	older, newer string
	problems     []*fault.Error
	// other is the game that the open one is compared with, which may be itself.
	other *game.Game
	// own is the open game, as it is compared.
	own *game.Game
	// caveat follows the summary, and says what may mislead in it. It is "" or starts with a space.
	caveat string
}

// dropPaths keeps the comparison, which may have taken minutes, with copies of the paths that it has from the hash
// list.
func (c *comparison) dropPaths() {
	own := func(differences []compare.Difference) {
		for i := range differences {
			differences[i].Path = strings.Clone(differences[i].Path)
		}
	}
	own(c.Details)
	for _, mod := range c.Affected {
		own(mod.Resources)
	}
}

func (s *Session) comparisonOf(ctx context.Context, sides Sides) (*comparison, error) {
	if err := s.needOpen(); err != nil {
		return nil, err
	}
	if s.compared != nil && reflect.DeepEqual(s.compared.sides, sides) {
		return s.compared, nil
	}
	compared, err := s.compare(ctx, sides)
	if err == nil {
		s.compared = compared
		s.recent = nil
	}
	return compared, err
}

func (s *Session) compare(ctx context.Context, sides Sides) (*comparison, error) {
	c := &comparison{sides: sides, own: s.game, other: s.game}
	older := compare.Side{Game: s.game, Source: sides.Source}
	newer := compare.Side{Game: s.game, Source: sides.OtherSource}
	switch {
	case sides.Other != nil:
		d := sides.Other.read(s.host)
		other, err := s.openOther(ctx, d)
		if err != nil {
			return nil, err
		}
		// It stays open to be looked inside. A lent file holds nothing that needs closing.
		c.other = other
		if err := s.evenOut(ctx, c); err != nil {
			return nil, err
		}
		older.Game, newer = c.own, compare.Side{Game: c.other}
		c.older = title(s.game.Folder.Parts)
		c.newer = cmp.Or(d.madeUp, title(other.Folder.Parts))
		c.problems = other.Problems
	case sides.Source == "" || sides.OtherSource == "":
		return nil, fault.New(fault.ErrUsage, "Choose one on each side.",
			"a part of what is open can be compared only with another part")
	}
	if sides.OtherIsOlder {
		older, newer = newer, older
		c.older, c.newer = c.newer, c.older
	}
	if only := onlyOfficialIn(older, newer); only != nil && onlyOfficialIn(newer, older) == nil {
		c.caveat += " The sides seem to be the wrong way round, since only the older one has " + words.List(only) + "."
	}
	loadsAsMod := func(p *mount.Package) bool { return p.Status == mount.Loaded && newer.IsMod(p) }
	if onlyOfficialIn(newer, older) != nil && slices.ContainsFunc(newer.Glacier.Packages, loadsAsMod) {
		c.caveat += " The counts are of what loads, so they leave out the changes that a mod's copy hides."
	}
	gradual, err := compare.ListDifferences(ctx, older, newer)
	if err != nil {
		return nil, err
	}
	c.gradual = gradual
	c.Diff = gradual.Answer
	c.older = sideTitle(c.OldSource, c.older)
	c.newer = sideTitle(c.NewSource, c.newer)
	return c, nil
}

// onlyOfficialIn names the official patches that one whole install has, for partitions in which another lacks them.
func onlyOfficialIn(side, other compare.Side) (files []string) {
	isInstall := func(s compare.Side) bool { return s.Source == "" && s.Glacier != nil && s.IsWhole() }
	if !isInstall(side) || !isInstall(other) {
		return nil
	}
	for _, p := range side.Glacier.Packages {
		if p.Name.Role == mount.Patch && !side.IsMod(p) && !other.Has(p.OnDisk) &&
			other.Has(p.Name.Partition+".rpkg") {
			files = append(files, p.OnDisk)
		}
	}
	return files
}

// evenOut keeps a simulated deploy from counting on one side only, where it would make two copies of one install
// differ. If the installed mods are only rearranged, neither side is deployed. Otherwise the user wants to see what a
// deploy does, so both are.
func (s *Session) evenOut(ctx context.Context, c *comparison) (err error) {
	g := s.game
	switch {
	case g.BeforeDeploy == nil || !g.BeforeDeploy.HasPackageFiles():
	case c.sides.Source == "" && !g.Arrangement.AsDeployed && !g.HasUninstalledMods():
		c.own = g.BeforeDeploy
		c.caveat = " Your changes to the framework's mods are not deployed, so they do not count here."
	case c.other.BeforeDeploy != nil || c.other.HasFramework() && c.other.HasPackageFiles():
		c.caveat = " Both sides are as a deploy would leave them."
		c.other.Arrangement.AsDeployed = true
		if c.other.BeforeDeploy == nil {
			c.other, err = deploy.Apply(ctx, c.other, host.Stage(s.host, "Applying mods"))
		}
	default:
		c.caveat = " The open game is as a deploy would leave it, and the other side is as it is on disk."
	}
	if len(s.settings.WhatIf) > 0 {
		c.caveat += " The files that you switched off or renamed count on the open side only."
	}
	return err
}

func (s *Session) openOther(ctx context.Context, d dropped) (*game.Game, error) {
	other, _, err := game.Open(ctx, game.Options{Progress: host.Stage(s.host, "Reading packages")}, d.inputs...)
	if err == nil {
		err = other.NeedReadable()
	}
	if err != nil {
		return nil, err
	}
	maps.Copy(other.Names.Own, d.names.Own)
	other.ModsFrom = s.game.ModsFrom
	other.Names.Labels, other.Names.Types = s.labelled.Labels, s.labelled.Types
	return deploy.Apply(ctx, other, host.Stage(s.host, "Applying mods"))
}

func sideTitle(source, whole string) string {
	if source == "" || whole == "" || source == whole {
		return cmp.Or(source, whole)
	}
	return source + " in " + whole
}
