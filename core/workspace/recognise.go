package workspace

import (
	"io/fs"
	"strings"

	"github.com/packice/packice/core/c4/pak"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/rpkg"
)

// recogniseUnusable names the files that people drop in good faith and Packice cannot use as they are.
func recogniseUnusable(fsys fs.FS, name string) error {
	// Enough for the comments above a hash list's first entry.
	head, err := filetree.Head(fsys, name, 4<<10)
	if err != nil {
		return err
	}
	const unpack = "Unpack it with 7-Zip or the like and open the folder. A .zip opens as it is."
	switch text := string(head); {
	case rpkg.Sniff(head):
		return fault.New(fault.ErrUsage, "Rename it so that it ends in .rpkg.", "it is a Glacier package, but the game ignores it under this name")
	case pak.Sniff(head):
		return fault.New(fault.ErrUsage, "Rename it so that it ends in .pak.", "it is a C4 pack, but the engine ignores it under this name")
	case strings.HasPrefix(text, "Rar!\x1a\x07"):
		return fault.New(fault.ErrUnsupported, unpack, "it is a RAR archive")
	case strings.HasPrefix(text, "7z\xbc\xaf\x27\x1c"):
		return fault.New(fault.ErrUnsupported, unpack, "it is a 7z archive")
	case strings.HasPrefix(text, "PK\x03\x04"):
		return fault.New(fault.ErrUsage, "If it is a mod, rename it so that it ends in .zip.", "it is a ZIP archive under another name")
	case strings.HasPrefix(text, "HMLA"), strings.HasPrefix(text, "ALMH"):
		return fault.New(fault.ErrUnsupported, "For the names of resources, use a hash list such as latest-hashes.7z.", "it is an .hmla list of localisation names")
	case hashlist.Sniff(head):
		return fault.New(fault.ErrUsage, "Load it as the list of names, beside a game or a mod.", "it is a hash list")
	}
	return nil
}

// nothingInFolder explains a folder or a ZIP that holds no game's files. archive is one found in it, or "".
func nothingInFolder(archive string) error {
	const cause = "it holds no .rpkg, .pak or packagedefinition.txt, and no Data folder"
	if archive == "" {
		return fault.New(fault.ErrFormat, whatOpens, cause)
	}
	fix := "Unpack that with 7-Zip or the like and open the folder."
	if extension(archive) == "zip" {
		fix = "Open that by itself."
	}
	return fault.New(fault.ErrFormat, fix, cause+", but it has the archive %s", archive)
}
