package fault_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"testing"

	"github.com/packice/packice/core/fault"
)

func TestMessageLeavesOutWhatIsMissing(t *testing.T) {
	for want, err := range map[string]*fault.Error{
		"it has 2 roots":                fault.New(fault.ErrFormat, "", "it has %d roots", 2),
		"it is empty. Copy 100% of it.": fault.New(fault.ErrFormat, "Copy 100% of it.", "it is empty"),
		"a.pak: it is empty. Copy it over.": fault.In("a.pak",
			fault.New(fault.ErrFormat, "Copy it over.", "it is empty")),
	} {
		if got := err.Error(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAFaultMatchesOnlyItsKind(t *testing.T) {
	kinds := []error{fault.ErrFormat, fault.ErrUnsupported, fault.ErrDamaged, fault.ErrUsage}
	for i, kind := range kinds {
		for j, other := range kinds {
			if got := errors.Is(fault.In("a.pak", fault.New(kind, "", "cause")), other); got != (i == j) {
				t.Errorf("%q matches %q: %v", kind, other, got)
			}
		}
	}
}

func TestDamagedNamesOffsetAndField(t *testing.T) {
	err := fault.Damaged(5<<30, "the count", "is %d", 7)
	if err.Cause != "damaged at byte 5368709120: the count is 7" || err.Fix == "" || !errors.Is(err, fault.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestInKeepsTheFirstNameAndLeavesItsArgumentAlone(t *testing.T) {
	unnamed := fault.New(fault.ErrFormat, "", "it is empty")
	named := fault.In("mod.zip", fmt.Errorf("wrapped: %w", fault.In("a.pak", unnamed)))
	if named.File != "a.pak" || named.Cause != "it is empty" || unnamed.File != "" {
		t.Errorf("got %q from %q", named, unnamed)
	}
}

func TestInPutsSystemErrorsInPlainWords(t *testing.T) {
	for cause, system := range map[string]error{
		"no such file or folder": fs.ErrNotExist, "access was denied": fs.ErrPermission,
		"short write": io.ErrShortWrite,
	} {
		for _, err := range []error{system, &fs.PathError{Op: "open", Path: "/long/path", Err: system}} {
			got := fault.In("a.pak", err)
			if got.File != "a.pak" || got.Cause != cause || !strings.HasSuffix(got.Fix, ".") ||
				!errors.Is(got, system) {
				t.Errorf("%v became %v", err, got)
			}
		}
	}
}
