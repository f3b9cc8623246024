package resourcedata

import (
	"bytes"
	"testing"
)

func TestEqualSeesEveryByteAtEveryAlignment(t *testing.T) {
	data := bytes.Repeat([]byte("0123456"), 30)
	for start := range 8 {
		a, b := data[start:], bytes.Clone(data[start:])
		if !equal(a, b) || equal(a, b[:len(b)-1]) {
			t.Errorf("from %d, it judges wrongly", start)
		}
		for at := range b {
			b[at] ^= 0x80
			if equal(a, b) {
				t.Errorf("from %d, it misses byte %d", start, at)
			}
			b[at] ^= 0x80
		}
	}
}
