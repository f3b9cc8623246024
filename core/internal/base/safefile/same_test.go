package safefile

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/internal/base/property"
)

func TestDataIsPassedOverOnlyIfItIsTheSameAndIsOtherwiseWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "old")
	text := rapid.StringMatching(`a{0,9}b?`)
	property.Check(t, func(t *rapid.T) {
		before, after := text.Draw(t, "before"), text.Draw(t, "after")
		if err := os.WriteFile(path, []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		old := openOrdinary(path)
		defer old.Close()
		data := unlessSame(old, bytes.NewBufferString(after), make([]byte, 8))
		if (data == nil) != (before == after) {
			t.Fatal("it is judged wrongly")
		}
		if data == nil {
			return
		}
		if got, err := io.ReadAll(data); string(got) != after || err != nil {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}
