package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/sample"
)

var update = flag.Bool("update", false, "rewrite the files that scripts compare output with")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"packice": main}) }

// TestScripts runs testdata/*.txtar, one for each verb. Beside testscript's own commands they have:
//
//	game DIR SAMPLE                 write a named sample's files into DIR
//	game DIR CONTENTS [DEFINITION]  write the Glacier game that these files describe
//	game -c4 DIR CONTENTS           write a C4 Data folder
//	zip ARCHIVE DIR                 write a folder's files as a ZIP
//	install FROM TO                 copy a folder's files over another's
//	files DIR [NAME...]             check that a folder holds exactly these files, and no empty folder
//	spoil FILE OFFSET               zero a file from this byte on
//	nest FILE DEPTH                 write JSON whose second line has lists nested this deep
//	status N PROGRAM [ARG...]       exec, requiring this exit status
//	json PATH VALUE                 check the last output at a dotted path; len is a list's length
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata", UpdateScripts: *update, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			archives, err := filepath.Abs("../../internal/format/unarchive/testdata")
			env.Setenv("ARCHIVES", archives)
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"game": writeGame, "zip": writeZip, "spoil": spoil, "status": requireStatus, "json": checkJSON,
			"install": install, "files": checkFiles, "nest": nest,
		},
	})
}

func writeGame(ts *testscript.TestScript, negated bool, args []string) {
	game := sample.Game{System: sample.Glacier}
	if len(args) > 0 && args[0] == "-c4" {
		game.System, args = sample.C4, args[1:]
	}
	if negated || len(args) < 2 || len(args) > 3 {
		ts.Fatalf("usage: game [-c4] DIR SAMPLE|CONTENTS [DEFINITION]")
	}
	if named, ok := sample.Named(args[1]); ok {
		game = named.Game
	} else {
		game.Contents = ts.ReadFile(args[1])
	}
	if len(args) == 3 {
		game.Definition = ts.ReadFile(args[2])
	}
	built := game.Build()
	if len(built.Mistakes) > 0 {
		ts.Fatalf("%s: %v", args[1], built.Mistakes)
	}
	ts.Check(os.CopyFS(ts.MkAbs(filepath.FromSlash(args[0])), filetree.New(built.Files...)))
}

func writeZip(ts *testscript.TestScript, _ bool, args []string) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	ts.Check(archive.AddFS(os.DirFS(ts.MkAbs(args[1]))))
	ts.Check(archive.Close())
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), out.Bytes(), 0o666))
}

// filesIn lists the files below a folder, and each empty folder with a slash after it.
func filesIn(ts *testscript.TestScript, folder string) (names []string) {
	files := os.DirFS(ts.MkAbs(folder))
	ts.Check(fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if !entry.IsDir() {
			names = append(names, name)
		} else if inside, _ := fs.ReadDir(files, name); len(inside) == 0 && name != "." {
			names = append(names, name+"/")
		}
		return nil
	}))
	return names
}

func install(ts *testscript.TestScript, _ bool, args []string) {
	for _, name := range filesIn(ts, args[0]) {
		to := ts.MkAbs(filepath.Join(args[1], name))
		ts.Check(os.MkdirAll(filepath.Dir(to), 0o777))
		ts.Check(os.WriteFile(to, []byte(ts.ReadFile(filepath.Join(args[0], name))), 0o666))
	}
}

func checkFiles(ts *testscript.TestScript, _ bool, args []string) {
	got := filesIn(ts, args[0])
	slices.Sort(got)
	if !slices.Equal(got, slices.Sorted(slices.Values(args[1:]))) {
		ts.Fatalf("%s holds %q", args[0], got)
	}
}

func spoil(ts *testscript.TestScript, _ bool, args []string) {
	data := []byte(ts.ReadFile(args[0]))
	from, err := strconv.Atoi(args[1])
	ts.Check(err)
	clear(data[from:])
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), data, 0o666))
}

func nest(ts *testscript.TestScript, _ bool, args []string) {
	depth, err := strconv.Atoi(args[1])
	ts.Check(err)
	text := "{\"patch\":\n" + strings.Repeat("[", depth) + strings.Repeat("]", depth) + "}"
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}

func requireStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM [ARG...]")
	}
	err, status := ts.Exec(args[1], args[2:]...), 0
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func checkJSON(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: json PATH VALUE")
	}
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
	for key := range strings.SplitSeq(args[0], ".") {
		var found bool
		value, found = child(value, key)
		if !found {
			ts.Fatalf("%s: there is no %q", args[0], key)
		}
	}
	got, err := json.Marshal(value)
	ts.Check(err)
	if string(got) != args[1] {
		ts.Fatalf("%s is %s, want %s", args[0], got, args[1])
	}
}

func child(value any, key string) (any, bool) {
	switch value := value.(type) {
	case map[string]any:
		member, found := value[key]
		return member, found
	case []any:
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(value) {
			return value[i], true
		}
		return len(value), key == "len"
	}
	return nil, false
}
