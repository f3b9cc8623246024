package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsonout"
)

var oneCell = strings.NewReplacer("\t", " ", "\n", " ")

// printer writes lines whose tab-separated cells line up.
type printer struct {
	out *tabwriter.Writer
	raw *bufio.Writer
}

func (p printer) row(cells ...any) {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = oneCell.Replace(printable(fmt.Sprint(cell)))
	}
	for len(texts) > 0 && texts[len(texts)-1] == "" {
		texts = texts[:len(texts)-1]
	}
	fmt.Fprintln(p.out, strings.Join(texts, "\t"))
}

// text writes lines as they are, tabs included.
func (p printer) text(text string) {
	if text == "" {
		return
	}
	_ = p.out.Flush() // a failure shows when the rest is flushed
	fmt.Fprintln(p.raw, printable(strings.TrimSuffix(text, "\n")))
}

// stdout names itself in its errors, so that no input is blamed for a full disk.
type stdout struct{}

func (stdout) Write(p []byte) (int, error) {
	n, err := os.Stdout.Write(p)
	if err != nil {
		return n, fault.In("standard output", err)
	}
	return n, nil
}

// streamedJSON stands for a result that is too large to hold, and writes it as it is worked out.
type streamedJSON func(io.Writer) error

// print writes a result as JSON or, through plain, as text.
func (c *cli) print(result any, plain func(printer)) error {
	out := bufio.NewWriterSize(stdout{}, 1<<16)
	if c.json {
		write := func(out io.Writer) error { return jsonout.Write(out, result) }
		if own, streams := result.(streamedJSON); streams {
			write = own
		}
		if err := write(out); err != nil {
			return err
		}
		return out.Flush()
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	plain(printer{table, out})
	if err := table.Flush(); err != nil {
		return err
	}
	return out.Flush()
}

// answer prints a result, and turns a negative one into exit status 1.
func (c *cli) answer(yes bool, result any, plain func(printer)) error {
	if err := c.print(result, plain); err != nil || yes {
		return err
	}
	return errNo
}

// printable replaces control characters, so that a name in a game's file cannot send commands to the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func warn(message any) { fmt.Fprintln(os.Stderr, "warning:", printable(fmt.Sprint(message))) }

func orNone(text *string) string {
	if text == nil {
		return "-"
	}
	return *text
}

func warnAll(messages []string) {
	for _, message := range messages {
		warn(message)
	}
}
