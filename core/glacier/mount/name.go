package mount

import (
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/resid"
)

// Role is what a package's file name makes it in its partition.
type Role int

// The roles, in load order.
const (
	Base Role = iota
	// Part is one of several standalone packages that together are the base.
	Part
	// Overflow is the rest of a base that FAT32 cannot hold.
	Overflow
	Patch
)

var roleWords = [...]string{Part: "part", Overflow: "overflow", Patch: "patch"}

// Name is a package's file name, taken apart.
type Name struct {
	// Partition is an ID such as chunk0, dlc2 or chunk0langjp.
	Partition string
	Role      Role
	// Number is 0 for a base.
	Number int
}

// ParseName reads a file name in any letter case. It reports false for one that
// the game never asks for, such as "chunk0patch2 (1).rpkg" or "chunk0patch02.rpkg".
func ParseName(file string) (Name, bool) {
	stem, ok := strings.CutSuffix(resid.Lower(file), ".rpkg")
	if !ok {
		return Name{}, false
	}
	name := Name{Partition: stem}
	for role := Part; role <= Patch; role++ {
		if at := strings.LastIndex(stem, roleWords[role]); at > 0 {
			if n, ok := parseNumber(stem[at+len(roleWords[role]):]); ok && (n > 0 || role != Patch) {
				name = Name{Partition: stem[:at], Role: role, Number: n}
			}
		}
	}
	if _, _, _, ok := splitPartition(name.Partition); !ok {
		return Name{}, false
	}
	return name, true
}

// String is the file name, in lower case.
func (n Name) String() string {
	if n.Role == Base {
		return n.Partition + ".rpkg"
	}
	return n.Partition + roleWords[n.Role] + strconv.Itoa(n.Number) + ".rpkg"
}

// Chunk is the number in the partition's ID.
func (n Name) Chunk() int {
	_, number, _, _ := splitPartition(n.Partition)
	return number
}

func splitPartition(id string) (kind string, number int, language string, ok bool) {
	id, language, hasLanguage := strings.Cut(id, "lang")
	if hasLanguage && (len(language) < 2 || len(language) > 3 || strings.Trim(language, letters) != "") {
		return "", 0, "", false
	}
	kind = strings.TrimRight(id, digits)
	number, ok = parseNumber(id[len(kind):])
	return kind, number, language, ok && (kind == "chunk" || kind == "dlc")
}

// parseNumber accepts a number only as the game prints it.
func parseNumber(text string) (int, bool) {
	n, err := strconv.ParseUint(text, 10, 31)
	return int(n), err == nil && strconv.FormatUint(n, 10) == text
}
