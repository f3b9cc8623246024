package install

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/mount"
)

const smallScale = 0.005

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestASmallInstallMountsCleanly(t *testing.T) {
	in := must(Write(t.TempDir(), smallScale))
	game := must(mount.Open(t.Context(), os.DirFS(in.Runtime), mount.Options{}))
	defer game.Close()
	if len(game.Problems) > 0 || len(game.Definition.Findings) > 0 {
		t.Errorf("problems %v, findings %v", game.Problems, game.Definition.Findings)
	}
	if len(game.Partitions) != 31 || len(game.Packages) != 205 || game.Len() != in.Entries {
		t.Errorf("%d partitions, %d packages, %d entries", len(game.Partitions), len(game.Packages), game.Len())
	}
	for _, p := range game.Packages {
		if p.Status != mount.Loaded || p.TableBytes() != in.Tables[p.File] {
			t.Errorf("%s is %s, with %d bytes of tables", p.File, p.Status, p.TableBytes())
		}
	}
	for _, p := range game.Partitions {
		for number := range rootsPerPartition {
			root := p.Roots[number].Text
			if needs := must(game.Needs(t.Context(), game.ParseID(root), p)); len(needs.Copies) == 0 ||
				len(needs.Unresolved) > 0 {
				t.Errorf("%s loads %d resources and lacks %v", root, len(needs.Copies), needs.Unresolved)
			}
		}
	}
	list := must(hashlist.Parse(t.Context(), must(os.ReadFile(in.List)), nil))
	for c := range mount.Copy(game.Len()) {
		if list.Find(game.ID(c)) < 0 {
			t.Fatalf("%s is not listed", game.ID(c))
		}
	}
}

func TestTheSameScaleGivesTheSameBytes(t *testing.T) {
	first, second := t.TempDir(), t.TempDir()
	must(Write(first, smallScale))
	must(Write(second, smallScale))
	for _, name := range []string{"hash_list.txt", "Runtime/chunk12patch100.rpkg"} {
		if !bytes.Equal(must(os.ReadFile(filepath.Join(first, name))), must(os.ReadFile(filepath.Join(second, name)))) {
			t.Errorf("%s differs", name)
		}
	}
}
