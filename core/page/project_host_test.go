package page_test

// This file does to a project what the page does.

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/screen/builder"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/screen/projects"
	"github.com/packice/packice/core/internal/write/extract"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/page/games"
)

// newWorkshop is a browser with an empty project loaded.
func newWorkshop(t *testing.T) *browser {
	p := newBrowser(t, games.Table)
	p.startProject("mine")
	return p
}

// startProject loads a new project, whose ID is its name.
func (p *browser) startProject(name string) {
	p.t.Helper()
	call[projects.ProjectSummary](p, "projectLoad", projects.StoredProject{Facts: project.Facts{ID: name, Name: name}})
}

// change calls a method that may change the project, and then asks for the changes, as the page always does.
func change[Result any](p *browser, method string, request any) Result {
	p.t.Helper()
	result := call[Result](p, method, request)
	output := p.output
	call[projects.ProjectChanges](p, "projectChanges", nil)
	p.output = output
	return result
}

func batchOf(files []host.File) projects.BatchFiles {
	return projects.BatchFiles{ID: strconv.Itoa(files[0].Handle), Files: files}
}

// addFiles gives files to the project, as its Build tab does.
func (p *browser) addFiles(drop explorer.Drop) builder.AddedFiles {
	p.t.Helper()
	return change[builder.AddedFiles](p, "addFiles", batchOf(drop.Files))
}

// addResources drops files on the Build tab, which must send some of them to the project.
func (p *browser) addResources(drop explorer.Drop) (explorer.Opened, builder.AddedFiles) {
	p.t.Helper()
	drop.Build = true
	opened := p.add(drop)
	drop.Files = slices.DeleteFunc(slices.Clone(drop.Files), func(f host.File) bool {
		top, _, _ := strings.Cut(f.Path, "/")
		return !slices.Contains(opened.ForProject, top)
	})
	if len(drop.Files) == 0 {
		p.t.Fatalf("nothing is for the project: %v", opened.Problems)
	}
	return opened, p.addFiles(drop)
}

func (p *browser) editItem(request builder.ItemEdit) {
	p.t.Helper()
	change[bool](p, "editItem", request)
}

func (p *browser) act(kind string) {
	p.t.Helper()
	change[bool](p, "projectAct", projects.ProjectAct{Kind: kind})
}

func (p *browser) pick(selection extract.Selection) []string {
	p.t.Helper()
	return change[[]string](p, "pick", selection)
}

func (p *browser) setOptions(options project.Options) {
	p.t.Helper()
	change[bool](p, "projectAct", projects.ProjectAct{Kind: "options", Options: &options})
}

func (p *browser) plan() builder.Plan {
	p.t.Helper()
	return call[builder.Plan](p, "plan", builder.BuildRequest{})
}

// planAs fills in the fields under "Advanced" first.
func (p *browser) planAs(form stage.Form) builder.Plan {
	p.t.Helper()
	p.setOptions(project.Options{Form: form})
	return p.plan()
}

// build returns the file's name, and leaves its bytes as the output.
func (p *browser) build() string {
	p.t.Helper()
	return change[string](p, "build", builder.BuildRequest{})
}

func (p *browser) items(text string) []builder.ProjectItem {
	p.t.Helper()
	return call[builder.ItemsPage](p, "items", builder.ItemsRequest{Text: text}).Items
}

func codesOf(plan builder.Plan) (codes []string) {
	for _, f := range plan.Findings {
		codes = append(codes, string(f.Code))
	}
	return codes
}

// patchOf names the one patch of a plan.
func patchOf(plan builder.Plan) string {
	return plan.Form.Partition + "patch" + strconv.Itoa(plan.Form.Number) + ".rpkg"
}

// download is the files that the last build left to copy into Runtime.
func (p *browser) download() (files []filetree.File) {
	p.t.Helper()
	archive := must(zip.NewReader(bytes.NewReader(p.output), int64(len(p.output))))
	for _, member := range archive.File {
		files = append(files,
			filetree.Bytes(strings.TrimPrefix(member.Name, "Runtime/"), must(fs.ReadFile(archive, member.Name))))
	}
	return files
}

func pathsOf(files []filetree.File) (paths []string) {
	for _, f := range files {
		paths = append(paths, f.Path)
	}
	return paths
}

func bytesOf(f filetree.File) []byte { return must(fs.ReadFile(filetree.New(f), f.Path)) }
