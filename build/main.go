// Build turns the repository into a static site, and serves it.
//
// It imports none of the code that it builds. The pages and the API are reached through two small programs, render
// and apitypes, which are compiled when they are needed. What templ and apitypes write is committed: only generate
// and serve -watch run them, and any other build takes those files as they are.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
)

const usage = `Usage: go run ./build [command] [flags]

With no command, write the site to dist/.

  serve      build the site and serve it on this computer
  release    write zips of the site and the command to release/
  generate   update the files generated from templ pages and the Go API
  packages   install the npm packages, if the lock file has changed
  browser    print the path of the browser that the tests use
`

// A command declares its flags and returns what to run once they are parsed.
type command func(*flag.FlagSet) func(context.Context, repo) error

var commands = map[string]command{
	"":         buildCommand,
	"serve":    serveCommand,
	"release":  releaseCommand,
	"generate": generateCommand,
	"packages": packagesCommand,
	"browser":  browserCommand,
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "build:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	name := ""
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		name = args[0]
		args = args[1:]
	}
	declare, ok := commands[name]
	if !ok {
		return fmt.Errorf("unknown command %q\n\n%s", name, usage)
	}
	flags := flag.NewFlagSet(name, flag.ExitOnError)
	flags.Usage = func() {
		fmt.Fprint(flags.Output(), usage, "\nFlags:\n")
		flags.PrintDefaults()
	}
	action := declare(flags)
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q\n\n%s", flags.Arg(0), usage)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	r, err := findRepo(ctx)
	if err != nil {
		return err
	}
	err = action(ctx, r)
	if err != nil && ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return err
}
