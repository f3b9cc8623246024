package sample

import (
	"bytes"
	"context"
	"path"
	"strings"

	"github.com/packice/packice/core/c4/pak"
	"github.com/packice/packice/core/filetree"
)

func (b *Built) writeC4(sources []*sourceSpec) {
	for _, s := range sources {
		switch s.kind {
		case looseFile:
			b.add(s.name, s.files[0].content)
		case folder:
			for _, f := range s.files {
				b.add(s.name+"/"+f.path, f.content)
			}
		case pack:
			b.writePack(s)
		}
	}
}

func (b *Built) writePack(s *sourceSpec) {
	files := make([]filetree.File, len(s.files))
	for i, f := range s.files {
		files[i] = filetree.Bytes(f.path, f.content)
	}
	var out bytes.Buffer
	if _, err := pak.Write(context.Background(), &out, filetree.New(files...), pak.WriteOptions{}); err != nil {
		b.refuseWrite(s.line, err)
		return
	}
	b.add(s.name, out.Bytes())
}

// packable is false for a file that pak.Write would skip.
func packable(name string) bool {
	extension := strings.TrimPrefix(path.Ext(name), ".")
	return extension != "" && len(extension) <= 4 && !strings.Contains("/"+name, "/.")
}
