// Released prints what programs may rely on, one promise a line: the exported Go
// API under core, the command's verbs, flags and JSON keys, finding codes and routes.
//
// Its test fails when a line of a committed listing is no longer printed. To
// record a release, run this at the top of the checkout:
//
//	go run ./build/released > build/released/COMMIT.txt
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/web/pages"
)

const module = "github.com/packice/packice"

func main() {
	lines, err := listing()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Join(lines, "\n"))
}

func listing() ([]string, error) {
	var all []string
	for _, part := range []func() ([]string, error){goAPI, command, findingCodes, routes} {
		lines, err := part()
		if err != nil {
			return nil, err
		}
		all = append(all, lines...)
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

func findingCodes() ([]string, error) {
	var lines []string
	for _, code := range finding.Codes() {
		lines = append(lines, "finding "+string(code))
	}
	return lines, nil
}

func routes() ([]string, error) {
	all, err := pages.All(nil)
	if err != nil {
		return nil, err
	}
	var lines []string
	for _, page := range all {
		lines = append(lines, "route /"+strings.TrimSuffix(page.Path, "index.html"))
	}
	return lines, nil
}

func runGo(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	return string(out), err
}
