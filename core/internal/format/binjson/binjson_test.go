package binjson_test

import (
	"encoding/hex"
	"errors"
	"strings"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/binjson"
	"github.com/packice/packice/core/internal/format/typetable"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var types = must(typetable.Parse("types.json", []byte(`{
"enums": [{"name": "EGear", "size": 1, "values": [{"name": "Back", "value": -1}, {"name": "High", "value": 5}]}],
"structs": [{"name": "SCar", "size": 48, "alignment": 8, "fields": [
	{"name": "gears", "type": "TFixedArray<EGear, 2>", "offset": 0}, {"name": "load", "type": "ZVariant", "offset": 8},
	{"name": "stops", "type": "TArray<TPair<bool,ZString>>", "offset": 24}]}]}`)))

// values have their bytes unless they hold pointers.
var values = []struct{ typeName, value, bytes string }{
	{"bool", `true`, "01"}, {"int8", `-128`, "80"}, {"uint16", `65535`, "ffff"}, {"int32", `-2`, "feffffff"},
	{"uint64", `18446744073709551614`, "feffffffffffffff"}, {"float32", `0.1`, "cdcccc3d"},
	{"float64", `0.1`, "9a9999999999b93f"}, {"SVector2", `{"x":1,"y":-2}`, "0000803f000000c0"},
	{"ZGuid", `"01020304-0506-0708-090a-0b0c0d0e0f10"`, "0403020106050807090a0b0c0d0e0f10"},
	{"ZRepositoryID", `"01020304-0506-0708-090A-0B0C0D0E0F10"`, "0403020106050807090a0b0c0d0e0f10"},
	{"EGear", `"High"`, "05000000"}, {"EGear", `"Back"`, "ffffffff"}, {"EGear", `9`, "09000000"},
	{"ZString", `"é\n"`, ""}, {"ZString", `""`, ""}, {"TArray<ZString>", `[]`, ""},
	{"ZCurve", `{"data":[[1,2,3,4,5,6,7,8]]}`, ""},
	{"SCar", `{"gears":["High","Back"],"load":{"$type":"TArray<int16>","$val":[1,2,3]},` +
		`"stops":[{"first":true,"second":"Home"}]}`, ""},
}

// throughAFile writes a value into a file and takes it out again, as one of an unknown type is taken.
func throughAFile(typeName string, b *bin1.Block) (*bin1.Block, error) {
	var w bin1.Writer
	w.String(w.Allocate(32), "The first string tells which placement a file has.")
	w.Value(16, typeName, b, true)
	taker := bin1.Taker{File: must(bin1.Open(w.Bytes()))}
	_, at := taker.Variant(16)
	return taker.TakeUnknown(at), taker.Err
}

func TestValuesHaveTheirBytesAndComeBack(t *testing.T) {
	for _, c := range values {
		b := must(binjson.Encode(types, c.typeName, must(jsontree.Parse([]byte(c.value)))))
		if got := hex.EncodeToString(b.Data); c.bytes != "" && got != c.bytes {
			t.Errorf("%s is written as %s", c, got)
		}
		if got, err := binjson.Decode(types, c.typeName, must(throughAFile(c.typeName, b))); got.String() != c.value {
			t.Errorf("%s comes back as %s: %v", c, got, err)
		}
	}
}

func TestWhatDoesNotFitIsRefused(t *testing.T) {
	for _, c := range []struct {
		typeName, value, want string
		kind                  error
	}{
		{"uint8", `256`, "256 does not fit", binjson.ErrOutOfRange},
		{"uint32", `-1`, "-1 does not fit", binjson.ErrOutOfRange},
		{"int64", `1e400`, "does not fit", binjson.ErrOutOfRange},
		{"float32", `1e39`, "1e39 does not fit", binjson.ErrOutOfRange},
		{"int32", `1.5`, "a whole number", fault.ErrDamaged}, {"float32", `"1"`, "a number", fault.ErrDamaged},
		{"bool", `1`, "true or false", fault.ErrDamaged}, {"ZString", `null`, "a text", fault.ErrDamaged},
		{"ZGuid", `"12"`, "a GUID", fault.ErrDamaged}, {"SVector2", `{"x":1}`, "an object with y", fault.ErrDamaged},
		{"TArray<bool>", `true`, "a list", fault.ErrDamaged},
		{"ZCurve", `{"data":[[1]]}`, "a list of 8", fault.ErrDamaged},
		{"EGear", `"Top"`, "no label Top in types.json", typetable.ErrNotInTable},
		{"SBus", `{}`, "types.json does not describe", typetable.ErrNotInTable},
	} {
		_, err := binjson.Encode(types, c.typeName, must(jsontree.Parse([]byte(c.value))))
		if !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s: %v", c.typeName, c.value, err)
		}
	}
	if _, err := binjson.Encode(nil, "EGear", jsontree.NewInt(5)); !errors.Is(err, typetable.ErrNeeded) {
		t.Error("an enum is written without the table:", err)
	}
	if _, err := binjson.Decode(types, "SCar", &bin1.Block{Data: []byte{1}}); !errors.Is(err, typetable.ErrNotInTable) {
		t.Error("a value that is too small is read:", err)
	}
}

func FuzzEncodeAndDecode(f *testing.F) {
	for _, c := range values {
		f.Add(c.typeName, c.value, "SCar")
	}
	f.Fuzz(func(t *testing.T, typeName, text, otherType string) {
		value, err := jsontree.Parse([]byte(text))
		if err != nil {
			return
		}
		b, err := binjson.Encode(types, typeName, value)
		if err != nil {
			return
		}
		taken := must(throughAFile(typeName, b))
		direct, stored := must(binjson.Decode(types, typeName, b)), must(binjson.Decode(types, typeName, taken))
		if !jsontree.Equal(direct, stored) {
			t.Errorf("%s comes back from a file as %s", direct, stored)
		}
		// A table of another version may describe the bytes wrongly.
		_, _ = binjson.Decode(types, otherType, taken)
	})
}
