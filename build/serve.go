package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/packice/packice/build/internal/server"
)

const defaultPort = 8080

func serveCommand(flags *flag.FlagSet) func(context.Context, repo) error {
	port := flags.Int("port", defaultPort, "listen on this port; 0 takes a free one, as does the default when busy")
	base := flags.String("base", "/", "serve the site under this `path`")
	dir := flags.String("dir", "", "serve this `folder` without building")
	watch := flags.Bool("watch", false, "generate and build again whenever a source file changes")
	lists := listsFlag(flags)
	return func(ctx context.Context, r repo) error {
		if *dir != "" && (*watch || *lists != "") {
			return errors.New("-dir serves without building, so it cannot be used with -watch or -lists")
		}
		portChosen := false
		flags.Visit(func(f *flag.Flag) { portChosen = portChosen || f.Name == "port" })
		listener, err := listen(*port)
		if err != nil && !portChosen {
			listener, err = listen(0)
		}
		if err != nil {
			return err
		}
		defer listener.Close()

		if *dir == "" {
			*dir = r.path("dist")
			wanted := recipe{forVisitors, *lists}
			if *watch {
				// Kept out of dist/, where it could be deployed by mistake.
				*dir = r.path(".tools/dev-site")
				wanted.purpose = forDevelopment
			}
			sources := fingerprintSources(r)
			if err := build(ctx, r, *dir, wanted); err != nil {
				return err
			}
			if *watch {
				go rebuildOnChange(ctx, r, *dir, wanted, sources)
			}
		}
		return serve(ctx, listener, *dir, *base)
	}
}

func listen(port int) (net.Listener, error) {
	return net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
}

func serve(ctx context.Context, listener net.Listener, dir, base string) error {
	if _, err := os.Stat(filepath.Join(dir, "index.html")); err != nil {
		return fmt.Errorf("%s holds no site; write one with `go run ./build`: %w", dir, err)
	}
	base = strings.TrimSuffix(path.Clean("/"+base), "/") + "/"
	srv := &http.Server{Handler: server.New(os.DirFS(dir), base), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { srv.Close() })
	fmt.Printf("Packice is at http://%s%s\n", listener.Addr(), base)
	if err := srv.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
