package docs

import (
	"os"
	"strings"
	"testing"
)

func TestTheManualHasAllOfLibvorbissNotice(t *testing.T) {
	file, err := os.ReadFile("../../core/internal/format/vorbis/LICENSE-libvorbis")
	if err != nil {
		t.Fatal(err)
	}
	_, notice, _ := strings.Cut(string(file), "Copyright")
	if page, _ := markdown.ReadFile("licences.md"); notice == "" || !strings.Contains(string(page), notice) {
		t.Error("licences.md lacks it")
	}
}
