package rpkg

import "bytes"

// Resource is an entry with its decoded data, for [Build].
type Resource struct {
	// Entry's Size, CompressedSize and Offset are ignored.
	Entry
	Data     []byte
	Compress bool
}

// Build writes a small package in memory.
func Build(header Header, resources ...Resource) ([]byte, error) {
	entries := make([]Entry, len(resources))
	for i, r := range resources {
		entries[i] = r.Entry
	}
	var out memoryFile
	w, err := NewWriter(&out, header, entries)
	if err != nil {
		return nil, err
	}
	for _, r := range resources {
		stored, err := r.Encode(r.Data, nil, r.Compress)
		if err != nil {
			return nil, err
		}
		if err := w.Add(r.Entry, bytes.NewReader(stored)); err != nil {
			return nil, err
		}
	}
	err = w.Close()
	return out, err
}

type memoryFile []byte

func (m *memoryFile) WriteAt(p []byte, at int64) (int, error) {
	if short := int(at) + len(p) - len(*m); short > 0 {
		*m = append(*m, make([]byte, short)...)
	}
	return copy((*m)[at:], p), nil
}
