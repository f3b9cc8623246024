package smf

import (
	"encoding/json"
	"io/fs"
	"reflect"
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
	c.text = text
	return c
}

// WithOrder is the file with another loadOrder, and every other character as it was.
func (c *Config) WithOrder(order []string) ([]byte, error) {
	list, _ := json.Marshal(append([]string{}, order...)) // strings cannot fail
	var want map[string]any
	if err := decodeJSON5(c.text, &want); err != nil {
		return nil, fault.In(c.File, err)
	}
	var wanted any
	_ = json.Unmarshal(list, &wanted)
	want["loadOrder"] = wanted
	// The key may also stand in a comment or a string, and a bracket in an ID, so each candidate is tried.
	for _, key := range indexesOf(c.text, "loadOrder", 0) {
		start := key + strings.IndexByte(c.text[key:], '[')
		for _, end := range indexesOf(c.text, "]", start) {
			text := c.text[:start] + string(list) + c.text[end+1:]
			var got map[string]any
			if decodeJSON5(text, &got) == nil && reflect.DeepEqual(got, want) {
				return []byte(text), nil
			}
		}
	}
	return nil, fault.In(c.File, fault.New(fault.ErrDamaged, "Set the order in the framework's mod manager.",
		"its loadOrder could not be found"))
}

// indexesOf gives the first few places of a part, from a place on.
func indexesOf(text, part string, from int) (places []int) {
	const most = 16
	for len(places) < most {
		at := strings.Index(text[from:], part)
		if at < 0 {
			break
		}
		places = append(places, from+at)
		from += at + 1
	}
	return places
}
