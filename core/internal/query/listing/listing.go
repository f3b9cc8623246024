// Package listing lists one package or pack as it lies in its file, with no loading rules applied.
package listing

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"

	"github.com/packice/packice/core/c4/pak"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/parallel"
)

// Package is what one .rpkg holds, in its own order.
type Package struct {
	Format    string      `json:"format"`
	Version   int         `json:"version"`
	Layout    rpkg.Layout `json:"layout"`
	Patch     bool        `json:"patch"`
	Deletions []rrid.ID   `json:"deletions"`
	Resources []Resource  `json:"resources"`
	// TableSizesWrong is true if the header misstates them.
	TableSizesWrong bool `json:"-"`
}

// Resource is one entry of a [Package].
type Resource struct {
	ID         rrid.ID     `json:"id"`
	Path       string      `json:"path,omitempty"`
	Type       string      `json:"type"`
	Size       uint32      `json:"size"`
	Compressed bool        `json:"compressed"`
	Scrambled  bool        `json:"scrambled"`
	References []Reference `json:"references"`
	SHA256     string      `json:"sha256,omitempty"`
}

// Reference is one of a [Resource]'s references.
type Reference struct {
	ID   rrid.ID `json:"id"`
	Flag string  `json:"flag"`
	Path string  `json:"path,omitempty"`
}

// Pack is what one .pak holds.
type Pack struct {
	Format    string   `json:"format"`
	Resources []Packed `json:"resources"`
}

// Packed is one entry of a [Pack].
type Packed struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Size int64  `json:"size"`
}

// OfPack lists a .pak.
func OfPack(folder fs.FS, name string) (Pack, error) {
	file, size, err := filetree.OpenAt(folder, name)
	if err != nil {
		return Pack{}, err
	}
	defer file.Close()
	reader, err := pak.NewReader(file, size)
	if err != nil {
		return Pack{}, err
	}
	pack := Pack{Format: "c4-pak", Resources: []Packed{}}
	for _, e := range reader.Entries {
		pack.Resources = append(pack.Resources, Packed{e.Name, e.Type, e.Size})
	}
	return pack, nil
}

// OfPackage lists an .rpkg. With digests it decodes every resource. names may be nil.
func OfPackage(ctx context.Context, folder fs.FS, name string, names *hashlist.List, digests bool) (Package, error) {
	file, size, err := filetree.OpenAt(folder, name)
	if err != nil {
		return Package{}, err
	}
	defer file.Close()
	reader, err := rpkg.NewReader(file, size)
	if err != nil {
		return Package{}, err
	}
	p := Package{
		Format: "rpkg", Version: reader.Version, Layout: reader.Layout, Patch: reader.Patch,
		TableSizesWrong: reader.TableSizesWrong,
		Deletions:       append([]rrid.ID{}, reader.Deletions...), Resources: make([]Resource, reader.Len()),
	}
	err = parallel.Each(ctx, reader.Len(), nil, func(i int) (err error) {
		e := reader.Entry(i)
		p.Resources[i] = resourceOf(e, names)
		if digests {
			p.Resources[i].SHA256, err = digest(reader, e)
		}
		return err
	})
	return p, err
}

func resourceOf(e rpkg.Entry, names *hashlist.List) Resource {
	r := Resource{
		ID: e.ID, Path: names.Path(e.ID), Type: e.Type.String(), Size: e.Size,
		Compressed: e.Compressed(), Scrambled: e.Scrambled, References: []Reference{},
	}
	for ref := range e.References.All() {
		r.References = append(r.References, Reference{ref.ID, fmt.Sprintf("%02X", ref.Flag), names.Path(ref.ID)})
	}
	return r
}

func digest(reader *rpkg.Reader, e rpkg.Entry) (string, error) {
	data, err := reader.Open(e)
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	_, err = io.Copy(sum, data)
	return hex.EncodeToString(sum.Sum(nil)), err
}
