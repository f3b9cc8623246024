package edit

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// References are a resource's references in a form that can be stored. Their text has a word such as
// 1F:0056778EFC29F027 for each: a flag and an RRID.
type References struct{ rpkg.References }

// idsFirst begins the text of references in the form of early Hitman 2016.
const idsFirst = "ids-first"

func (r References) String() string {
	var list []string
	if r.Form() == rpkg.IDsFirst {
		list = append(list, idsFirst)
	}
	for reference := range r.All() {
		list = append(list, fmt.Sprintf("%02X:%s", reference.Flag, reference.ID))
	}
	return strings.Join(list, " ")
}

// MarshalText is [References.String].
func (r References) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what [References.String] writes.
func (r *References) UnmarshalText(text []byte) error {
	rest, isEarly := strings.CutPrefix(string(text), idsFirst)
	form := rpkg.FlagsFirst
	if isEarly {
		form = rpkg.IDsFirst
	}
	var list []rpkg.Reference
	for word := range strings.FieldsSeq(rest) {
		flagDigits, idDigits, _ := strings.Cut(word, ":")
		flag, flagErr := strconv.ParseUint(flagDigits, 16, 8)
		id, idErr := strconv.ParseUint(idDigits, 16, 64)
		if flagErr != nil || idErr != nil {
			return fault.New(fault.ErrDamaged, "Set the references again.", "%.40q is not a reference", word)
		}
		list = append(list, rpkg.Reference{ID: rrid.ID(id), Flag: byte(flag)})
	}
	r.References = rpkg.NewReferences(form, list...)
	return nil
}
