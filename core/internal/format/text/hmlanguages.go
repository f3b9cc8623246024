package text

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"strconv"

	"github.com/packice/packice/core/internal/base/jsonout"
	"github.com/packice/packice/core/internal/format/codec"
)

// hmLanguages writes a LOCR as HMLanguages does. It is put together by hand, since the members' order is the slots'.
func (t *Table) hmLanguages(r codec.Resource) func(context.Context, io.Writer) error {
	return func(_ context.Context, out io.Writer) error {
		slots := make([][][]byte, len(t.Languages))
		for _, line := range t.Lines {
			slots[line.Slot] = append(slots[line.Slot], fmt.Appendf(nil, "%s:%s",
				jsonout.Text(memberName(line.Key, r.Label(line.Key))), jsonout.Text(line.Text)))
		}
		languages := make([][]byte, len(slots))
		for slot, members := range slots {
			languages[slot] = fmt.Appendf(nil, "%q:{%s}", t.Languages[slot], bytes.Join(members, []byte(",")))
		}
		symmetric := ""
		if t.Cipher == Early {
			symmetric = `"symmetric":true,`
		}
		var indented bytes.Buffer
		compact := fmt.Appendf(nil, `{"hash":"%s",%s"languages":{%s}}`+"\n", r.ID, symmetric,
			bytes.Join(languages, []byte(",")))
		if err := json.Indent(&indented, compact, "", "\t"); err != nil {
			return err
		}
		_, err := indented.WriteTo(out)
		return err
	}
}

// memberName is a key's name only where HMLanguages would make the same key of it.
func memberName(key uint32, name string) string {
	if name == "" || MemberKey(name) != key {
		return KeyText("LOCR", key)
	}
	return name
}

// MemberKey reads a key of HMLanguages' JSON: hex digits, or a name that is hashed as it is written.
func MemberKey(name string) uint32 {
	if key, err := strconv.ParseUint(name, 16, 32); err == nil {
		return uint32(key)
	}
	return crc32.ChecksumIEEE([]byte(name))
}
