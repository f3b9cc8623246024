package main

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// cacheAssets lets browsers keep each asset for good, as its name holds a hash of its contents. A rule
// for /assets/* would do that to a 404 too, and one miss during a deployment would last a year.
func (s *site) cacheAssets(context.Context, repo) error {
	const mostRules = 100 // Cloudflare's limit
	rules := bytes.Count(s.files["_headers"], []byte("\n/"))
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		if strings.HasPrefix(name, "assets/") {
			s.files["_headers"] = fmt.Appendf(s.files["_headers"],
				"/%s\n  Cache-Control: public, max-age=31536000, immutable\n", name)
			rules++
		}
	}
	if rules > mostRules {
		return fmt.Errorf("_headers would have %d rules, and Cloudflare reads %d", rules, mostRules)
	}
	return nil
}
