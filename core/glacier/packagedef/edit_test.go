package packagedef_test

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/base/savedtext"
)

func TestPatchLevels(t *testing.T) {
	const text = "// patchlevel=4\n@chunk patchlevel=4 // patchlevel=4\n\t@dlc  PatchLevel=900 \n@dlc // none"
	const raised = "// patchlevel=4\n@chunk patchlevel=310 // patchlevel=4\n\t@dlc  PatchLevel=900 \n" +
		"@dlc patchlevel=310 // none"
	if got := packagedef.RaisePatchLevels(text, 310); got != raised {
		t.Errorf("raised to %q", got)
	}
	if got := packagedef.SetPatchLevels(text, 310); got != strings.Replace(raised, "900", "310", 1) {
		t.Errorf("set to %q", got)
	}
}

func TestSettingLevelsKeepsEveryOtherByte(t *testing.T) {
	lines := []string{"@dlc patchlevel=4", "@dlc patchlevel=310", "@dlc  patchlevel=4 // \xA9", "// é", "[a:/b].c", ""}
	property.Check(t, func(t *rapid.T) {
		var file string
		for _, line := range rapid.SliceOfN(rapid.SampledFrom(lines), 0, 300).Draw(t, "lines") {
			file += line + rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "ending")
		}
		document := savedtext.Parse([]byte(file))
		got := document.Edit(packagedef.SetPatchLevels(document.Text(), 310))
		if want := strings.ReplaceAll(file, "=4", "=310"); string(got) != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestAddRoot(t *testing.T) {
	for id, want := range map[string]string{
		"chunk0": strings.Replace(tree, "entitytemplate\n", "entitytemplate\n[a:/B].c\n", 1),
		"chunk1": tree + "[a:/B].c\n",
	} {
		if got, err := packagedef.AddRoot(tree, id, ` "[a:/B].pc_c" `); err != nil || got != want {
			t.Errorf("%s: got %q, %v", id, got, err)
		}
	}
}

func TestAddRootRefuses(t *testing.T) {
	for _, c := range []struct{ text, id, root, cause string }{
		{tree, "chunk0", "[assembly:/scenes/old harbour.entity].pc_entitytemplate", "on line 3"},
		{tree, "chunk0", "[a.b", "never closed"},
		{tree, "chunk0", "[a\nb].c", "more than one line"},
		{tree, "chunk9", "[a].b", "no partition"},
		{older, "dlc0langjp", "[a].b", "language partition"},
		{"", "chunk0", "[a].b", "empty"},
	} {
		_, err := packagedef.AddRoot(c.text, c.id, c.root)
		if got, ok := errors.AsType[*fault.Error](err); !ok || !strings.Contains(got.Cause, c.cause) {
			t.Errorf("got %v, want %q", err, c.cause)
		}
	}
}

func TestAddPartition(t *testing.T) {
	for _, c := range []struct{ text, parent, added string }{
		{tree, "chunk1", "@partition name=attic parent=villa type=standard patchlevel=5\n"},
		{tree, "", "@partition name=attic parent=none type=standard patchlevel=5\n"},
		{older, "chunk0", "## --- DLC 02 attic\n#dlc patchlevel=5\n"},
		{"@chunk patchlevel=1", "", "\n// --- DLC 00 attic\n@dlc patchlevel=5"},
	} {
		got, err := packagedef.AddPartition(c.text, "attic", c.parent, 5)
		if err != nil || got != c.text+c.added {
			t.Fatalf("got %q, %v; want it to end in %q", got, err, c.added)
		}
		if d := parse(t, got); len(d.Findings) > 0 || d.Partitions[len(d.Partitions)-1].Name != "attic" {
			t.Errorf("read back as %+v", d)
		}
	}
}

func TestAddPartitionRefuses(t *testing.T) {
	for _, c := range []struct {
		text, name, parent string
		level              int
	}{
		{tree, "", "chunk0", 1},
		{tree, "two words", "chunk0", 1},
		{tree, "None", "chunk0", 1},
		{tree, "VILLA", "chunk0", 1},
		{tree, "attic", "chunk9", 1},
		{tree, "attic", "chunk0", -1},
		{tree + "@partition name=villa parent=super patchlevel=1", "attic", "chunk2", 1},
		{older, "attic", "dlc0", 1},
		{older, "two\nlines", "", 1},
	} {
		if _, err := packagedef.AddPartition(c.text, c.name, c.parent, c.level); !errors.Is(err, fault.ErrUsage) {
			t.Errorf("%q under %q at %d: got %v", c.name, c.parent, c.level, err)
		}
	}
}
