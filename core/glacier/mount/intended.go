package mount

import (
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/resid"
)

const (
	letters = "abcdefghijklmnopqrstuvwxyz"
	digits  = "0123456789"
)

// IntendedName reads a file name as a person would, such as "My mod chunk0_patch02 (1).rpkg"
// or "chunk2patchX.rpkg". Partition is empty, and Number 0, where the name does not say.
func IntendedName(file string) Name {
	file = strings.ReplaceAll(resid.Lower(file), "dispatch", " ")
	before, after, isPatch := strings.Cut(file, "patch")
	name, known := ParseName(leading(before, letters+digits) + ".rpkg")
	if !known {
		name = Name{Partition: partitionWithin(file)}
	}
	if isPatch {
		name.Role = Patch
		name.Number, _ = leadingNumber(after)
	}
	return name
}

func partitionWithin(file string) string {
	for _, kind := range []string{"chunk", "dlc"} {
		_, after, _ := strings.Cut(file, kind)
		if number, found := leadingNumber(after); found {
			return kind + strconv.Itoa(number)
		}
	}
	return ""
}

func leadingNumber(text string) (int, bool) {
	number, err := strconv.ParseUint(leading(strings.TrimLeft(text, " _-"), digits), 10, 30)
	if err != nil {
		return 0, false
	}
	return int(number), true
}

// leading is the start of text that is made of these characters.
func leading(text, characters string) string {
	return text[:len(text)-len(strings.TrimLeft(text, characters))]
}
