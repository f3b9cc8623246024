package envelope

import (
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/xtea"
)

// Key names the way in which a text is stored.
type Key string

// The keys.
const (
	// Plain is no encryption, which the games also read.
	Plain Key = ""
	// Hitman is the key of Hitman 2016, 2 and 3.
	Hitman Key = "hitman"
	// Hitman2016Early is the key of Hitman 2016's early builds.
	Hitman2016Early Key = "hitman-2016-early"
	// FirstLight is the key of 007 First Light.
	FirstLight Key = "first-light"
)

type cipher struct {
	key    Key
	header string
	words  *xtea.Cipher
}

// These are the published constants that every modding tool uses.
var ciphers = [...]cipher{
	{
		Hitman, "\x22\x3D\x6F\x9A\xB3\xF8\xFE\xB6\x61\xD9\xCC\x1C\x62\xDE\x83\x41",
		xtea.New([4]uint32{0x30F95282, 0x1F48C419, 0x295F8548, 0x2A78366D}),
	},
	{
		Hitman2016Early, "\xA0\xBB\xA0\x1E\x64\x06\x0F\x96\xB2\x5D\xCB\xE3\x9F\xB5\x72\xB4",
		xtea.New([4]uint32{0x4B913621, 0x4A424A66, 0x9FEEA38E, 0x80E44711}),
	},
	{
		FirstLight, "\xB7\xE2\xEA\x00\x54\x5B\x6B\x87\x11\xBD\x6F\xE8\x4D\x6A\xD4\xBF",
		xtea.New([4]uint32{0x71482CF0, 0x5FDC4B9F, 0x86CE569D, 0x0509FC1E}),
	},
}

// Keys returns the keys that encrypt; [Plain] is not among them.
func Keys() []Key {
	keys := make([]Key, len(ciphers))
	for i, c := range ciphers {
		keys[i] = c.key
	}
	return keys
}

// ParseKey returns the key that a person named, in any letter case. "none",
// "plain" and "" give [Plain].
func ParseKey(name string) (Key, error) {
	key := Key(strings.ToLower(strings.TrimSpace(name)))
	if key == Plain || key == "none" || key == "plain" {
		return Plain, nil
	}
	if _, known := key.cipher(); !known {
		return Plain, fault.New(fault.ErrUsage, "Choose hitman, hitman-2016-early, first-light or none.",
			"there is no key called %q", name)
	}
	return key, nil
}

func (k Key) cipher() (cipher, bool) {
	for _, c := range ciphers {
		if c.key == k {
			return c, true
		}
	}
	return cipher{}, false
}
