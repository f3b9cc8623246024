package smf

import (
	"github.com/Masterminds/semver/v3"
)

// Manifest is the part of a manifest.json that bears on what loads.
type Manifest struct {
	ID, Name, Description, Version string
	Authors                        []string
	Section
	Options []Option
}

// Section is what may stand at the top of a manifest or in an option.
type Section struct {
	ContentFolders, BlobsFolders []string
	// Each of these holds an ID, or a list of an ID and a range of versions; see [Mentions].
	Requirements, Incompatibilities, LoadBefore, LoadAfter []any
	// Localisation is by language and key, and LocalisationOverrides by resource, language and number.
	Localisation          map[string]map[string]string
	LocalisationOverrides map[string]map[string]map[string]string
	LocalisedLines        map[string]string
	Scripts               []string
	// Dependencies and PackageDefinition are read by [Section.Ported] and [Section.DefinitionEntries].
	Dependencies, PackageDefinition []any
	// These two change no resource.
	Thumbs, PeacockPlugins []any
}

// actsOutsideResources reports whether a section does something that no [Edit] stands for.
func (s Section) actsOutsideResources() bool {
	return len(s.Scripts)+len(s.Dependencies)+len(s.PackageDefinition)+len(s.Thumbs)+len(s.PeacockPlugins) > 0
}

// Option is a part of a mod that can be switched.
type Option struct {
	// Type is checkbox, select or conditional.
	Name, Type, Group, Condition string
	EnabledByDefault             bool
	Section
}

// Key is what config.json calls the option.
func (o Option) Key() string {
	if o.Type == selectOption {
		return o.Group + ":" + o.Name
	}
	return o.Name
}

// Mention is one mod as another names it.
type Mention struct {
	ID string
	// Range is empty for any version.
	Range string
}

// Mentions reads one of a section's lists, and leaves out entries of any other shape.
func Mentions(list []any) (mentions []Mention) {
	for _, entry := range list {
		var m Mention
		m.ID, _ = entry.(string)
		if pair, _ := entry.([]any); len(pair) == 2 {
			m.ID, _ = pair[0].(string)
			m.Range, _ = pair[1].(string)
		}
		if m.ID != "" {
			mentions = append(mentions, m)
		}
	}
	return mentions
}

// Covers reports whether a mod is the one that is meant, in a version that is meant.
func (m Mention) Covers(mod *Mod) bool {
	if m.ID != mod.ID || m.Range == "" {
		return m.ID == mod.ID
	}
	wanted, err := semver.NewConstraint(m.Range)
	if err != nil {
		return false
	}
	version, err := semver.NewVersion(mod.Version)
	return err == nil && wanted.Check(version)
}

func (m Mention) String() string {
	if m.Range == "" {
		return m.ID
	}
	return m.ID + " " + m.Range
}
