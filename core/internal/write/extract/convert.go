package extract

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/contents"
	"github.com/packice/packice/core/words"
)

// write adds the planned files to out as they are or, with Convert, as other programs open them.
func write(
	ctx context.Context, g *game.Game, extraction planned, out unpacked.Output, options Options,
) ([]string, error) {
	if !options.Convert {
		warnings, err := extraction.Write(ctx, out, options.Progress)
		return append(extraction.standIns, warnings...), err
	}
	from, err := g.Viewpoint(options.From)
	if err != nil {
		return nil, err
	}
	var warnings []string
	var withheld withheldFiles
	files := extraction.Files()
	for done, file := range files {
		p := g.Glacier.Packages[slices.IndexFunc(g.Glacier.Packages,
			func(p *mount.Package) bool { return p.Reader == file.Package })]
		converted, note, failure := convert(ctx, contents.InGame(g, p.Copy(file.Entry), from), &withheld)
		switch {
		case ctx.Err() != nil:
			return warnings, ctx.Err()
		case failure != nil:
			warnings = append(warnings, fmt.Sprintf("%s is left out. %v", p.ID(file.Entry), fault.In(p.File, failure)))
			continue
		case note != "":
			warnings = append(warnings, p.ID(file.Entry).String()+": "+note)
		}
		for _, each := range converted {
			if err := out.Add(strings.TrimSuffix(file.Name, path.Ext(file.Name))+each.suffix, each.data); err != nil {
				return warnings, err
			}
		}
		extraction.Written++
		if options.Progress != nil {
			options.Progress(int64(done+1), int64(len(files)))
		}
	}
	return append(warnings, withheld.warnings()...), nil
}

// withheldFiles lists the converted files that could not be written, although their resources' other files were.
// Thousands of entities may fail for one reason, so they are grouped by reason.
type withheldFiles []withheldFile

// playableFile stands for a suffix where a sound has neither an .ogg nor a .wav.
const playableFile = "playable file"

type withheldFile struct {
	suffix string
	why    *fault.Error
	ids    []string
}

func (w *withheldFiles) add(id rrid.ID, suffix string, err error) {
	why := fault.In("", err)
	if errors.Is(err, typetable.ErrNeeded) {
		why.Cause = typetable.ErrNeeded.Error()
	}
	at := slices.IndexFunc(*w, func(f withheldFile) bool { return f.suffix == suffix && f.why.Cause == why.Cause })
	if at < 0 {
		at, *w = len(*w), append(*w, withheldFile{suffix: suffix, why: why})
	}
	// Several of an event's sounds may have the same reason.
	if ids := (*w)[at].ids; len(ids) == 0 || ids[len(ids)-1] != id.String() {
		(*w)[at].ids = append((*w)[at].ids, id.String())
	}
}

func (w withheldFiles) warnings() (all []string) {
	for _, f := range w {
		all = append(all,
			fmt.Sprintf("No %s is written for %s: %s. %s", f.suffix, words.List(f.ids), f.why.Cause, f.why.Fix))
	}
	return all
}

type convertedFile struct {
	suffix string
	data   *bytes.Buffer
}

// convert also gives a note where the files are less than was meant: bytes that could not be read, a smaller
// picture, or a model without some of its textures.
func convert(
	ctx context.Context, c contents.Copy, withheld *withheldFiles,
) (files []convertedFile, note string, err error) {
	opened, err := c.Open(ctx)
	if err != nil {
		return nil, "", err
	}
	for _, file := range opened.Files {
		data := &bytes.Buffer{}
		switch err := file.Write(ctx, data); {
		case err == nil:
			files = append(files, convertedFile{file.Suffix, data})
		case opened.IsPlayable(file):
			withheld.add(c.ID, playableFile, err)
		case opened.AlsoAsView && file.Suffix != ".json":
			withheld.add(c.ID, file.Suffix, err)
		default:
			return nil, "", err
		}
	}
	for _, sound := range opened.Recordings {
		if sound.Problem != nil && strings.HasSuffix(sound.Stored, ".wem") {
			withheld.add(c.ID, playableFile, sound.Problem)
		}
	}
	switch {
	case opened.Unreadable != "":
		note = "It is written as it is, since " + opened.Unreadable + "."
	case opened.Model != nil && files != nil:
		materials, err := opened.Model.Materials(ctx)
		if err != nil {
			return nil, "", err
		}
		note = strings.TrimSpace(opened.Note + " " + strings.Join(materials.Notes, " "))
	case opened.Kind == codec.Image || files == nil:
		note = strings.TrimSpace(c.StandIn + " " + opened.Note)
	}
	return files, note, nil
}
