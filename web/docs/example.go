package docs

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/finding"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/page/games"
	"github.com/packice/packice/core/sample"
	"github.com/packice/packice/core/workspace"
)

// Example is a fenced block that the core has run, through the methods that the page will call.
//
// A "hash [GAME PLATFORM]" block holds paths. A "glacier" block holds a header,
// a definition and packages, parted by "---" lines. A "c4" block has no
// definition, and a "glacier" block without one has a single partition. The header's lines are title, show, from,
// expect (the source that must win, or none), finds (a finding that must be raised) and mistakes (how many are
// deliberate).
type Example struct {
	Title string
	// Finds is the code of the finding that the example is about, if any.
	Finds string
	Input Input
	// Fragment is the share link that opens it in the hasher or the playground.
	Fragment string
	Output   Output
}

// Input is an example's share-link state.
type Input struct {
	sample.Game
	Show string `json:"show"`
	From string `json:"from"`
	Rule string `json:"rule"`
	Text string `json:"text"`
}

// Output is the part of the hash or play method's answer that a page prints.
type Output struct {
	Lines []struct {
		ID, Text  string
		Malformed bool
	}
	Mistakes   []sample.Mistake
	Findings   []finding.Finding
	Show, From string
	Resolution workspace.Resolution
}

// runExample returns nil for a block of ordinary code.
func runExample(info, body string) (*Example, error) {
	e := &Example{}
	var err error
	switch kind, rule, _ := strings.Cut(info, " "); kind {
	case "hash":
		e.Input = Input{Rule: rule, Text: strings.TrimSpace(body)}
		err = call("hash", e.Input, &e.Output)
	case sample.Glacier, sample.C4:
		err = e.play(kind, body)
	default:
		return nil, nil
	}
	if err == nil {
		err = call("writeLink", e.Input, &e.Fragment)
	}
	if err != nil {
		return nil, fmt.Errorf("example %q: %w", cmp.Or(e.Title, e.Input.Text), err)
	}
	return e, nil
}

var usualDefinition = map[string]string{sample.Glacier: "@partition name=super parent=none type=standard " +
	"patchlevel=310"}

func (e *Example) play(system, body string) error {
	parts := splitParts(body)
	if len(parts) == 2 {
		parts = []string{parts[0], usualDefinition[system], parts[1]}
	}
	header := map[string]string{}
	for line := range strings.Lines(parts[0]) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		header[key] = value
	}
	e.Title = header["title"]
	if len(parts) != 3 || e.Title == "" {
		return fmt.Errorf("it needs a title, and its parts separated by ---")
	}
	game := sample.Game{System: system, Definition: strings.TrimSpace(parts[1]), Contents: strings.TrimSpace(parts[2])}
	e.Finds = header["finds"]
	e.Input = Input{Game: game, Show: header["show"], From: header["from"]}
	if err := call("play", e.Input, &e.Output); err != nil {
		return err
	}
	winner := "none"
	if e.Output.Resolution.Found {
		winner = *e.Output.Resolution.Winner
	}
	switch {
	case strconv.Itoa(len(e.Output.Mistakes)) != cmp.Or(header["mistakes"], "0"):
		return fmt.Errorf("it has mistakes: %v", e.Output.Mistakes)
	case e.Input.From != "" && e.Output.From == "":
		return fmt.Errorf("it has no partition or level %s", e.Input.From)
	case e.Finds != "" &&
		!slices.ContainsFunc(e.Output.Findings, func(f finding.Finding) bool { return string(f.Code) == e.Finds }):
		return fmt.Errorf("it does not raise %s", e.Finds)
	case winner != header["expect"]:
		return fmt.Errorf("the winner is %s, and it expects %q", winner, header["expect"])
	}
	e.Input.Show = e.Output.Show
	e.Input.From = e.Output.From
	return nil
}

func call(method string, input, result any) error {
	request, err := json.Marshal(input)
	if err != nil {
		return err
	}
	reply := struct {
		Result any
		Errors []*fault.Error
	}{Result: result}
	if err := json.Unmarshal(games.Table(nil).Call(context.Background(), method, request), &reply); err != nil ||
		len(reply.Errors) == 0 {
		return err
	}
	return reply.Errors[0]
}

func splitParts(body string) []string {
	parts := []string{""}
	for line := range strings.Lines(body) {
		if line == "---\n" {
			parts = append(parts, "")
		} else {
			parts[len(parts)-1] += line
		}
	}
	return parts
}
