package quickentity_test

import (
	"strings"
	"testing"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/quickentity"
)

// An entity that passes its check is the same once it has been through the game's binary form.
func FuzzWrittenEntity(f *testing.F) {
	f.Add(sample().String())
	for typeName, values := range simpleValues {
		f.Add(sampleWith(entityA+"/properties/p", `{'type':'`+typeName+`','value':`+values[1]+`}`).String())
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := jsontree.Parse([]byte(text))
		if err != nil {
			return
		}
		// The binary form has no place for comments.
		if file.Get("comments") != nil {
			file.Set("comments", jsontree.NewList())
		}
		d, err := quickentity.Parse(file, madeUpTypes)
		if err != nil || d.Check() != nil {
			return
		}
		again := must(quickentity.Read(pairOf(d.Write(), madeUpTypes)))
		for _, operation := range must(quickentity.Diff(d, again)) {
			// Scenes and extra dependencies are compared as they are spelled, and a path comes back as an RRID.
			name, _, _ := strings.Cut(operation.String(), `":`)
			if !strings.HasSuffix(name, "Dependency") && !strings.HasSuffix(name, "ExternalScene") {
				t.Fatalf("it comes back with the change %s", operation)
			}
		}
	})
}
