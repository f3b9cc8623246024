package finding_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/packice/packice/core/finding"
)

func ExampleNew() {
	f := finding.New(finding.PatchAboveLevel, "It never loads.", "Raise the patch level.", "chunk3patch3.rpkg")
	fmt.Println(f.Severity, f.Code, f.Files)
	// Output: error patch-above-level [chunk3patch3.rpkg]
}

func TestJSONHasEmptyListsAndNoZeroLine(t *testing.T) {
	got, err := json.Marshal(finding.New(finding.DuplicateID, "m", "h"))
	want := `{"code":"duplicate-id","severity":"note","message":"m","hint":"h","files":[],"ids":[]}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestCodesAreDistinct(t *testing.T) {
	seen := map[finding.Code]bool{}
	for _, code := range finding.Codes() {
		if seen[code] {
			t.Errorf("%s is listed twice", code)
		}
		seen[code] = true
	}
}

func TestSeverity(t *testing.T) {
	for code, want := range map[finding.Code]finding.Severity{
		finding.ParentCycle: finding.Error,
		finding.LineUnknown: finding.Warning,
		finding.FileIgnored: finding.Note,
		"not-a-code":        finding.Error,
	} {
		if got := code.Severity(); got != want {
			t.Errorf("%s is %s, want %s", code, got, want)
		}
	}
}
