package intake

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/packice/packice/core/c4/pak"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/base/signature"
)

// Unopened is a part that stands in for a file or folder which could not be opened. It has only problems.
// While it lies among the other parts, every verdict on them says that it was skipped.
func Unopened(input, name string, shape Shape, problems ...*fault.Error) Part {
	return Part{Input: input, Name: name, Shape: shape, Problems: problems}
}

// IsUnopened reports whether a part was made by [Unopened].
func (p Part) IsUnopened() bool { return p.System == "" }

// Replaces reports whether p is a second try at an unopened part: the same name again, or that archive unpacked.
func (p Part) Replaces(old Part) bool {
	unpacked := strings.TrimSuffix(old.Name, path.Ext(old.Name))
	return old.IsUnopened() &&
		(strings.EqualFold(p.Name, old.Name) || p.Shape == Directory && strings.EqualFold(p.Name, unpacked))
}

// modExtension is also found before another, as in an unfinished download's mod.zip.part.
var modExtension = regexp.MustCompile(`(?i)\.(zip|7z|rar|rpkg|pak)(\.|$)|^(packagedefinition.*|manifest\.json)$`)

// mayBeMod is false of a file that could change no verdict even if it were read, such as a picture or a sheet.
func (f *file) mayBeMod() bool {
	return modExtension.MatchString(f.name) ||
		signature.Of(f.head()) != signature.Unknown || rpkg.Sniff(f.head()) || pak.Sniff(f.head())
}

// noteUnopened adds a stand-in for an input that gave only problems. before is what had been sorted before that input.
func (s *sorter) noteUnopened(before Sorted, input, name string, shape Shape) {
	if problems := s.Refused[len(before.Refused):]; len(problems) > 0 && len(s.Parts) == len(before.Parts) {
		s.Unopened = append(s.Unopened, Unopened(input, name, shape, slices.Clone(problems)...))
	}
}

// reportArchives makes a problem of each archive in the folder, apart from those that were opened.
func (v *survey) reportArchives(part *Part, opened []string) {
	for _, name := range v.archives {
		if !slices.Contains(opened, name) && !mayBeList(path.Base(name)) {
			part.report(v.fullPath(name), fault.New(fault.ErrUsage, "If it is a mod that you use, open it by itself.",
				"it was not opened, because it is an archive among a mod's files or deep inside the folder"))
		}
	}
}
