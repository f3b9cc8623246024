//go:build unix

package memory

import "syscall"

// granted maps the memory and gives it back untouched, which the system counts against its limits all the same.
func granted(bytes int64) bool {
	if int64(int(bytes)) != bytes {
		return false
	}
	mapped, err := syscall.Mmap(-1, 0, int(bytes), syscall.PROT_READ|syscall.PROT_WRITE,
		syscall.MAP_ANON|syscall.MAP_PRIVATE)
	return err == nil && syscall.Munmap(mapped) == nil
}
