package main

import (
	"cmp"
	"runtime"
	"runtime/debug"
)

// version names the build. Go derives the module's version from the commit.
func version() string {
	var module string
	if info, ok := debug.ReadBuildInfo(); ok {
		module = info.Main.Version
	}
	return cmp.Or(module, "(devel)") + " " + runtime.Version() + " " + runtime.GOOS + "/" + runtime.GOARCH
}
