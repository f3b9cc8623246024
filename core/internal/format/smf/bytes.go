package smf

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"io"
	"strings"
	"sync"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/base/savedtext"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/mismatch"
)

type digest = [sha256.Size]byte

// Bytes is the content of a replacement. It is read only when it must be, and what was learned is remembered.
type Bytes struct {
	Size   int64
	digest func() (digest, error)
	// head gives the first bytes. It is nil for a file that the framework converts, rather than packs as it is.
	head func() []byte
	// meaning is a digest that ignores how JSON is written. It is nil for content that is not JSON.
	meaning func() (digest, error)
	// references gives those of a side file or a package's entry, and false if there is neither. It may be nil.
	references func() (rpkg.References, bool)
	// inside is the package that holds the content, or nil, and offset is where in it the content starts.
	inside *packageFile
	offset int64
}

type opener = func() (io.ReadCloser, error)

func newBytes(size int64, open opener) *Bytes {
	return &Bytes{Size: size, digest: sync.OnceValues(func() (digest, error) {
		in, err := open()
		if err != nil {
			return digest{}, err
		}
		defer in.Close()
		sum := sha256.New()
		_, err = io.Copy(sum, in)
		return digest(sum.Sum(nil)), err
	})}
}

// resourceBytes is content that goes into the game as it is.
func resourceBytes(size int64, open opener) *Bytes {
	b := newBytes(size, open)
	b.head = mismatch.RememberHead(open)
	return b
}

func textBytes(text string) *Bytes {
	return newBytes(int64(len(text)), func() (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(text)), nil
	})
}

// meaningOf digests JSON so that spacing, line endings, the order of members and the spelling of numbers do not count.
func meaningOf(open opener) (digest, error) {
	in, err := open()
	if err != nil {
		return digest{}, err
	}
	defer in.Close()
	data, err := io.ReadAll(io.LimitReader(in, maxJSONSize))
	if err != nil {
		return digest{}, err
	}
	data = savedtext.Unicode(data)
	// Decoding would take every bad byte for the same character, and pass over whatever follows the first value.
	if savedtext.Check(data) != nil || !json.Valid(data) {
		return sha256.Sum256(data), nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return digest{}, err
	}
	canonical, err := json.Marshal(withPlainNumbers(value))
	return sha256.Sum256(canonical), err
}

// withPlainNumbers makes 1.0 and 1 alike. Whole numbers stay as they are written, since IDs need all their 64 bits.
func withPlainNumbers(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			value[key] = withPlainNumbers(member)
		}
	case []any:
		for i, item := range value {
			value[i] = withPlainNumbers(item)
		}
	case json.Number:
		if number, err := value.Float64(); err == nil && strings.ContainsAny(value.String(), ".eE") {
			return number
		}
	}
	return value
}

// Same reports whether two replacements have the same bytes, or are JSON that means the same.
// It is false if either cannot be read.
func (b *Bytes) Same(other *Bytes) bool {
	return b.Size == other.Size && sameDigests(b.digest, other.digest) ||
		b.meaning != nil && other.meaning != nil && sameDigests(b.meaning, other.meaning)
}

func sameDigests(a, b func() (digest, error)) bool {
	x, xErr := a()
	y, yErr := b()
	return x == y && xErr == nil && yErr == nil
}

// HasReferences reports whether a replacement says what its references are, even if it says that there are none.
// One that does not say keeps those of the copy that the framework has staged before it.
func (b *Bytes) HasReferences() bool {
	_, has := b.referencesIfAny()
	return has
}

// SameReferences reports whether two replacements refer to the same resources, in the same order and the same way.
func (b *Bytes) SameReferences(other *Bytes) bool {
	x, _ := b.referencesIfAny()
	y, _ := other.referencesIfAny()
	return x.Len()+y.Len() == 0 || codec.SameReferences(x, y)
}

func (b *Bytes) referencesIfAny() (rpkg.References, bool) {
	if b.references == nil {
		return rpkg.References{}, false
	}
	return b.references()
}
