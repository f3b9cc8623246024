// Hostedlists is the step of the site's build that takes in a folder of lists of names. It prints, as JSON, what the
// page must know about each list and the files to put into the site.
package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"slices"
	"strings"
)

// partSize keeps each file under the 25 MiB that Cloudflare serves.
const partSize = 24 << 20

// licenceEnding follows a list's file name in the name of the file that has its licence.
const licenceEnding = ".licence.txt"

type output struct {
	Lists []list            `json:"lists"`
	Files map[string][]byte `json:"files"`
}

func main() {
	log.SetFlags(0)
	out, err := gather(context.Background(), os.DirFS(os.Args[1]), partSize)
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(out)
	}
	if err != nil {
		log.Fatalf("%s: %v", os.Args[1], err)
	}
}

// gather takes one list of each kind from the top of a folder.
func gather(ctx context.Context, folder fs.FS, partSize int) (output, error) {
	out := output{Files: map[string][]byte{}}
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return out, err
	}
	for _, entry := range entries {
		if entry.IsDir() || strings.HasSuffix(entry.Name(), licenceEnding) {
			continue
		}
		found, err := identify(ctx, folder, entry.Name())
		if err != nil {
			return out, fmt.Errorf("%s: %w", entry.Name(), err)
		}
		at := slices.IndexFunc(out.Lists, func(other list) bool { return other.ID == found.ID })
		switch {
		case found.ID == "":
			log.Printf("%s is left out, as it is not a list of names", entry.Name())
		case at < 0:
			out.Lists = append(out.Lists, found)
		default:
			out.Lists[at] = joined(out.Lists[at], found)
		}
	}
	if out.Lists == nil {
		return out, errors.New("the folder has no hash list, list of names or type table")
	}
	for i := range out.Lists {
		out.add(&out.Lists[i], folder, partSize)
	}
	return out, nil
}

// joined makes one list of two of a kind. A game's hash lists are merged, because a longer one may still lack names
// that a shorter one has. Of other lists the longer is used.
func joined(longer, shorter list) list {
	if shorter.entries > longer.entries {
		longer, shorter = shorter, longer
	}
	if longer.Kind != hashList {
		log.Printf("%s is left out, as %s is longer", shorter.Name, longer.Name)
		return longer
	}
	all := longer.paths.With(shorter.paths)
	if all.Len() == longer.entries {
		return longer
	}
	var text bytes.Buffer
	for i := range all.Len() {
		if entry := all.At(i); all.Find(entry.ID) == i {
			text.WriteString(entry.String() + "\n")
		}
	}
	// No version that the community has published has just these names, so the digest stands for one.
	longer.Name, longer.Version, longer.sources = longer.ID+".txt", "", append(longer.sources, shorter.sources...)
	longer.data, longer.packed, longer.paths, longer.entries = text.Bytes(), false, all, all.Len()
	return longer
}

// add puts a list's parts and its licence among the files. Their names change with its contents.
func (o output) add(l *list, folder fs.FS, partSize int) {
	digest := sha256.Sum256(l.data)
	l.Digest = fmt.Sprintf("%x", digest[:4])
	if l.Version == "" {
		l.Version = l.Digest
	}
	if l.Kind == hashList && !l.packed {
		l.data = gzipped(l.data)
	}
	l.Size = len(l.data)
	for part := range slices.Chunk(l.data, partSize) {
		name := fmt.Sprintf("lists/%s-%s-%d.bin", l.ID, l.Digest, len(l.Parts)+1)
		o.Files[name] = part
		l.Parts = append(l.Parts, name)
	}
	for _, source := range l.sources {
		if text, err := fs.ReadFile(folder, source+licenceEnding); err == nil {
			l.LicenceLink = "lists/" + l.ID + licenceEnding
			o.Files[l.LicenceLink] = append(o.Files[l.LicenceLink], text...)
		}
	}
	log.Printf("%s, version %s, is made of %s", l.Title, l.Version, strings.Join(l.sources, ", "))
}

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	// Writing to memory cannot fail.
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}
