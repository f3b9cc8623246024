package converted

// This file reads the files whose name says which resource they are.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/format/picture"
	"github.com/packice/packice/core/internal/format/typetable"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/query/contents"
)

func (f *file) readNamed(ctx context.Context) error {
	originals := f.compareWith(f.id)
	limit := int64(codec.MaxSize)
	if isPicture(strings.ToLower(path.Ext(f.name))) {
		limit = picture.MaxSize
	}
	data, err := filetree.ReadAll(f.Files, f.name, limit)
	if err != nil {
		return err
	}
	ending, own := strings.ToLower(f.ending), "."+strings.ToLower(originals[0].Type)
	if strings.HasPrefix(ending, own+".") {
		ending = ending[len(own):]
	}
	if f.isUntouched(ctx, originals, ending, data) {
		return nil
	}
	for _, o := range originals {
		switch {
		case isPicture(ending) && (o.Type == "TEXT" || o.Type == "GFXI"):
			f.IsPicture = true
		case ending == ".json" && holdsJSON(ctx, o):
			err = f.addJSON(o, data)
		case ending == own:
			f.Edits = append(f.Edits, edit.Replacing(o.target,
				edit.Source{Kind: edit.File, Batch: f.Batch, Path: f.Path, Size: uint32(len(data))}))
		default:
			err = refuseChanged(ctx, o, ending)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// holdsJSON is true of the repository, the unlockables and plain JSON.
func holdsJSON(ctx context.Context, o original) bool {
	opened, err := o.Open(ctx)
	return err == nil && gamejson.Codec.Matches(o.Resource, nil) && opened.Kind == codec.Text &&
		opened.Files[0].Suffix == ".json"
}

func (f *file) addJSON(o original, data []byte) error {
	given, err := parseJSON(data)
	if err != nil {
		return withOwnFix(err)
	}
	edits, err := gamejson.EditsTo(o.Resource, given)
	f.addInside(o.target, 0, edits)
	return err
}

// refuseChanged explains a file that differs from the game's conversion, and that cannot be converted back.
func refuseChanged(ctx context.Context, o original, ending string) error {
	opened, err := o.Open(ctx)
	if err != nil {
		return err
	}
	fix := fmt.Sprintf("Packice cannot convert it back. Convert it with a modding tool and name it %s.%s, "+
		"or take it out.", o.ID, o.Type)
	switch {
	case opened.Kind == codec.Sounds && (strings.HasSuffix(ending, ".ogg") || strings.HasSuffix(ending, ".wav")):
		return refuseSound(ctx, opened, ending)
	case opened.Picture != nil:
		fix = "Open it in a picture editor, and save it as a PNG."
	case opened.Kind == codec.Text && (ending == ".txt" || ending == ".json"):
		fix = fmt.Sprintf("To use its bytes as they are, name it %s.%s.", o.ID, o.Type)
	case opened.Kind == codec.Entities && ending == ".json":
		fix = "This file is only for reading. Make the change in the TEMP's .entity.json, and take this one out."
		if o.Types == nil {
			fix += " If you did not change it, it was made with the type table. " + typetable.WhereToGet
		}
	case opened.Kind == codec.Strings && ending == ".json":
		fix = "This file is only for reading. Make the change in a sheet or a .locr.json, and take this one out."
	}
	return fault.New(fault.ErrUnsupported, fix,
		"it is a %s file that differs from the game's own conversion, and the game needs a %s", ending, o.Type)
}

// refuseSound explains a playable file that is not known to be the game's own conversion.
func refuseSound(ctx context.Context, opened *contents.Opened, ending string) error {
	for _, file := range opened.Files {
		if file.Suffix != ending {
			continue
		}
		// If the codebooks could not be fetched, the file may well be untouched.
		if err := file.Write(ctx, io.Discard); err != nil && !errors.Is(err, fault.ErrDamaged) {
			return err
		}
	}
	extension := path.Ext(ending)
	return fault.New(fault.ErrUnsupported, fmt.Sprintf("Packice does not encode sound. Make a .wem of it with Wwise, "+
		"name that %s%s.wem, and take this file out.", opened.ID, strings.TrimSuffix(ending, extension)),
		"it is a %s file that differs from the game's own conversion, and the game needs a .wem", extension)
}
