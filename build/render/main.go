// Render is the step of the build that needs the templ pages compiled in. It reads the assets' hashed names and
// prints the pages by path, both as JSON.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/packice/packice/build/internal/server"
	"github.com/packice/packice/web/pages"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "render:", err)
		os.Exit(1)
	}
}

func run() error {
	if err := checkPolicy(); err != nil {
		return err
	}
	var assets map[string]string
	if err := json.NewDecoder(os.Stdin).Decode(&assets); err != nil {
		return fmt.Errorf("reading the assets' names: %w", err)
	}
	all, err := pages.All(assets)
	if err != nil {
		return err
	}
	rendered := map[string][]byte{}
	for _, page := range all {
		if _, taken := rendered[page.Path]; taken {
			return fmt.Errorf("two pages are named %s", page.Path)
		}
		var html bytes.Buffer
		if err := page.Content.Render(context.Background(), &html); err != nil {
			return fmt.Errorf("%s: %w", page.Path, err)
		}
		rendered[page.Path] = html.Bytes()
	}
	return json.NewEncoder(os.Stdout).Encode(rendered)
}

// checkPolicy keeps the header, which is all that binds a worker, the same as the pages' meta tag.
func checkPolicy() error {
	rules, err := server.ReadRules(os.DirFS("public"))
	if err != nil {
		return err
	}
	for _, path := range []string{"/", "/embed/", "/assets/worker.js"} {
		sent := rules.For(path).Get("Content-Security-Policy")
		if !strings.HasPrefix(sent+";", pages.Policy+";") {
			return fmt.Errorf("the policy that public/_headers gives %s must start with pages.Policy\n  have: %s\n"+
				"  want: %s",
				path, sent, pages.Policy)
		}
	}
	return nil
}
