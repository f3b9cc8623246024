package codec

import (
	"context"
	"image"
	"io"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/words"
)

// Contents is a resource that has been read. Whatever is costly is left until it is asked for.
type Contents struct {
	View
	// Complete adds to a view the long lists that the page gets from Outline instead. It may be nil.
	Complete func(*View)
	Outline  *Outline
	Picture  *Picture
	Model    *Model
	// Recordings has one for each of the view's sounds.
	Recordings []Recording
	// Files are what it converts to. With none, its view is saved as JSON.
	Files []File
	// AlsoAsView is true if the view is to be offered as JSON even so, after the other files.
	AlsoAsView bool
	// Wrote reports whether a file is an unedited conversion of this resource. It is set if the converted file includes
	// other resources too, as a model includes its textures. Those may have changed since, so converting again and
	// comparing would not work.
	Wrote func(file []byte) bool
	// ChangesFrom compares with an older copy of the same kind. With none, the outlines are compared.
	ChangesFrom func(older Contents) []Change
}

// File is a form that other programs open.
type File struct {
	// Suffix follows the RRID in its name, and Label names it on a button.
	Suffix, Label string
	Write         func(ctx context.Context, out io.Writer) error
}

// Picture is an image in one or more sizes.
type Picture struct {
	// Sizes are those at hand, largest first.
	Sizes []image.Point
	// Decode gives one of them, with straight alpha.
	Decode func(ctx context.Context, size int) (*image.NRGBA, error)
	// Flaw says what is wrong with the largest size, if it can be decoded all the same. It may be nil.
	Flaw func() string
	// Encoded is true if the resource's own bytes are a file that browsers draw.
	Encoded bool
	// AlphaIsData is true for pictures whose alpha usually holds other data, such as roughness, instead of opacity.
	AlphaIsData bool
}

// Unreadable says why bytes are not what their type promises.
func Unreadable(format string, args ...any) error {
	return fault.New(fault.ErrDamaged, "Extract it, and try opening it in the tool that made it.", format, args...)
}

// PastTheEnd returns the error for a resource of the given size in which an offset points beyond the end.
func PastTheEnd(part string, size int) error {
	return Unreadable("it is cut short or damaged: %s would be past the end of its %s", part, words.Count(size, "byte"))
}
