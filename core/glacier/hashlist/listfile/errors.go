package listfile

import (
	"errors"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
)

const useAList = "Use hash_list.txt, latest-hashes.7z or hash_list.sml."

var (
	errEmpty    = fault.New(fault.ErrFormat, "Download it again.", "the file is empty")
	errNotAList = fault.New(fault.ErrFormat, useAList,
		"not a hash list: it does not begin with lines of the form ID.TYPE,path")
	errLocalisation = fault.New(fault.ErrFormat, useAList,
		"it is an .hmla list of localisation names, which has no RRIDs")
	errTooLong = fault.New(fault.ErrUnsupported, "Use the list of one game.", "the list is longer than %d MiB",
		hashlist.MaxSize>>20)
	errBomb = fault.New(fault.ErrUnsupported, "Download it again from its original source. If you trust it, unpack "+
		"it first.", "it unpacks to over %d times its size, which no real list does", maxExpansion)
	errDamaged = fault.New(fault.ErrDamaged, "Download it again.",
		"it is damaged or cut short, and cannot be unpacked")

	errZipHoldsNoList = fault.New(fault.ErrFormat, "If it is a mod, open it as one. "+useAList,
		"it is a ZIP archive with no hash list in it")
	errSevenZipHoldsNoList = fault.New(fault.ErrFormat, "Unpack it with a program such as 7-Zip, and open the folder.",
		"it is a 7z archive, probably a mod, with no hash list that Packice can read")
	errLargeDictionary = fault.New(fault.ErrUnsupported, "Unpack it with a program such as 7-Zip, and use the list "+
		"inside.", "its 7z dictionary is larger than %d MiB", maxDictionary>>20)
)

// explain turns a failure into an error for the user. The decoders report a cancellation or a failed read as damaged
// data, so those two are checked first.
func (s *source) explain(err error) error {
	switch known := (*fault.Error)(nil); {
	case s.ctx.Err() != nil:
		return s.ctx.Err()
	case s.failure != nil:
		err = s.failure
	case !errors.As(err, &known):
		err = errDamaged
	}
	return fault.In("", err)
}
