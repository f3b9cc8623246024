package game

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/internal/format/receipt"
	"github.com/packice/packice/core/internal/format/textfile"
	"github.com/packice/packice/core/internal/game/intake"
)

// InstalledBuild is an earlier build that is in the game. The zero value is none.
type InstalledBuild struct {
	Receipt intake.Receipt
	// Patches names the packages that are still as that build wrote them.
	Patches []string
	// files are all that it is known to have had.
	files []receipt.BuiltFile
	// rest is the game's other packages, once [Game.Uninstalled] has indexed them.
	rest *mount.Game
}

// HasDefinition reports whether these are the very bytes of a definition that came with the build.
func (b InstalledBuild) HasDefinition(stored []byte) bool {
	given, _ := receipt.Describe(packagedef.FileName, io.Discard, func(out io.Writer) error {
		_, err := out.Write(stored) // It is only hashed, which cannot fail.
		return err
	})
	return slices.Contains(b.files, given)
}

// WithoutBuild returns the game as a build must read it: without the patches of the builds that it replaces. Otherwise
// a change that was withdrawn would stay, and the old patches would hide what an update has changed. It returns g
// itself if there are none. g may be nil.
//
// remembered lists files that the earlier builds wrote, in case their receipt was not copied into the game.
func (g *Game) WithoutBuild(ctx context.Context, build receipt.Build, remembered ...receipt.BuiltFile) (*Game, error) {
	if g.IfGlacier() == nil {
		return g, nil
	}
	var installed InstalledBuild
	files := slices.Clone(remembered)
	for _, part := range g.Folder.Parts {
		for _, r := range part.Receipts {
			if build.Replaces(r.Build) {
				installed.Receipt = r
				files = append(files, r.Files...)
			}
		}
	}
	var err error
	installed.Patches, err = g.patchesAmong(ctx, files)
	if err != nil {
		return nil, err
	}
	if installed.Receipt.File == "" && installed.Patches == nil {
		return g, nil
	}
	without := g.SwitchingOff(func(p *mount.Package) bool { return slices.Contains(installed.Patches, p.OnDisk) })
	installed.files = files
	without.EarlierBuild = installed
	return without, nil
}

// Uninstalled is the game with the patches of its earlier build gone, and not only switched off. A preview starts
// from this, since its own patches have the same names. g may be nil.
func (g *Game) Uninstalled(ctx context.Context) (*Game, error) {
	if g == nil || g.EarlierBuild.Patches == nil {
		return g, nil
	}
	earlier := &g.EarlierBuild
	if earlier.rest == nil {
		rest, err := g.Glacier.Without(ctx, earlier.Patches...)
		if err != nil {
			return nil, err
		}
		earlier.rest = rest
	}
	without := *g
	without.Glacier = earlier.rest
	without.Folder.Files = slices.DeleteFunc(slices.Clone(g.Folder.Files), func(file intake.File) bool {
		return slices.Contains(earlier.Patches, file.Path)
	})
	return &without, nil
}

// BuiltWith names all the installed patches of each build whose receipt lists one of some patches.
func (g *Game) BuiltWith(ctx context.Context, some []string) (all []string, err error) {
	isAmongThem := func(name string) bool {
		return slices.ContainsFunc(some, func(other string) bool { return strings.EqualFold(name, other) })
	}
	for _, part := range g.Folder.Parts {
		for _, r := range part.Receipts {
			if !slices.ContainsFunc(r.Files, func(f receipt.BuiltFile) bool { return isAmongThem(f.Name) }) {
				continue
			}
			patches, err := g.patchesAmong(ctx, r.Files)
			if err != nil {
				return nil, err
			}
			if slices.ContainsFunc(patches, isAmongThem) {
				all = append(all, patches...)
			}
		}
	}
	return all, nil
}

// MayHave gives the digests of those of a build's files whose names and sizes the game's files have. g may be nil.
func (g *Game) MayHave(built []receipt.BuiltFile) (digests []string) {
	for _, f := range built {
		isIt := func(file intake.File) bool { return f.MayBe(file.Path, file.Size) }
		if g != nil && slices.ContainsFunc(g.Folder.Files, isIt) {
			digests = append(digests, f.SHA256)
		}
	}
	return digests
}

// patchesAmong names the game's packages that are among a build's files. It compares digests as well as names, because
// an update or another mod may have taken a name since.
func (g *Game) patchesAmong(ctx context.Context, built []receipt.BuiltFile) (patches []string, err error) {
	for _, p := range g.Glacier.Packages {
		size := g.FileOf(p).Size
		mayBeIt := func(f receipt.BuiltFile) bool { return f.MayBe(p.OnDisk, size) }
		if !slices.ContainsFunc(built, mayBeIt) {
			continue
		}
		installed, err := g.AsBuiltFile(ctx, p)
		if err != nil {
			return nil, err
		}
		isIt := func(f receipt.BuiltFile) bool { return mayBeIt(f) && f.SHA256 == installed.SHA256 }
		if slices.ContainsFunc(built, isIt) {
			patches = append(patches, p.OnDisk)
		}
	}
	return patches, nil
}

// AsBuiltFile gives one of the game's packages as a receipt would list it. Each file is hashed only once.
func (g *Game) AsBuiltFile(ctx context.Context, p *mount.Package) (described receipt.BuiltFile, err error) {
	file := g.FileOf(p)
	if g.digests[file.Identity] == "" {
		g.digests[file.Identity], err = Digest(ctx, file.File)
	}
	return receipt.BuiltFile{Name: p.OnDisk, Size: file.Size, SHA256: g.digests[file.Identity]}, err
}

// Digest returns a file's SHA-256, in the form that a receipt records.
func Digest(ctx context.Context, file filetree.File) (string, error) {
	in, size, err := filetree.OpenAt(filetree.New(file), file.Path)
	if err != nil {
		return "", err
	}
	defer in.Close()
	described, err := receipt.Describe(file.Path, io.Discard, func(out io.Writer) (err error) {
		// In a browser each read is slow whatever its size, so the reads are large.
		chunk := make([]byte, max(1, min(size, 4<<20)))
		for at := int64(0); at < size && err == nil; at += int64(len(chunk)) {
			if _, err = io.CopyBuffer(out, io.NewSectionReader(in, at, int64(len(chunk))), chunk); err == nil {
				err = ctx.Err()
			}
		}
		return err
	})
	if err != nil {
		return "", err
	}
	return described.SHA256, nil
}

// InstalledDefinition is the definition in the game's own folder. It differs from the one in use when a mod that was
// laid over the game brought another. It is nil if there is none that can be read.
func (g *Game) InstalledDefinition() *packagedef.Definition {
	for _, part := range g.Folder.Parts {
		for _, file := range part.Files {
			isReplaced := func(other intake.File) bool { return other.Identity == file.Identity }
			if part.Whole && file.Path == part.Definition && slices.ContainsFunc(g.Folder.Replaced, isReplaced) {
				// If it cannot be read, it lets nothing load, which is what nil says.
				data, _ := filetree.ReadAll(filetree.New(file.File), file.Path, textfile.MaxSize)
				definition, _ := packagedef.Parse(data)
				return definition
			}
		}
	}
	return g.Glacier.Definition
}
