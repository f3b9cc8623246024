package server_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/packice/packice/build/internal/server"
)

const headers = "# Comment\r\n/*\r\n  Content-Security-Policy: img-src blob:\r\n\r\n/assets/*\r\n" +
	"  Cache-Control: immutable\r\n"

var site = fstest.MapFS{
	"_headers":        {Data: []byte(headers)},
	"index.html":      {Data: []byte("home")},
	"hash/index.html": {Data: []byte("hash")},
	"assets/a.wasm":   {Data: []byte("module")},
	"assets/a.js":     {Data: []byte("script")},
}

func request(base, method, target string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	server.New(site, base).ServeHTTP(response, httptest.NewRequest(method, target, nil))
	return response
}

func TestServesFilesWithTheirHeaders(t *testing.T) {
	for _, base := range []string{"/", "/repo/"} {
		for _, c := range []struct{ name, body, contentType, caching string }{
			{"", "home", "text/html; charset=utf-8", "no-cache"},
			{"hash/", "hash", "text/html; charset=utf-8", "no-cache"},
			{"hash/index.html", "hash", "text/html; charset=utf-8", "no-cache"},
			{"assets/a.wasm", "module", "application/wasm", "immutable"},
			{"assets/a.js", "script", "text/javascript; charset=utf-8", "immutable"},
		} {
			got := request(base, http.MethodGet, base+c.name)
			if got.Code != http.StatusOK || got.Body.String() != c.body {
				t.Errorf("%s%s: got %d %q, want %q", base, c.name, got.Code, got.Body, c.body)
			}
			for name, want := range map[string]string{
				"Content-Type": c.contentType, "Cache-Control": c.caching, "Content-Security-Policy": "img-src blob:",
			} {
				if value := strings.Join(got.Header().Values(name), ", "); value != want {
					t.Errorf("%s%s: %s is %q, want %q", base, c.name, name, value, want)
				}
			}
		}
	}
}

func TestRedirectsToAddressesThatEndWithASlash(t *testing.T) {
	for from, want := range map[string]string{"/": "/repo/", "/repo": "/repo/", "/repo/hash?q=1": "/repo/hash/?q=1"} {
		if got := request("/repo/", http.MethodGet, from).Header().Get("Location"); got != want {
			t.Errorf("%s leads to %q, want %q", from, got, want)
		}
	}
}

func TestServesNothingElse(t *testing.T) {
	for _, target := range []string{
		"/hash/", "/repo/_headers", "/repo/assets", "/repo/assets/", "/repo/assets/gone.js", "/repo/../index.html",
		"/repo//hash",
	} {
		got := request("/repo/", http.MethodGet, target)
		if got.Code != http.StatusNotFound {
			t.Errorf("%s: got %d %v, want a 404", target, got.Code, got.Header())
		}
	}
	if got := request("/", http.MethodGet, "/assets/gone.js").Header().Get("Cache-Control"); got != "immutable" {
		t.Errorf("a 404 is cached as %q, and Cloudflare would apply its rule", got)
	}
	if got := request("/", http.MethodPost, "/"); got.Code != http.StatusMethodNotAllowed {
		t.Errorf("POST: got %d, want 405", got.Code)
	}
}

func TestReadRulesNamesTheBadLine(t *testing.T) {
	for _, text := range []string{"\n  Orphan: header", "/*\n  no colon", "/*\n/:placeholder", "/*\n/*/*"} {
		_, err := server.ReadRules(fstest.MapFS{"_headers": {Data: []byte(text)}})
		if err == nil || !strings.HasPrefix(err.Error(), "_headers:2:") {
			t.Errorf("%q: got %v, want an error at line 2", text, err)
		}
	}
}
