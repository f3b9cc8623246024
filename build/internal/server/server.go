// Package server serves a built site as a static host would, with the headers that its _headers file asks for.
package server

import (
	"bytes"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"
)

// Go would otherwise ask the system, and the Windows registry often calls a script text/plain.
var contentTypes = map[string]string{
	".css":         "text/css; charset=utf-8",
	".html":        "text/html; charset=utf-8",
	".js":          "text/javascript; charset=utf-8",
	".svg":         "image/svg+xml",
	".wasm":        "application/wasm",
	".webmanifest": "application/manifest+json",
}

// New returns a handler for site under base, a path that starts and ends with a slash.
// It keeps nothing between requests, so the site may be rebuilt beneath it.
func New(site fs.FS, base string) http.Handler {
	return handler{site, base}
}

type handler struct {
	site fs.FS
	base string
}

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "this site is read-only", http.StatusMethodNotAllowed)
		return
	}
	name, underBase := strings.CutPrefix(r.URL.Path, h.base)
	switch {
	case underBase && h.isFolderWithPage(name):
		// A page's relative URLs only work from an address that ends with a slash.
		redirect(w, r, h.base+name+"/")
	case underBase:
		h.serveFile(w, r, name)
	case r.URL.Path == "/" || r.URL.Path+"/" == h.base:
		redirect(w, r, h.base)
	default:
		http.NotFound(w, r)
	}
}

func (h handler) isFolderWithPage(name string) bool {
	_, err := fs.Stat(h.site, name+"/index.html")
	return err == nil
}

func (h handler) serveFile(w http.ResponseWriter, r *http.Request, name string) {
	rules, err := ReadRules(h.site)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	file := name
	if name == "" || strings.HasSuffix(name, "/") {
		file += "index.html"
	}
	w.Header().Set("Cache-Control", "no-cache")
	// As on Cloudflare, the rules apply to a 404 too.
	maps.Copy(w.Header(), rules.For("/"+name))
	content, err := fs.ReadFile(h.site, file)
	if err != nil || file == rulesFile {
		http.NotFound(w, r)
		return
	}
	if contentType, ok := contentTypes[path.Ext(file)]; ok {
		w.Header().Set("Content-Type", contentType)
	}
	// No time is sent: it counts whole seconds, and two builds can share one.
	http.ServeContent(w, r, file, time.Time{}, bytes.NewReader(content))
}

func redirect(w http.ResponseWriter, r *http.Request, to string) {
	target := url.URL{Path: to, RawQuery: r.URL.RawQuery}
	http.Redirect(w, r, target.String(), http.StatusTemporaryRedirect)
}
