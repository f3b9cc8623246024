// Manual is the step of the build that writes the manual's tables of flags, findings and limits from the code.
// It prints the page that it is given, with its table made afresh.
package main

import (
	"errors"
	"fmt"
	"os"
	"path"
	"strings"

	"github.com/packice/packice/core/finding"
)

// A page's table lies between these.
const (
	begin = "<!--generated-->\n"
	end   = "<!--end-->\n"
)

var tables = map[string]func() (string, error){
	"command.md": flagsTable, "findings.md": findingsTable, "limits.md": limitsTable,
}

func main() {
	page, err := rewritten(os.Args[1])
	if err != nil {
		fmt.Fprintln(os.Stderr, "manual:", err)
		os.Exit(1)
	}
	fmt.Print(page)
}

func rewritten(file string) (string, error) {
	page, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	before, rest, _ := strings.Cut(string(page), begin)
	_, after, marked := strings.Cut(rest, end)
	if !marked {
		return "", errors.New(file + " has no place for its table")
	}
	table, err := tables[path.Base(file)]()
	return before + begin + "\n" + table + "\n" + end + after, err
}

func row(cells ...string) string {
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(cell, "|", `\|`)
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}

func heading(titles ...string) string {
	return row(titles...) + strings.Repeat("|---", len(titles)) + "|\n"
}

func findingsTable() (string, error) {
	table := heading("Severity", "Codes")
	for _, severity := range []finding.Severity{finding.Error, finding.Warning, finding.Note} {
		var links []string
		for _, code := range finding.Codes() {
			if code.Severity() == severity {
				links = append(links, fmt.Sprintf("[%s](#%[1]s)", code))
			}
		}
		table += row(string(severity), strings.Join(links, ", "))
	}
	return table, nil
}
