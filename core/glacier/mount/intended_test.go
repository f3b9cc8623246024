package mount_test

import (
	"testing"

	"github.com/packice/packice/core/glacier/mount"
)

func TestIntendedName(t *testing.T) {
	for file, want := range map[string]mount.Name{
		"chunk2patchX.rpkg":             {Partition: "chunk2", Role: mount.Patch},
		"chunk0langjppatch3 (1).rpkg":   {Partition: "chunk0langjp", Role: mount.Patch, Number: 3},
		"My Mod - DLC_3 Patch-012.rpkg": {Partition: "dlc3", Role: mount.Patch, Number: 12},
		"chunk0part2 - Copy.rpkg":       {Partition: "chunk0", Role: mount.Part, Number: 2},
		"mypatch.rpkg":                  {Role: mount.Patch},
		"Dispatch.rpkg":                 {},
	} {
		if got := mount.IntendedName(file); got != want {
			t.Errorf("%s: got %+v, want %+v", file, got, want)
		}
	}
}
