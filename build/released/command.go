package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// command builds packice, and asks the program itself for its verbs, flags and JSON keys.
func command() ([]string, error) {
	folder, err := os.MkdirTemp("", "packice-released-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	p := program{file: filepath.Join(folder, "packice.exe"), folder: folder}
	if _, err := runGo("build", "-o", p.file, module+"/core/cmd/packice"); err != nil {
		return nil, err
	}
	if err := writeInputs(folder); err != nil {
		return nil, err
	}
	keys, err := p.jsonKeys()
	return append(p.verbsAndFlags(), keys...), err
}

type program struct{ file, folder string }

// run gives the standard output. The exit status is ignored, since "no" is an answer too.
func (p program) run(args ...string) string {
	cmd := exec.Command(p.file, args...)
	cmd.Dir = p.folder
	out, _ := cmd.Output()
	return string(out)
}

var (
	verbInHelp = regexp.MustCompile(`(?m)^  ([a-z]+) +[A-Z]`)
	flagInHelp = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)( \S+)?  `)
)

func (p program) verbsAndFlags() []string {
	var lines []string
	for _, listed := range verbInHelp.FindAllStringSubmatch(p.run("--help"), -1) {
		verb := listed[1]
		lines = append(lines, "verb "+verb)
		for _, flag := range flagInHelp.FindAllStringSubmatch(p.run(verb, "--help"), -1) {
			value := ""
			if flag[3] != "" {
				value = " VALUE"
			}
			lines = append(lines, "flag "+verb+" "+flag[2]+value)
			if flag[1] != "" {
				lines = append(lines, "flag "+verb+" "+flag[1]+value)
			}
		}
	}
	return lines
}

func (p program) jsonKeys() ([]string, error) {
	var lines []string
	for _, question := range questions {
		args := append(strings.Fields(question), "--json")
		var answer any
		if err := json.Unmarshal([]byte(p.run(args...)), &answer); err != nil {
			return nil, fmt.Errorf("packice %s: %w", question, err)
		}
		lines = appendKeys(lines, "json "+args[0]+" ", answer)
	}
	return lines, nil
}

// appendKeys adds the path and the type of every value within a JSON value.
func appendKeys(lines []string, path string, value any) []string {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			lines = appendKeys(lines, path+"."+key, member)
		}
		return lines
	case []any:
		for _, element := range value {
			lines = appendKeys(lines, path+"[]", element)
		}
		return append(lines, path+" list")
	case nil:
		return append(lines, path+" null")
	case float64:
		return append(lines, path+" number")
	}
	return append(lines, fmt.Sprintf("%s %T", path, value))
}
