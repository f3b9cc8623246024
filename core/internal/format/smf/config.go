package smf

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
)

// Config is the framework's config.json.
type Config struct {
	// LoadOrder lists the mods that are on. The last wins.
	LoadOrder  []string
	ModOptions map[string][]string

	// File names it in messages. Unread says why it is empty.
	File   string       `json:"-"`
	Unread *fault.Error `json:"-"`
	text   string
}

// IsConfig reports whether a file is the framework's, and not another program's.
func IsConfig(files fs.FS, name string) bool {
	text, _ := readText(files, name) // one that cannot be read is not known to be the framework's
	return strings.Contains(text, "loadOrder")
}

// ReadConfig makes what is wrong with the file part of the result. label names it in messages.
func ReadConfig(files fs.FS, name, label string) *Config {
	c := &Config{File: label}
	text, err := readText(files, name)
	if err == nil {
		err = decodeJSON5(text, c)
	}
	if err != nil {
		return &Config{File: label, Unread: fault.In(label, err)}
	}
	// The decoder takes a key in any letter case, and merges two of one name. The framework does neither.
	c.text, c.LoadOrder, c.ModOptions = text, nil, nil
	if strings.HasPrefix(afterSpace(text), "{") {
		for key, into := range map[string]any{"loadOrder": &c.LoadOrder, "modOptions": &c.ModOptions} {
			if start, end, found := findMember(text, key); found {
				_ = decodeJSON5(text[start:end], into) // It has been decoded once already.
			}
		}
	}
	return c
}

// With is the file with another loadOrder, and with the options of some mods, by ID. Every other character is as it
// was, and so is the entry of a mod that has those options already.
func (c *Config) With(order []string, options map[string][]string) ([]byte, error) {
	if !strings.HasPrefix(afterSpace(c.text), "{") {
		return nil, fault.In(c.File, fault.New(fault.ErrDamaged, "Set the order in the framework's mod manager.",
			"it holds no settings"))
	}
	text := withMember(c.text, append([]string{}, order...), "loadOrder")
	sorted := func(keys []string) []string { return slices.Sorted(slices.Values(keys)) }
	// Each new entry goes first, so they end up in the order of their IDs.
	for _, id := range slices.Backward(slices.Sorted(maps.Keys(options))) {
		if stored, has := c.ModOptions[id]; !has || !slices.Equal(sorted(stored), sorted(options[id])) {
			text = withMember(text, append([]string{}, options[id]...), "modOptions", id)
		}
	}
	return []byte(text), nil
}
