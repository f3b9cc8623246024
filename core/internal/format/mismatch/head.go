package mismatch

import (
	"io"
	"sync"
)

// RememberHead returns a function that gives the first [HeadSize] bytes of a file, and reads them only once.
// It gives nothing for a file that cannot be opened, which is then not recognised as anything.
func RememberHead(open func() (io.ReadCloser, error)) func() []byte {
	return sync.OnceValue(func() []byte {
		file, err := open()
		if err != nil {
			return nil
		}
		defer file.Close()
		head := make([]byte, HeadSize)
		n, _ := io.ReadFull(file, head) // A short file has a short head.
		return head[:n]
	})
}
