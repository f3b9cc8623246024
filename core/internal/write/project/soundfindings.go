package project

// This file says what may be wrong with a dub. There is one finding for each cause, however many files share it.

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/format/sound"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/write/converted"
	"github.com/packice/packice/core/words"
)

// Unmatched is a .wem that matches none of the game's sounds.
type Unmatched struct {
	Path string          `json:"path"`
	Why  sound.Unmatched `json:"why"`
}

const howToName = "Name each file as the recording script or extracting does: <RRID>.wem, or <RRID>.2.wem for an " +
	"event's second sound. Check too that the dub is for this game."

func (r *reader) refuseUnmatched(layer *Layer) {
	for _, file := range layer.Unmatched {
		r.refuse(file.Path, fault.New(fault.ErrUsage, howToName, "it matches no sound, because %s", file.Why))
	}
}

// SoundFindings warns of the sounds that are in force, and lists the files that match none. It passes over the edits
// that have failed, as those are not built. g may be nil.
func (p *Project) SoundFindings(g *game.Game, failures ...stage.Failure) []finding.Finding {
	hasFailed := map[*edit.Source]bool{}
	for _, failure := range failures {
		hasFailed[failure.Source] = true
	}
	differing := slices.DeleteFunc(differingSounds(p.layers), func(e *edit.Edit) bool { return hasFailed[e.Source] })
	return append(unmatchedFindings(g, p.layers), soundFindings(differing)...)
}

// soundRule is one way in which a new sound can differ from the old.
type soundRule struct {
	code finding.Code
	// lead begins the message, and consequence ends it.
	lead, consequence, hint string
	// detail describes the difference, or is "" if there is none of this kind.
	detail func(d *sound.Differences) string
}

var soundRules = []soundRule{
	{
		finding.SoundCodec, "The codec changes",
		"A sound bank stores the old codec, so the game may play noise or nothing.",
		"Convert again in Wwise, with the old sound's format.",
		func(d *sound.Differences) string { return change("%s, was %s", d.Codec) },
	},
	{
		finding.SoundMarkers, "The old sound's markers are lost", "Lips may not move without them.",
		"If the lips do not move in the game, add a marker to the recording, and convert it again.",
		func(d *sound.Differences) string {
			if d.LosesMarkers {
				return "no markers"
			}
			return ""
		},
	},
	{
		finding.SoundChannels, "The number of channels changes", "The game may place or mix the sound differently.",
		"Convert again in Wwise, with the old sound's channels.",
		func(d *sound.Differences) string { return change("%d, was %d", d.Channels) },
	},
	{
		finding.SoundLength, "The length changes", "Subtitles and faces keep the old timing.",
		"Try the largest changes in the game, and shorten or pad the recordings that do not fit.",
		func(d *sound.Differences) string { return change("%.2f s, was %.2f s", d.Seconds) },
	},
}

// change describes an old value and a new one, the new one first.
func change[T comparable](format string, pair [2]T) string {
	if pair[0] == pair[1] {
		return ""
	}
	return fmt.Sprintf(format, pair[1], pair[0])
}

func soundFindings(differing []*edit.Edit) []finding.Finding {
	all := []finding.Finding{}
	for _, rule := range soundRules {
		var details, files, ids []string
		for _, e := range differing {
			if detail := rule.detail(e.Source.Sound); detail != "" {
				details = append(details, path.Base(e.Source.Path)+" ("+detail+")")
				files, ids = append(files, e.Source.Path), append(ids, e.Sound().ID.String())
			}
		}
		if files != nil {
			f := finding.New(rule.code, fmt.Sprintf("%s in %s: %s. %s", rule.lead, words.Count(len(files), "sound"),
				words.List(details), rule.consequence), rule.hint, files...)
			f.IDs = ids
			all = append(all, f)
		}
	}
	return all
}

// differingSounds has the last edit of each sound, if a .wem made it. Those whose length changes most come
// first, since a message names only the first few.
func differingSounds(layers []*Layer) (differing []*edit.Edit) {
	met := map[edit.SoundKey]bool{}
	for _, layer := range slices.Backward(layers) {
		for i := len(layer.Edits) - 1; i >= 0; i-- {
			if e := &layer.Edits[i]; e.Source != nil && !met[e.Sound()] {
				met[e.Sound()] = true
				if e.Source.Sound != nil {
					differing = append(differing, e)
				}
			}
		}
	}
	gap := func(e *edit.Edit) float64 { return math.Abs(e.Source.Sound.Seconds[1] - e.Source.Sound.Seconds[0]) }
	sorting.Stable(differing, func(a, b *edit.Edit) int {
		return cmp.Or(cmp.Compare(gap(b), gap(a)), cmp.Compare(a.Source.Path, b.Source.Path))
	})
	return differing
}

// matchesNow reports whether a game has the resource that was lacking when a file was added, as after an update.
func (u Unmatched) matchesNow(g *game.Game) bool {
	stem, _, _ := strings.Cut(path.Base(u.Path), ".")
	id, isID := rrid.Parse(stem)
	if u.Why != converted.ErrSoundNotInGame || !isID || g.IfGlacier() == nil {
		return false
	}
	_, found := g.Glacier.Winner(id, nil)
	return found
}

func unmatchedFindings(g *game.Game, layers []*Layer) []finding.Finding {
	var outdated []string
	var reasons []sound.Unmatched
	files := map[sound.Unmatched][]string{}
	for _, layer := range layers {
		for _, file := range layer.Unmatched {
			if file.matchesNow(g) {
				outdated = append(outdated, file.Path)
				continue
			}
			if files[file.Why] == nil {
				reasons = append(reasons, file.Why)
			}
			files[file.Why] = append(files[file.Why], file.Path)
		}
	}
	all := []finding.Finding{}
	if outdated != nil {
		message := fmt.Sprintf("The build leaves out %s. The open game has those sounds, but the game that was open "+
			"when they were added did not.", words.List(outdated))
		all = append(all, finding.New(finding.SoundUnmatched, message, "Add the dub again.", outdated...))
	}
	for _, why := range reasons {
		message := fmt.Sprintf("No sound matches %s, because %s. The build leaves out %s.",
			words.Count(len(files[why]), "file"), why, words.List(files[why]))
		all = append(all, finding.New(finding.SoundUnmatched, message, howToName, files[why]...))
	}
	return all
}
