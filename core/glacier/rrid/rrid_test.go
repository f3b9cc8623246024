package rrid_test

import (
	"bufio"
	"compress/gzip"
	"crypto/md5"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/base/realfiles"
)

func ExampleScheme() {
	scheme, _ := rrid.NewScheme("hitman", "pc")
	const path = "[assembly:/Images/Sprites/Player.jpg].jpeg"
	fmt.Println(scheme)
	fmt.Println(scheme.Text(path))
	fmt.Println(scheme.ID(path))
	// Output:
	// Hitman, PC
	// [assembly:/images/sprites/player.jpg].pc_jpeg
	// 0056778EFC29F027
}

var (
	typedIDs = []string{"0056778EFC29F027", "0x0056778efc29f027", " '0X0056778EFC29F027' ", "0056778EFC29F027.GFXI"}
	notIDs   = []string{
		"", "56778EFC29F027", "00056778EFC29F027", "+056778EFC29F027", "0056_78EFC29F027",
		"0056778EFC29F02G", "0056778EFC29F027.", "0056778EFC29F027.GFXI.meta",
	}
)

func TestParse(t *testing.T) {
	for _, text := range typedIDs {
		if id, ok := rrid.Parse(text); !ok || id != 0x0056778EFC29F027 {
			t.Errorf("Parse(%q) = %v, %t", text, id, ok)
		}
	}
	for _, text := range notIDs {
		if err := new(rrid.ID).UnmarshalText([]byte(text)); !errors.Is(err, fault.ErrFormat) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestJSONKeepsEveryBit(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		want := rrid.ID(rapid.Uint64().Draw(t, "id"))
		text, _ := json.Marshal(want)
		var got rrid.ID
		if err := json.Unmarshal(text, &got); err != nil || got != want ||
			string(text) != fmt.Sprintf(`"%016X"`, uint64(want)) {
			t.Fatalf("%s came back as %v, %v", text, got, err)
		}
	})
}

func TestDigestLowersOnlyAToZAtAnyLength(t *testing.T) {
	for _, repeats := range []int{0, 1, 5000} {
		if rrid.Digest(strings.Repeat("@AZ[É", repeats)) != md5.Sum([]byte(strings.Repeat("@az[É", repeats))) {
			t.Errorf("wrong digest for %d repeats", repeats)
		}
	}
}

func TestHashDoesNotAllocate(t *testing.T) {
	longest := strings.Repeat("A", 1353)
	if allocations := testing.AllocsPerRun(10, func() { rrid.Hash(longest, 0) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestSchemes(t *testing.T) {
	for _, c := range []struct {
		game, platform, path, text string
		top                        byte
	}{
		{"", "", "[A].b", "[a].pc_b", 0},
		{"HITMAN", "Orbis", "[[vr_pc_a].pc_b].PS5_c", "[[vr_pc_a].pc_b].orbis_c", 0},
		{"", "", "Hello World", "hello world", 0},
		{"first-light", "", "[a].pc_b", "[a].b", 1},
		{"first-light", "ps5", "[a].b", "[a].b", 2},
		{"first-light", "scarlett", "[a].b", "[a].b", 3},
		{"first-light", "ounce", "[a].b", "[a].b", 4},
	} {
		scheme, err := rrid.NewScheme(c.game, c.platform)
		if id := scheme.ID(c.path); err != nil || id != rrid.Hash(c.text, c.top) || id.Top() != c.top {
			t.Errorf("%+v: hashed %q to %v, %v", c, scheme.Text(c.path), id, err)
		}
	}
}

func TestNewSchemeListsTheChoices(t *testing.T) {
	for _, c := range [][3]string{
		{"chess", "", "first-light"}, {"", "amiga", "orbis"}, {"first-light", "orbis", "ounce"},
	} {
		if _, err := rrid.NewScheme(c[0], c[1]); !errors.Is(err, fault.ErrUsage) ||
			!strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: got %v", c, err)
		}
	}
}

func TestLabelsAreDistinct(t *testing.T) {
	labels := map[string]bool{}
	for _, scheme := range rrid.Schemes() {
		labels[scheme.String()] = true
	}
	if len(labels) != 14 || !labels["Hitman, PS4"] || !labels["007 First Light, Switch 2"] {
		t.Errorf("got %v", labels)
	}
}

func TestRealPathsParseAndHash(t *testing.T) {
	verified := 0
	for _, game := range []rrid.Game{rrid.Hitman, rrid.FirstLight} {
		scheme := rrid.Scheme{Game: game}
		for id, path := range verifiedPaths(t, scheme) {
			verified++
			if parsed, err := resid.Parse(path); err != nil || parsed.String() != path || scheme.ID(path) != id {
				t.Fatalf("%s came back as %s, %v, with ID %v", path, parsed, err, scheme.ID(path))
			}
		}
	}
	if verified < 200_000 {
		t.Errorf("only %d paths hash to their IDs", verified)
	}
}

// verifiedPaths leaves out the list's hints, which do not hash to their IDs.
func verifiedPaths(t *testing.T, scheme rrid.Scheme) map[rrid.ID]string {
	t.Helper()
	file, err := os.Open(realfiles.Path(t, "names/"+string(scheme.Game)+".txt.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	list, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	paths := map[rrid.ID]string{}
	lines := bufio.NewScanner(list)
	for lines.Scan() {
		name, path, _ := strings.Cut(lines.Text(), ",")
		if id, ok := rrid.Parse(name); ok && rrid.Hash(path, scheme.Top()) == id {
			paths[id] = path
		}
	}
	if err := lines.Err(); err != nil {
		t.Fatal(err)
	}
	return paths
}

func FuzzParse(f *testing.F) {
	for _, text := range append(typedIDs, notIDs...) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if id, ok := rrid.Parse(text); ok && !strings.Contains(strings.ToUpper(text), id.String()) {
			t.Fatalf("read as %v", id)
		}
	})
}

func BenchmarkSchemeID(b *testing.B) {
	for b.Loop() {
		rrid.Scheme{}.ID("[[assembly:/shaders/water.materialclass].fx](dx12).mate")
	}
}
