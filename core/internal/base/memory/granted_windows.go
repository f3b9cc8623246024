package memory

import "golang.org/x/sys/windows"

// granted commits the memory and gives it back untouched.
func granted(bytes int64) bool {
	address, err := windows.VirtualAlloc(0, uintptr(bytes), windows.MEM_COMMIT|windows.MEM_RESERVE,
		windows.PAGE_READWRITE)
	return err == nil && windows.VirtualFree(address, 0, windows.MEM_RELEASE) == nil
}
