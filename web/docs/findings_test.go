package docs

import (
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/finding"
)

func TestEveryFindingHasASectionWithAnExample(t *testing.T) {
	source, err := markdown.ReadFile("findings.md")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := render("findings", source); err != nil {
		t.Fatal(err)
	}
	sections := map[finding.Code]string{}
	for _, section := range strings.Split(string(source), "\n## ")[1:] {
		heading, body, _ := strings.Cut(section, "\n")
		sections[finding.Code(heading)] = body
	}
	for _, code := range finding.Codes() {
		// The playground builds nothing, so it cannot show a finding of builds or of translations.
		ofBuilds := code == finding.NameTaken ||
			slices.Index(finding.Codes(), code) >= slices.Index(finding.Codes(), finding.MarkupChanged)
		if !ofBuilds && !strings.Contains(sections[code], "\nfinds "+string(code)+"\n") {
			t.Errorf("%s has no section with an example that finds it", code)
		}
		if !strings.Contains(sections[code], "**Fix:**") {
			t.Errorf("the section on %s has no fix", code)
		}
		delete(sections, code)
	}
	for heading := range sections {
		t.Errorf("the heading %q is not a code", heading)
	}
}
