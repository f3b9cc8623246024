package workspace_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/hashlist/listfile"
	"github.com/packice/packice/core/glacier/pathfind"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/workspace"
)

func inUTF16(text string, first, second uint) (data []byte) {
	for _, unit := range utf16.Encode([]rune(text)) {
		data = append(data, byte(unit>>first), byte(unit>>second))
	}
	return data
}

var (
	encodings = map[string]func(string) []byte{
		"UTF-8":          func(s string) []byte { return []byte(s) },
		"UTF-8 with BOM": func(s string) []byte { return []byte("\ufeff" + s) },
		"UTF-16 LE":      func(s string) []byte { return inUTF16("\ufeff"+s, 0, 8) },
		"UTF-16 BE":      func(s string) []byte { return inUTF16("\ufeff"+s, 8, 0) },
	}
	layouts = map[string]func(string) string{
		"LF":   func(s string) string { return s },
		"CRLF": strings.NewReplacer("\n", "\r\n").Replace,
		"CR":   strings.NewReplacer("\n", "\r").Replace,
		"mixed": func(s string) string {
			return strings.Replace(strings.Replace(s, "\n", "\r", 1), "\n", "\r\n", 1)
		},
		"no last end":  strings.TrimSpace,
		"blank lines":  func(s string) string { return "\n" + strings.ReplaceAll(s, "\n", "\n\n \n") },
		"stray spaces": func(s string) string { return " " + strings.ReplaceAll(s, "\n", " \t\n  ") },
	}
)

func TestTextReadsTheSameHoweverItIsSaved(t *testing.T) {
	const path = "[assembly:/café’s.prim].pc_prim"
	id := workspace.Hash(path, nil).ID
	for _, c := range []struct {
		kind, text, want string
		read             func(data []byte) any
	}{
		{
			"definition",
			"@partition name=café parent=none type=standard patchlevel=3\n[assembly:/café’s.prim].prim\n// end\n",
			"[café 3 " + path + "]",
			func(data []byte) any {
				w := open(t, loose(filetree.Bytes("PackageDefinition.TXT", data)))
				return []any{w.Glacier.Partitions[0].Name, w.Glacier.Partitions[0].PatchLevel, w.Path(id)}
			},
		},
		{
			"hash list",
			"# list\n" + id.String() + ".PRIM," + path + "\n00AAAAAAAAAAAAAA.TEMP,a hint\n00BBBBBBBBBBBBBB.TEMP,\n",
			"[3 " + path + " true a hint]",
			func(data []byte) any {
				list := must(listfile.Read(t.Context(), bytes.NewReader(data), int64(len(data))))
				return []any{list.Len(), list.At(0).Text, list.At(0).Verified(), list.At(1).Text}
			},
		},
		{"word list", "café\ncup\nspoon\n", `["café" "cup" "spoon"]`, func(data []byte) any {
			return fmt.Sprintf("%q", pathfind.Words(data))
		}},
		{
			"path list", path + "\n" + path + "\n" + path + "\n", strings.Repeat(id.String()+","+path+"\n", 3),
			func(data []byte) any {
				var out strings.Builder
				must(workspace.HashLines(t.Context(), &out, data, nil, nil))
				return out.String()
			},
		},
		{
			".meta.json", "{\n\"hash_value\": \"" + path + "\",\n\"hash_resource_type\": \" prim\"\n}\n",
			"[" + id.String() + " PRIM]",
			func(data []byte) any {
				files := filetree.New(filetree.Bytes("cup.bin", []byte("cup")),
					filetree.Bytes("CUP.BIN.Meta.JSON", data))
				r := must(unpacked.Read(t.Context(), files)).Resources[0]
				return []any{r.ID, r.Type}
			},
		},
	} {
		for encoding, encode := range encodings {
			for layout, lay := range layouts {
				equal(t, c.kind+", "+encoding+", "+layout, fmt.Sprint(c.read(encode(lay(c.text)))), c.want)
			}
		}
	}
}
