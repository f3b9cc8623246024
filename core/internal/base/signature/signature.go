// Package signature tells archives and other containers by their first bytes.
package signature

import "bytes"

// Format is a kind of container.
type Format int

// The formats.
const (
	Unknown Format = iota
	Gzip
	SevenZip
	Zip
	RAR
	// HMLA is HMLanguages' list of localisation names.
	HMLA
)

var signatures = []struct {
	begins string
	format Format
}{
	{"\x1f\x8b", Gzip},
	{"7z\xbc\xaf\x27\x1c", SevenZip},
	{"PK\x03\x04", Zip},
	{"PK\x05\x06", Zip},
	{"Rar!\x1a\x07", RAR},
	{"HMLA", HMLA},
	{"ALMH", HMLA},
}

// Of is the format of a file that begins with these bytes.
func Of(head []byte) Format {
	for _, s := range signatures {
		if bytes.HasPrefix(head, []byte(s.begins)) {
			return s.format
		}
	}
	return Unknown
}
