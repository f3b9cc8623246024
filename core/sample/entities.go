package sample

import (
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/entity"
)

// usualEntities are those of a lifelike scene that lists none.
var usualEntities = []string{
	"Lighting/Sun m_fDiffusePower = 1.5", "Lighting/Sun m_bCastShadows = true", "Start m_bEnabled = true",
}

// maxEntityLines bounds the work of one resource.
const maxEntityLines = 500

func (r *resourceSpec) addEntity(value string) (fix string) {
	place, rest := firstWord(value)
	switch {
	case place == "" || rest != "" && !strings.ContainsAny(rest, "=>"):
		return `Write "entity Hall/Door", and after that perhaps "m_bLocked = true" or "OnOpened > Alarm.Start".`
	case len(r.entities) == maxEntityLines || strings.Count(place, "/") > 8:
		return "A resource has at most 500 entity lines, and a place 9 parts."
	}
	r.entities = append(r.entities, value)
	return ""
}

// templateOf finds a TEMP with entities that refers to a TBLU, in its own package if one there does. In a lifelike
// game, one in that package has the usual entities even if it lists none.
func (game install) templateOf(blueprint *resourceSpec, own *packageSpec) *resourceSpec {
	refers := func(reference rpkg.Reference) bool { return reference.ID == blueprint.id }
	for _, p := range append([]*packageSpec{own}, game.packages...) {
		for _, r := range p.resources {
			hasEntities := r.entities != nil || game.lifelike && p == own
			if r.typeName == "TEMP" && hasEntities && slices.ContainsFunc(r.references, refers) {
				return r
			}
		}
	}
	return nil
}

// blueprint is a TEMP's first reference, or a TBLU itself. It is 0 for any other resource.
func (r *resourceSpec) blueprint() rrid.ID {
	switch {
	case r.typeName == "TBLU":
		return r.id
	case r.typeName == "TEMP" && r.references != nil:
		return r.references[0].ID
	}
	return 0
}

func (game install) writeEntities(r *resourceSpec, p *packageSpec) []byte {
	lines := r.entities
	if lines == nil && r.typeName == "TBLU" {
		if template := game.templateOf(r, p); template != nil {
			lines = template.entities
		}
	}
	if lines == nil {
		lines = usualEntities
	}
	layout := entity.Hitman3
	if game.scheme.Game == rrid.FirstLight {
		layout = entity.FirstLight
	}
	s := scene{game: game, references: r.references}
	s.read(lines)
	s.include(game.supplied[r.blueprint()])
	if r.typeName == "TBLU" {
		return entity.WriteBlueprint(layout, s.drafts)
	}
	return entity.WriteTemplate(layout, s.drafts, 0)
}

// scene is entities by name. Two of one name are one.
type scene struct {
	game       install
	references []rpkg.Reference
	drafts     []entity.Draft
	places     map[string]int
}

func (s *scene) read(lines []string) {
	s.places = map[string]int{}
	s.add("Scene", -1)
	owners := make([]int, len(lines))
	for i, line := range lines {
		place, _, _ := strings.Cut(line, " ")
		for name := range strings.SplitSeq(place, "/") {
			owners[i] = s.add(name, owners[i])
		}
	}
	for i, line := range lines {
		_, rest, _ := strings.Cut(line, " ")
		d := &s.drafts[owners[i]]
		if name, value, isProperty := strings.Cut(rest, "="); isProperty {
			d.Properties = append(d.Properties, entity.Setting{
				Name: strings.TrimSpace(name), Value: s.value(strings.TrimSpace(value)),
			})
		} else if output, target, isConnection := strings.Cut(rest, ">"); isConnection {
			to, input, _ := strings.Cut(strings.TrimSpace(target), ".")
			d.Connections = append(d.Connections, entity.Wiring{
				Output: strings.TrimSpace(output), To: s.places[to], Input: input,
			})
		}
	}
}

func (s *scene) add(name string, parent int) int {
	if _, known := s.places[name]; !known {
		s.places[name] = len(s.drafts)
		s.drafts = append(s.drafts, entity.Draft{ID: entityID(name), Name: name, Parent: parent})
	}
	return s.places[name]
}

func entityID(name string) uint64 { return seeded([]byte(name)).Uint64() }

// include adds the entities and properties that the scene does not have yet.
func (s *scene) include(more []entity.Draft) {
	places := map[uint64]int{}
	for i, d := range s.drafts {
		places[d.ID] = i
	}
	for _, d := range more {
		at, isThere := places[d.ID]
		if !isThere {
			at, places[d.ID] = len(s.drafts), len(s.drafts)
			s.drafts = append(s.drafts, entity.Draft{ID: d.ID, Name: d.Name})
		}
		own := s.drafts[at].Properties
		for _, p := range d.Properties {
			if !slices.ContainsFunc(own, func(other entity.Setting) bool { return other.Name == p.Name }) {
				s.drafts[at].Properties = append(s.drafts[at].Properties, p)
			}
		}
	}
}

func (s *scene) value(text string) any {
	var floats []float32
	for part := range strings.SplitSeq(text, ",") {
		if value, err := strconv.ParseFloat(strings.TrimSpace(part), 32); err == nil {
			floats = append(floats, float32(value))
		}
	}
	reference := slices.IndexFunc(s.references, func(r rpkg.Reference) bool { return r.ID == s.game.scheme.ID(text) })
	switch local, isEntity := s.places[text]; {
	case text == "true" || text == "false":
		return text == "true"
	case len(floats) == 1 && !strings.Contains(text, ","):
		return floats[0]
	case len(floats) == 3:
		return [3]float32(floats)
	case isEntity:
		return entity.Local(local)
	case reference >= 0:
		return entity.Reference(reference)
	}
	return text
}
