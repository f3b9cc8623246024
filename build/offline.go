package main

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// A service worker controls only the folder that it lies in, and browsers look for updates under the same name.
const serviceWorkerFile = "sw.js"

// A precacheList tells the service worker what to save.
type precacheList struct {
	ID    string            `json:"id"`    // changes with any file
	Files map[string]string `json:"files"` // from a path to its Subresource Integrity digest
}

func listForPrecache(files map[string][]byte) precacheList {
	list := precacheList{Files: map[string]string{}}
	whole := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		digest := sha256.Sum256(files[name])
		// _headers counts too: saved responses keep the headers that they came with.
		whole.Write([]byte(name))
		whole.Write(digest[:])
		if isServed(name) && !strings.HasPrefix(name, listsFolder) {
			list.Files[name] = "sha256-" + base64.StdEncoding.EncodeToString(digest[:])
		}
	}
	list.ID = hex.EncodeToString(whole.Sum(nil)[:8])
	return list
}

// isServed leaves out the files that hosts keep to themselves.
func isServed(name string) bool {
	return name != "_headers" && !strings.HasPrefix(path.Base(name), ".")
}

func (s *site) bundleServiceWorker(_ context.Context, r repo) error {
	list, err := json.Marshal(listForPrecache(s.files))
	if err != nil {
		return err
	}
	entry := "src/offline/main.ts"
	if s.purpose == forDevelopment {
		entry = "src/offline/development.ts"
	}
	options := sharedBundleOptions(r, esbuild.BuildOptions{
		EntryPoints: []string{entry},
		Define:      map[string]string{"BUILD": string(list)},
	})
	// Not every browser runs a module as a service worker.
	options.Format = esbuild.FormatIIFE
	result := esbuild.Build(options)
	if len(result.Errors) > 0 {
		return errors.New("bundling the service worker failed")
	}
	return s.add(serviceWorkerFile, result.OutputFiles[0].Contents)
}
