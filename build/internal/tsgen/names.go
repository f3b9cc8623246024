package tsgen

import (
	"fmt"
	"path"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

const methodsName = "Methods"

var (
	identifier = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)
	// In a generic type's name, "Page[example.com/rows.Row]", this matches "[example.com/rows." and "]".
	typeArgumentSyntax = regexp.MustCompile(`[\[\],*]+([^\[\],]*\.)?`)
)

// nameStructs gives each struct its Go name, after its package's name where that alone would clash.
func nameStructs(structs []reflect.Type) (map[string]reflect.Type, error) {
	uses := map[string]int{methodsName: 1, "Record": 1}
	for _, t := range structs {
		uses[shortName(t)]++
	}
	named := map[string]reflect.Type{}
	for _, t := range structs {
		name := shortName(t)
		if uses[name] > 1 {
			name = upperFirst(path.Base(t.PkgPath())) + name
		}
		if other, taken := named[name]; taken {
			return nil, fmt.Errorf("%s and %s would both be named %s; rename one", other, t, name)
		}
		named[name] = t
	}
	return named, nil
}

func shortName(t reflect.Type) string {
	var name strings.Builder
	for _, word := range typeArgumentSyntax.Split(t.Name(), -1) {
		name.WriteString(upperFirst(word))
	}
	return name.String()
}

func upperFirst(word string) string {
	letters := []rune(word)
	if len(letters) > 0 {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}

func propertyName(name string) string {
	if identifier.MatchString(name) {
		return name
	}
	return strconv.Quote(name)
}
