package rpkg_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/base/realfiles"
)

type listing struct {
	Version   int
	Patch     bool
	Deletions []string
	Resources []listedResource
}

type listedResource struct {
	ID, Type, SHA256      string
	Size                  uint32
	Compressed, Scrambled bool
	References            []listedReference
}

type listedReference struct{ ID, Flag string }

func list(r *rpkg.Reader) listing {
	l := listing{Version: r.Version, Patch: r.Patch}
	for _, id := range r.Deletions {
		l.Deletions = append(l.Deletions, id.String())
	}
	for i := range r.Len() {
		e := r.Entry(i)
		resource := listedResource{
			ID: e.ID.String(), Type: e.Type.String(), SHA256: fmt.Sprintf("%x", sha256.Sum256(must(content(r, i)))),
			Size: e.Size, Compressed: e.Compressed(), Scrambled: e.Scrambled,
		}
		for ref := range e.References.All() {
			resource.References = append(resource.References, listedReference{
				ref.ID.String(), fmt.Sprintf("%02X", ref.Flag),
			})
		}
		l.Resources = append(l.Resources, resource)
	}
	return l
}

func TestRealPackages(t *testing.T) {
	var expected struct{ Packages map[string]listing }
	if err := json.Unmarshal(must(os.ReadFile(realfiles.Path(t, "expected.json"))), &expected); err != nil ||
		len(expected.Packages) == 0 {
		t.Fatal("no packages are listed:", err)
	}
	for name, want := range expected.Packages {
		t.Run(name, func(t *testing.T) {
			r := must(open(must(os.ReadFile(realfiles.Path(t, name)))))
			if diff := cmp.Diff(want, list(r), cmpopts.EquateEmpty()); diff != "" {
				t.Error(diff)
			}
		})
	}
}
