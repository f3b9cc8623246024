package page_test

// This file migrates what release 7e46906 really stored in a browser, which the browser tests keep a capture of.

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/receipt"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/projects"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/internal/write/translate"
	"github.com/packice/packice/core/page/games"
)

// capture is the browser's database, and what the release built of it.
type capture struct {
	Database map[string]json.RawMessage
	Shown    struct {
		Built struct{ Contents map[string]json.RawMessage }
	}
}

// blob is a file in a capture, which has either its text or its bytes.
type blob struct {
	Text   string
	Base64 []byte
}

func (b blob) named(name string) filetree.File {
	return filetree.Bytes(name, append(b.Base64, b.Text...))
}

func decoded[T any](data []byte) (value T) {
	must(0, json.Unmarshal(data, &value))
	return value
}

func captureOf(name string) capture {
	return decoded[capture](must(os.ReadFile("../../web/e2e/released/" + name + ".json")))
}

// buildMigrated makes the one project of some old work, and builds it for a sample.
func (p *browser) buildMigrated(old projects.OldWork, sample string) map[string][]byte {
	p.t.Helper()
	migrated := call[projects.Migrated](p, "projectMigrate", old)
	equal(p.t, "projects and problems", []int{len(migrated.Projects), len(migrated.Problems)}, []int{1, 0})
	stored := projects.StoredProject{Saved: &p.drop("", filetree.Bytes("saved", p.output)).Files[0]}
	for _, step := range old.Steps {
		if step.Batch != nil {
			stored.Batches = append(stored.Batches, *step.Batch)
		}
	}
	call[projects.ProjectSummary](p, "projectLoad", stored)
	p.open(explorer.Drop{Sample: sample})
	p.build()
	files := map[string][]byte{}
	for _, f := range p.download() {
		if !receipt.IsName(f.Path) {
			files[f.Path] = bytesOf(f)
		}
	}
	return files
}

func digestOf(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

type builtPackage struct {
	Deletions []rrid.ID
	Resources []builtResource
}

type builtResource struct {
	ID         rrid.ID
	References []struct{ ID rrid.ID }
	SHA256     string
}

func packageIn(data []byte) builtPackage {
	r := must(rpkg.NewReader(bytes.NewReader(data), int64(len(data))))
	built := builtPackage{Deletions: append([]rrid.ID{}, r.Deletions...)}
	for i := range r.Len() {
		e := r.Entry(i)
		resource := builtResource{e.ID, []struct{ ID rrid.ID }{}, digestOf(must(io.ReadAll(must(r.Open(e)))))}
		for reference := range e.References.All() {
			resource.References = append(resource.References, struct{ ID rrid.ID }{reference.ID})
		}
		built.Resources = append(built.Resources, resource)
	}
	return built
}

// The draft picks a material from a sample. The release's sample had filler in its place, so its digest differs.
const (
	releasedMaterial = "c94b1750014f77457951580a6ba062ccc7194d3e0fcfb12816484cc209d9ff23"
	todaysMaterial   = "0f0f3315efb57d3b76283589d135cf3539f25c5f2c7f85d6b22304432a25be0c"
)

func TestTheReleasedDraftBuildsTheSamePackages(t *testing.T) {
	p, c := newBrowser(t, games.Table), captureOf("draft")
	old := decoded[projects.OldWork](c.Database["work-1"])
	for i, step := range decoded[struct{ Steps []struct{ FilesKey string } }](c.Database["work-1"]).Steps {
		if step.FilesKey == "" {
			continue
		}
		var files []filetree.File
		for _, kept := range decoded[[]struct {
			Path string
			File blob
		}](c.Database[step.FilesKey]) {
			files = append(files, kept.File.named(kept.Path))
		}
		old.Steps[i].Batch = new(batchOf(p.drop("", files...).Files))
	}
	// The page applies references that were only typed when it saves.
	for id, text := range decoded[struct{ References map[string]string }](c.Database["work-1"]).References {
		typed := project.DraftStep{Kind: "references", ID: id, Text: text}
		old.Steps = append(old.Steps, projects.OldStep{DraftStep: typed})
	}
	files := p.buildMigrated(old, "modded")
	equal(t, "files", len(files), len(c.Shown.Built.Contents))
	for name, want := range c.Shown.Built.Contents {
		want = bytes.Replace(want, []byte(releasedMaterial), []byte(todaysMaterial), 1)
		equal(t, name, packageIn(files[path.Base(name)]), decoded[builtPackage](want))
	}
}

func TestTheReleasedTranslationBuildsTheSameMod(t *testing.T) {
	p, c := newBrowser(t, games.Table), captureOf("translation")
	old := decoded[projects.OldWork](c.Database["translation-1"])
	old.Saved = &p.drop("", decoded[blob](c.Database["translation-1/saved"]).named("saved")).Files[0]
	order := decoded[struct {
		Replaces, Name string
		AsMod          bool
	}](c.Database["translation-1/order"])
	old.Replaces, old.ModName, old.AsMod = order.Replaces, order.Name, order.AsMod
	// This line was still on its way to Go, so the page types it again.
	typed := translate.Entry{Language: "en", Source: "Press {ES_ACCEPT} to continue", Text: "Devam için {ES_ACCEPT}"}
	must(0, typed.Key.UnmarshalText([]byte("00284DD85989BFC1:1DD80BBD")))
	old.Edits = append(old.Edits, typed)

	type described struct {
		SHA256, ID            string
		LocalisationOverrides any
	}
	files := p.buildMigrated(old, "contents")
	equal(t, "files", len(files), len(c.Shown.Built.Contents))
	for name, want := range c.Shown.Built.Contents {
		got := described{SHA256: digestOf(files[name])}
		if path.Ext(name) == ".json" {
			got = decoded[described](files[name])
		}
		equal(t, name, got, decoded[described](want))
	}
}
