package translate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/words"
)

// report gathers findings. Beyond mostOfACode of one code, the rest are merged into one that counts them.
type report struct {
	findings []finding.Finding
	counts   map[finding.Code]int
	// rest has the place of the finding that stands for the rest.
	rest map[finding.Code]int
}

const mostOfACode = 20

func (r *report) add(code finding.Code, message, hint string, keys []string, files ...string) {
	if r.counts == nil {
		r.counts = map[finding.Code]int{}
		r.rest = map[finding.Code]int{}
	}
	r.counts[code]++
	extra := r.counts[code] - mostOfACode
	if extra <= 1 {
		r.rest[code] = len(r.findings)
		r.findings = append(r.findings, finding.New(code, message, hint,
			slices.DeleteFunc(slices.Compact(files), func(file string) bool { return file == "" })...))
	}
	f := &r.findings[r.rest[code]]
	f.IDs = append(f.IDs, keys...)
	if extra > 1 {
		f.Message = fmt.Sprintf("The same problem occurs %s more times.", words.Number(extra))
	}
}

// where is how a message names a translated row.
func (f *Fit) where(row *Row) string {
	name := cmp.Or(f.NameOf(row), row.Key.String())
	if row.entry.file == "" {
		return name
	}
	return fmt.Sprintf("%s (%s, %s)", name, row.entry.file, row.entry.place)
}

// Findings says what does not fit the game, or would not show well in it.
func (f *Fit) Findings() []finding.Finding {
	r := report{findings: []finding.Finding{}}
	keys := map[State][]string{}
	for i := range f.Rows {
		switch row := &f.Rows[i]; row.State {
		case Suspect:
			r.add(finding.MarkupChanged,
				fmt.Sprintf("The translation of %s %s.", f.where(row), MarkupProblem(row.Source, row.Text())),
				"Copy the source's markup as it is, or the game may show the line wrongly.", []string{row.Key.String()},
				row.entry.file)
		case Changed:
			keys[Changed] = append(keys[Changed], row.Old.Key.String())
		case Gone, New, Unsure:
			keys[row.State] = append(keys[row.State], row.Key.String())
		}
	}
	// A project that has had all its lines taken back is no translation, so no line is missing from it.
	if len(f.Work.Languages()) == 0 {
		delete(keys, New)
	}
	for _, kind := range []struct {
		state         State
		code          finding.Code
		message, hint string
	}{
		{Changed, finding.SourceChanged,
			"The game's text is no longer what was translated in %s: %s. The game's text stays.",
			"Translate them again. A sheet saved from this game and this translation has the old text beside the new."},
		{Gone, finding.StringUnknown, "The game has no string for %s of the translation: %s.",
			"If an update removed them, nothing is lost. " +
				"Otherwise open the whole game, with any mod that they belong to."},
		{Unsure, finding.RowSkipped, "The translation marks %s as needing work: %s. The game's text stays.",
			"Check them, and take the mark off."},
		{New, finding.StringNew, "The game has %s that the translation has not seen: %s.",
			`Translate them. A sheet saved from this game and this translation marks them in its column "update".`},
	} {
		if listed := withoutRepeats(keys[kind.state]); listed != nil {
			r.add(kind.code, fmt.Sprintf(kind.message, words.Count(len(listed), "line"), words.List(listed)),
				kind.hint, listed)
		}
	}
	if f.Text.Game != nil {
		f.reportScripts(&r)
	}
	if len(f.installedIn) > 0 {
		r.add(finding.TranslationInstalled, fmt.Sprintf("An earlier build of this translation is installed as %s. "+
			"Wherever it loads, the game shows its lines in place of the game's own text.", words.List(f.installedIn)),
			"It hides what an update has changed. "+buildWithoutIt, nil, f.installedIn...)
	}
	for _, u := range f.Text.Unreadable {
		r.add(finding.TextUnreadable, u.String(), "Verify the game's files, or remove the mod that supplies it.",
			[]string{u.ID.String()}, u.Source)
	}
	return r.findings
}

const buildWithoutIt = "Remove it from the game before you build. On the page, you can switch it off under Mods " +
	"instead. If it is a patch of your own, import your sheet and choose “Replace the installed build”."

// droppedLines reports the mods' copies, among those that are edited, that lack some of the game's lines. That happens
// when a mod is older than an update. A patch holds whole resources, so it would take those lines away from everyone.
func (f *Fit) droppedLines(edited []*gametext.Resource) []finding.Finding {
	var files, ids []string
	count := 0
	for _, r := range edited {
		if !f.isSurelyMod(r.Package) && !slices.Contains(f.installedIn, r.Package.File) {
			continue
		}
		if lacking := f.Text.Lacking(r); lacking > 0 {
			count, ids = count+lacking, append(ids, r.ID.String())
			if !slices.Contains(files, r.Package.File) {
				files = append(files, r.Package.File)
			}
		}
	}
	if count == 0 {
		return nil
	}
	dropped := finding.New(finding.LinesDropped, fmt.Sprintf("These patches would take %s out of the game, in %s. "+
		"They start from the text in %s, which lacks them, probably because it is older than an update.",
		words.Count(count, "line"), words.List(ids), words.List(files)), buildWithoutIt, files...)
	dropped.IDs = ids
	return []finding.Finding{dropped}
}

func (f *Fit) reportScripts(r *report) {
	used := f.scriptsUsed()
	scripts := slices.Sorted(maps.Keys(used))
	for _, script := range slices.DeleteFunc(slices.Clone(scripts), f.gameUsesScript) {
		r.add(finding.ScriptMissing, fmt.Sprintf("The translation uses the %s script in %s. The game's own text "+
			"never does, so its fonts may lack those letters.", script, words.Count(len(used[script]), "line")),
			"Try a line in the game. If it shows boxes, it needs a font mod (GFXF) too.", used[script])
	}
	for _, script := range scripts {
		if slices.Contains(rightToLeft, script) {
			r.add(finding.RightToLeft,
				fmt.Sprintf("The translation uses the %s script in %s. The engine does not lay out right-to-left "+
					"text, so it shows them backwards.", script, words.Count(len(used[script]), "line")),
				"Give each line already shaped, and in the order that it is to be shown.", used[script])
		}
	}
}

// withoutRepeats keeps the first of each key. A line that an update reworded has a translation for each wording.
func withoutRepeats(keys []string) []string {
	isListed := map[string]bool{}
	return slices.DeleteFunc(keys, func(key string) bool {
		wasListed := isListed[key]
		isListed[key] = true
		return wasListed
	})
}
