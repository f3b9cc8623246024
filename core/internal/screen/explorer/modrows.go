package explorer

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/mods"
	"github.com/packice/packice/core/words"
)

// ModRow is one mod in the load order.
type ModRow struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Caption is its version and authors, or its kind.
	Caption     string  `json:"caption"`
	Description string  `json:"description"`
	On          bool    `json:"on"`
	Switchable  bool    `json:"switchable"`
	Up          bool    `json:"up"`
	Down        bool    `json:"down"`
	Badges      []Badge `json:"badges"`
	// Viewable is true if what it changes can be shown.
	Viewable bool `json:"viewable"`
	// Standing says what it changes, wins and loses, and to whom.
	Standing string          `json:"standing"`
	Options  []OptionControl `json:"options"`
	Problems []ModProblem    `json:"problems"`
	// Files are those of one that is no framework mod.
	Files []FileControl `json:"files"`
}

// FileControl is a package, pack or folder, with what a what-if may do to it.
type FileControl struct {
	// ID is that of its [game.ModFile].
	ID   string `json:"id"`
	Name string `json:"name"`
	On   bool   `json:"on"`
	// Place is a patch's number or a C4 source's name. It is empty if it cannot be changed.
	Place string `json:"place"`
	// Note says why it does not load, or is "".
	Note string `json:"note"`
	// SaveSize is the size of a patch whose name or header needs another number, and otherwise 0.
	// [Session.SaveRenumbered] writes it.
	SaveSize int64 `json:"saveSize"`
}

// Badge is a word or two. Tone is a severity, or "".
type Badge struct {
	Text string `json:"text"`
	Tone string `json:"tone"`
}

// OptionControl is a checkbox or, with Choices, a list to choose one from.
type OptionControl struct {
	Label string `json:"label"`
	// Key is the checkbox's, or that of the choice that is on.
	Key string `json:"key"`
	On  bool   `json:"on"`
	// Fixed is true of one that a condition decides.
	Fixed   bool           `json:"fixed"`
	Choices []OptionChoice `json:"choices"`
}

// OptionChoice is one of a group.
type OptionChoice struct {
	Key  string `json:"key"`
	Name string `json:"name"`
}

// modRows lists the mods in load order, and then separately the files that belong to no mod. A mod comes last if none
// of its files can be read.
func (s *Session) modRows(
	g *game.Game, report mods.Report, problems []mods.Problem,
) (rows []ModRow, others []FileControl) {
	rows, others = []ModRow{}, []FileControl{}
	places := map[string]int{}
	for _, mod := range report.Mods {
		places[mod.ID], rows = len(rows), append(rows, s.modRow(g, report, mod, problems))
	}
	mounted := map[string]game.Source{}
	for _, source := range g.Sources() {
		mounted[source.OnDisk] = source
	}
	for _, file := range g.ModFiles() {
		control := fileControl(file, mounted[file.ID])
		if p := toRenumber(g, file.ID); p != nil {
			control.SaveSize = g.FileOf(p).Size
		}
		if _, standsAlone := places[file.ID]; standsAlone {
			file.Mod = file.ID
		}
		_, isListed := places[file.Mod]
		if !isListed && file.IsMod && mounted[file.ID].Name == "" {
			places[file.Mod], isListed = len(rows), true
			rows = append(rows, s.modRow(g, report, mods.Mod{ID: file.Mod, Name: file.Mod}, problems))
		}
		if isListed && file.IsMod {
			rows[places[file.Mod]].Files = append(rows[places[file.Mod]].Files, control)
		} else {
			others = append(others, control)
		}
	}
	return rows, others
}

func fileControl(file game.ModFile, source game.Source) FileControl {
	control := FileControl{ID: file.ID, Name: file.Name, On: file.On, Place: file.Place}
	switch {
	case !file.On:
		control.Note = "It is switched off in this what-if."
	case file.DisplacedBy != "":
		control.Note = "It does not load: " + file.DisplacedBy + " has a file of the same name."
	case source.Name == "":
		control.Note = "It cannot be read."
	case source.WhyNotLoaded != "":
		control.Note = "It does not load: " + source.WhyNotLoaded + "."
	}
	return control
}

func (s *Session) modRow(g *game.Game, report mods.Report, mod mods.Mod, problems []mods.Problem) ModRow {
	row := ModRow{
		ID: mod.ID, Name: mod.Name, On: mod.Enabled, Standing: standing(report, mod),
		Badges: []Badge{}, Options: []OptionControl{}, Problems: []ModProblem{}, Files: []FileControl{},
	}
	if mod.Kind != mods.C4 {
		row.Caption = "packages"
	}
	for _, problem := range problems {
		if problem.Mod == mod.ID {
			row.Problems = append(row.Problems, s.modProblem(problem))
		}
	}
	if p := mod.Placed; p != nil {
		row.Caption = p.Version
		row.Description = p.Description
		row.Switchable = true
		row.Up = report.Neighbour(mod.ID, -1) != ""
		row.Down = report.Neighbour(mod.ID, 1) != ""
		row.Options = optionControls(p)
	} else if on, exists := g.IsModOn(mod.ID); exists {
		row.Switchable = true
		row.On = on
	}
	row.Viewable = row.On && mod.Enabled && (mod.Placed != nil || len(mod.Packages) > 0)
	row.addBadges(mod)
	return row
}

var problemBadges = map[finding.Code]string{
	finding.ModRequirement: "needs a mod", finding.ModIncompatible: "incompatible",
	finding.ModUnreadable: "unreadable files",
	finding.ModOrder:      "out of order", finding.ModFileIgnored: "misnamed file",
	finding.ModNotDeployed: "not deployed",
	finding.ModDisabled:    "does nothing", finding.ModScript: "script", finding.ModLoses: "file name taken",
	finding.ModStopsDeploy: "stops the deploy", finding.ModNoEffect: "does nothing",
	finding.ModEditSkipped: "edit skipped", finding.ModEntityCycle: "entity loop",
	finding.ModDuplicate:       "installed twice",
	finding.ModDeletedByDeploy: "will be deleted",
}

func (row *ModRow) addBadges(mod mods.Mod) {
	for _, f := range row.Problems {
		badge := Badge{problemBadges[f.Code], string(f.Severity)}
		if f.Code == finding.ModNotDeployed && !row.On {
			badge.Text = "still deployed"
		}
		if (row.On || f.Code != finding.ModDisabled) && !slices.Contains(row.Badges, badge) {
			row.Badges = append(row.Badges, badge)
		}
	}
	switch {
	case row.On && !mod.Enabled:
		row.Badges = append(row.Badges, Badge{"does not load", string(finding.Error)})
	case mod.WhollyLost:
		row.Badges = append(row.Badges, Badge{"loses all", string(finding.Warning)})
	case mod.Lost > 0:
		row.Badges = append(row.Badges, Badge{"loses " + words.Number(mod.Lost), string(finding.Warning)})
	}
	if mod.Wins > 0 && !mod.WhollyLost {
		row.Badges = append(row.Badges, Badge{Text: "wins " + words.Number(mod.Wins)})
	}
}

func standing(report mods.Report, mod mods.Mod) string {
	beats, losesTo := report.Rivals(mod.ID)
	var sentences []string
	if len(mod.Resources) > 0 {
		sentences = append(sentences, "It changes "+words.Count(len(mod.Resources), "resource")+".")
	}
	if beats != nil {
		sentences = append(sentences, "It beats "+words.List(beats)+".")
	}
	if losesTo != nil {
		sentences = append(sentences, "It loses to "+words.List(losesTo)+".")
	}
	return strings.TrimSpace(strings.Join(append(sentences, mod.Note), " "))
}

func optionControls(p *smf.Placed) []OptionControl {
	controls := []OptionControl{}
	for i, on := range p.Active {
		option := p.Options[i]
		if option.Type != "select" {
			controls = append(controls, OptionControl{
				Label: option.Name, Key: option.Key(), On: on, Fixed: option.Type == "conditional",
				Choices: []OptionChoice{},
			})
			continue
		}
		at := slices.IndexFunc(controls, func(c OptionControl) bool {
			return len(c.Choices) > 0 && c.Label == option.Group
		})
		if at < 0 {
			at = len(controls)
			controls = append(controls, OptionControl{Label: option.Group})
		}
		controls[at].Choices = append(controls[at].Choices, OptionChoice{option.Key(), option.Name})
		if on {
			controls[at].Key = option.Key()
		}
	}
	return controls
}
