package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	verbLine  = regexp.MustCompile(`(?m)^  ([a-z]+) +([A-Z].*)$`)
	usageLine = regexp.MustCompile(`(?m)^  packice (.*) \[flags\]$`)
	flagLine  = regexp.MustCompile(`(?m)^ +((?:-\w, )?--[\w-]+(?: \S+)?)  +(.*)$`)
)

type flag struct{ name, effect string }

// flagsTable asks the program for its help. A flag that several verbs share is listed once.
func flagsTable() (string, error) {
	folder, err := os.MkdirTemp("", "packice-manual-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	program := filepath.Join(folder, "packice.exe")
	if printed, err := exec.Command("go", "build", "-o", program, "./core/cmd/packice").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, printed)
	}
	help := func(args ...string) string {
		printed, failure := exec.Command(program, append(args, "--help")...).Output()
		if failure != nil {
			err = failure
		}
		return string(printed)
	}
	verbs := heading("Verb", "Does")
	var flags []flag
	users := map[flag][]string{}
	for _, line := range verbLine.FindAllStringSubmatch(help(), -1) {
		verb := line[1]
		if verb == "help" || verb == "completion" {
			continue
		}
		own, _, _ := strings.Cut(help(verb), "Global Flags:")
		verbs += row("`"+usageLine.FindStringSubmatch(own)[1]+"`", line[2])
		for _, listed := range flagLine.FindAllStringSubmatch(own, -1) {
			f := flag{strings.NewReplacer(" string", " TEXT", " int", " N").Replace(listed[1]), listed[2]}
			if users[f] == nil && !strings.HasSuffix(f.name, "--help") {
				flags = append(flags, f)
			}
			users[f] = append(users[f], verb)
		}
	}
	slices.SortStableFunc(flags, func(a, b flag) int { return min(len(users[b]), 2) - min(len(users[a]), 2) })
	table := heading("Flag", "Of", "Effect")
	for _, f := range flags {
		table += row("`"+f.name+"`", owners(users[f]), strings.ToUpper(f.effect[:1])+f.effect[1:])
	}
	return verbs + "\n" + table, err
}

func owners(verbs []string) string {
	const many = 12
	if len(verbs) >= many {
		return "verbs that open a game"
	}
	return strings.Join(verbs, ", ")
}
