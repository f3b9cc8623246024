package smf

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/savedtext"
	"github.com/packice/packice/core/words"
)

// readableMajor is the version of the framework whose mods are understood.
const readableMajor = 2

var (
	requiredKeys = []string{"id", "name", "description", "authors", "version", "frameworkVersion"}
	// knownKeys are all that Packice reads, at the top of a manifest or in an option.
	knownKeys = append([]string{
		"options", "type", "group", "condition", "enabledByDefault", "contentFolders", "blobsFolders",
		"requirements", "incompatibilities", "loadBefore", "loadAfter", "localisation", "localisationOverrides",
		"localisedLines", "scripts", "dependencies", "packagedefinition", "thumbs", "peacockPlugins",
	}, requiredKeys...)
)

// readManifest reads the manifest as the framework does, and records what the framework would object to.
func (m *Mod) readManifest(name string) {
	data, err := filetree.ReadAll(m.files, name, maxJSONSize)
	text := string(savedtext.Unicode(data))
	var keys map[string]any
	if err == nil {
		err = decodeJSON5(text, &keys)
	}
	if err != nil {
		m.Unread = m.fault(name, err)
		return
	}
	m.ID, _ = keys["id"].(string)
	m.Name, _ = keys["name"].(string)
	m.Version, _ = keys["version"].(string)
	wanted, _ := keys["frameworkVersion"].(string)
	version, versionErr := semver.NewVersion(wanted)
	if versionErr == nil && version.Major() > readableMajor {
		m.Unread = m.fault(name, fault.New(fault.ErrUnsupported, "Check it with the framework itself.",
			"it is for version %s of the framework, and Packice reads only mods for version %d", wanted, readableMajor))
		return
	}
	// encoding/json ignores the letter case of keys, and the framework does not.
	if m.dropMiscasedKeys(name, keys) {
		rest, _ := json.MarshalIndent(keys, "", "\t") // It came from JSON.
		text = string(rest)
	}
	switch err := decodeJSON5(text, &m.Manifest); {
	case err != nil:
		m.Unread = m.fault(name, err)
	case m.ID == "" || versionErr != nil:
		m.Refused = m.fault(name, fault.New(fault.ErrDamaged, askAuthor, "it lacks an id or a frameworkVersion"))
	case version.Major() < readableMajor:
		m.Refused = m.fault(name, fault.New(fault.ErrDamaged, "Get a newer version of the mod.",
			"it is for version %s of the framework", wanted))
	case savedtext.IsUTF16(data):
		m.manifestFaults.Stops = append(m.manifestFaults.Stops,
			m.fault(name, fault.New(fault.ErrDamaged, "Save it as UTF-8.", "it is saved as UTF-16")))
	default:
		m.checkRequiredKeys(name, keys)
	}
}

func (m *Mod) checkRequiredKeys(name string, keys map[string]any) {
	stop := func(fix, format string, args ...any) {
		m.manifestFaults.Stops = append(m.manifestFaults.Stops,
			m.fault(name, fault.New(fault.ErrDamaged, fix, format, args...)))
	}
	missing := slices.DeleteFunc(slices.Clone(requiredKeys), func(key string) bool { return keys[key] != nil })
	if len(missing) > 0 {
		stop("Add what is missing, or tell the mod's author.", "it lacks %s, which every manifest needs",
			words.List(missing))
	}
	for _, key := range []string{"version", "frameworkVersion"} {
		if text, present := keys[key].(string); present {
			if _, err := semver.StrictNewVersion(text); err != nil {
				stop("Write it as three numbers, such as 2.33.0, or tell the mod's author.", "its %s is %.40q",
					key, text)
			}
		}
	}
}

// dropMiscasedKeys removes, from a manifest and its options, each key that is a known one in the wrong letter case.
// It reports whether there were any.
func (m *Mod) dropMiscasedKeys(name string, object map[string]any) (dropped bool) {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		at := slices.IndexFunc(knownKeys, func(known string) bool { return strings.EqualFold(known, key) })
		if at < 0 || knownKeys[at] == key {
			continue
		}
		delete(object, key)
		dropped = true
		miscased := fault.New(fault.ErrUsage, "Write it as "+knownKeys[at]+".",
			"its key %s is in the wrong letter case", key)
		m.manifestFaults.Ignored = append(m.manifestFaults.Ignored, m.fault(name, miscased))
	}
	options, _ := object["options"].([]any)
	for _, option := range options {
		if keys, isObject := option.(map[string]any); isObject && m.dropMiscasedKeys(name, keys) {
			dropped = true
		}
	}
	return dropped
}

// ManifestJSON is the whole manifest as strict JSON, with its keys in their order.
func (m *Mod) ManifestJSON() (*jsontree.Value, error) {
	if m.Unread != nil {
		return nil, m.Unread
	}
	name, found := locate(m.files, ".", ManifestFile)
	if !found {
		return nil, fault.New(fault.ErrUsage, "Add its packages by themselves.", "it has no %s", ManifestFile)
	}
	data, err := json5ToJSON(m.Text(name))
	if err != nil {
		return nil, err
	}
	return jsontree.Parse(data)
}
