package extract

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/contents"
)

// write adds the planned files to out as they are or, with Convert, as other programs open them.
func write(
	ctx context.Context, g *game.Game, extraction *unpacked.Extraction, out unpacked.Output, options Options,
) ([]string, error) {
	if !options.Convert {
		return extraction.Write(ctx, out, options.Progress)
	}
	from, err := g.Viewpoint(options.From)
	if err != nil {
		return nil, err
	}
	var warnings []string
	files := extraction.Files()
	for done, file := range files {
		p := g.Glacier.Packages[slices.IndexFunc(g.Glacier.Packages,
			func(p *mount.Package) bool { return p.Reader == file.Package })]
		converted, note, failure := convert(ctx, contents.InGame(g, p.Copy(file.Entry), from))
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
	return warnings, nil
}

type convertedFile struct {
	suffix string
	data   *bytes.Buffer
}

// convert also gives a note where the files are less than was meant: bytes that could not be read, or a smaller
// picture.
func convert(ctx context.Context, c contents.Copy) (files []convertedFile, note string, err error) {
	opened, err := c.Open(ctx)
	if err != nil {
		return nil, "", err
	}
	for _, file := range opened.Files {
		data := &bytes.Buffer{}
		if err := file.Write(ctx, data); err != nil {
			return nil, "", err
		}
		files = append(files, convertedFile{file.Suffix, data})
	}
	switch {
	case opened.Unreadable != "":
		note = "It is written as it is, since " + opened.Unreadable + "."
	case opened.Kind == codec.Image || files == nil:
		note = opened.Note
	}
	return files, note, nil
}
