package sample

import (
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/text"
)

// saying is one string, in English and perhaps in French and German.
type saying struct {
	key   string
	texts []string
}

// Each game has its languages in these slots.
var (
	languages = []string{"en", "fr", "de"}
	slots     = []int{1, 2, 4}
)

func (r *resourceSpec) say(value string) (fix string) {
	key, texts, given := strings.Cut(value, "=")
	s := saying{strings.TrimSpace(key), strings.Split(texts, "|")}
	if !given || s.key == "" || len(s.texts) > len(slots) {
		return `Write "says UI_PLAY = Play", and after that perhaps "| Jouer | Spielen".`
	}
	for i := range s.texts {
		s.texts[i] = strings.TrimSpace(s.texts[i])
	}
	r.says = append(r.says, s)
	return ""
}

func (game install) writeText(r *resourceSpec) []byte {
	cipher, layout, count := text.Hitman, text.DialogueHitman, 10
	if game.scheme.Game == rrid.FirstLight {
		cipher, layout, count = text.FirstLight, text.DialogueFirstLight, 15
	}
	table := make([][]text.Line, count)
	lines := make([]text.VoiceLine, len(r.says))
	for i, s := range r.says {
		lines[i].Subtitles = make([]string, count)
		if i < len(r.references) {
			lines[i].Recording = new(uint32(i))
		}
		for language, words := range s.texts {
			lines[i].Subtitles[slots[language]] = words
			table[slots[language]] = append(table[slots[language]], text.Line{Key: labels.LineKey(s.key), Text: words})
		}
	}
	switch {
	case r.typeName == "LOCR":
		return text.NewLOCR(cipher, []byte{0}, table)
	case r.typeName == "DLGE":
		return text.NewDialogue(cipher, layout, lines)
	case r.says == nil:
		return text.NewRTLV(cipher, nil, nil)
	}
	return text.NewRTLV(cipher, languages[:len(r.says[0].texts)], r.says[0].texts)
}
