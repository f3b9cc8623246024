package intake

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/internal/base/sidefile"
	"github.com/packice/packice/core/internal/format/sheets"
)

func isSheetName(name string) bool { return sheets.FormatOf(name) != "" }

// isSheet is false for a hash list that was saved as CSV.
func (f *file) isSheet() bool {
	return sheets.Sniff(f.head()) || isSheetName(f.name) && !hashlist.Sniff(f.head())
}

func (f *file) isOtherWorkbook() bool {
	return slices.Contains([]string{"ods", "xls", "xlsb", "numbers"}, extension(f.name))
}

func (s *sorter) takeSheet(_ context.Context, f *file) error {
	refusal := fault.New(fault.ErrUsage, "Open the game, and then import it as a translation.", "it is a sheet of text")
	s.Others = append(s.Others, Other{Kind: Sheet, Input: f.input, Path: f.name, refusal: fault.In(f.name, refusal)})
	return nil
}

// sheetTally tells a folder of sheets from a folder of other files that happens to contain one.
type sheetTally struct {
	sheets []string
	others bool
}

func (t *sheetTally) note(folder string, listing []fs.DirEntry) {
	for _, entry := range listing {
		name := path.Join(folder, entry.Name())
		switch {
		case entry.IsDir() || t.others:
		case isSheetName(name):
			t.sheets = append(t.sheets, name)
		case !goesWithSheets(name):
			t.others = true
		}
	}
}

// goesWithSheets is true of the side files that converters leave, and of what a repository has.
func goesWithSheets(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains("/"+name, "/.") || sidefile.Suffix(name) != "" ||
		slices.Contains([]string{"md", ""}, extension(name))
}

func (t *sheetTally) onlySheets() bool { return t.sheets != nil && !t.others }

func (v *survey) isSheets() bool { return v.tally.onlySheets() && v.archive == nil && !v.isC4() }

func (s *sorter) takeSheets(ctx context.Context, v *survey) error {
	for _, name := range v.tally.sheets {
		s.refuse(name, s.addFile(ctx, &file{input: v.input, name: name}))
	}
	return nil
}
