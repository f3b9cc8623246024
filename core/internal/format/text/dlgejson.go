package text

import (
	"hash/crc32"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
)

const (
	// maxRecords is how many voice lines, or how many containers, the twelve bits of a link can tell apart.
	maxRecords = 1 << 12
	// fullWeight is that of a voice line which is always chosen.
	fullWeight = 0xFFFFFF
	// defaultLanguage is the one whose recording is a voice line's defaultWav.
	defaultLanguage = "en"
)

var recordKinds = map[string]int{"WavFile": voiceLine, "Random": random, "Switch": switched, "Sequence": sequence}

// childTypes are the types that each kind of container may hold.
var childTypes = map[int][]string{
	random:   {"WavFile"},
	switched: {"WavFile", "Random"},
	sequence: {"WavFile", "Random", "Switch"},
}

// dialogueWriter turns the tree of a .dlge.json into records, children first.
type dialogueWriter struct {
	*conversion
	languages []string
	out       []byte
	// written counts the records of each kind, and containers those that are not voice lines.
	written    [sequence + 1]int
	containers int
}

func (c *conversion) dlgeFrom(file jsonPart) []byte {
	w := dialogueWriter{conversion: c, languages: slotsOf(file)}
	w.out = codec.Put(nil, c.refer(file.get("DITL").text(), anyLanguage), c.refer(file.get("CLNG").text(), anyLanguage))
	root := w.write(file.get("rootContainer"), []string{"WavFile", "Random", "Switch", "Sequence"})
	return codec.Put(w.out, w.link(root, sequence))
}

// link leads from a kind of container to the last record, which is of some kind. A switch counts its random containers
// among themselves. A sequence, like the link to the root, counts all containers together.
func (w *dialogueWriter) link(kind, from int) uint16 {
	count := w.written[kind]
	if kind != voiceLine && from == sequence {
		count = w.containers
	}
	return uint16(kind<<12 | (count - 1))
}

// write adds a node's records, and returns its kind.
func (w *dialogueWriter) write(node jsonPart, allowed []string) int {
	name := node.get("type").text()
	kind := recordKinds[name]
	switch {
	case !slices.Contains(allowed, name):
		node.get("type").fail("must be %s here", strings.Join(allowed, " or "))
		return 0
	case kind == voiceLine:
		w.writeVoiceLine(node)
	default:
		w.writeContainer(node, kind)
		w.containers++
	}
	w.written[kind]++
	if max(w.written[voiceLine], w.containers) > maxRecords {
		node.fail("is one too many: a dialogue holds %d voice lines and as many containers", maxRecords)
	}
	return kind
}

func (w *dialogueWriter) writeContainer(node jsonPart, kind int) {
	var key, fallback uint32
	if kind == switched {
		key, fallback = caseKey(node.get("switchKey")), caseKey(node.get("default"))
	}
	children := node.get("containers")
	record := codec.Put(nil, byte(kind), key, fallback, uint32(children.value.Len()))
	for child := range children.items() {
		link := w.link(w.write(child, childTypes[kind]), kind)
		var values []uint32
		switch kind {
		case random:
			values = append(values, weightOf(child.get("weight")))
		case switched:
			for name := range child.get("cases").items() {
				values = append(values, caseKey(name))
			}
		}
		record = codec.Put(record, link, uint32(len(values)), values)
	}
	w.out = append(w.out, record...)
}

// caseKey is [MemberKey], except for the one name among the game's cases that is made of hex digits.
func caseKey(part jsonPart) uint32 {
	name := part.text()
	if name == "Cafe" {
		return crc32.ChecksumIEEE([]byte(name))
	}
	return MemberKey(name)
}

// weightOf reads a share of 1, or the stored number itself as a text of hex digits.
func weightOf(weight jsonPart) uint32 {
	if share, isNumber := weight.value.Float(); isNumber && share >= 0 && share*fullWeight <= math.MaxUint32 {
		return uint32(math.Round(share * fullWeight))
	}
	stored, err := strconv.ParseUint(weight.value.Text(), 16, 32)
	if err != nil {
		weight.fail("must be a number from 0 to 1, or hex digits in quotes")
	}
	return uint32(stored)
}

func (w *dialogueWriter) writeVoiceLine(node jsonPart) {
	w.out = codec.Put(w.out, byte(voiceLine), MemberKey(node.get("soundtag").text()),
		MemberKey(node.get("wavName").text()), make([]byte, DialogueHitman.gap))
	for slot, language := range w.languages {
		// A language has either its subtitle alone, or an object with a recording of its own.
		subtitle := node.get("languages").get(language)
		wav, animation := node.get("defaultWav"), node.get("defaultFfx")
		recorded := language == defaultLanguage && !wav.value.IsNothing() && !animation.value.IsNothing()
		if language != defaultLanguage && subtitle.value.Kind() == jsontree.Object {
			wav, animation, subtitle = subtitle.get("wav"), subtitle.get("ffx"), subtitle.get("subtitle")
			recorded = true
		}
		indexes := []uint32{absent, absent}
		if recorded {
			indexes = []uint32{w.refer(wav.text(), firstLanguage+slot), w.refer(animation.text(), firstLanguage+slot)}
		}
		var sealed []byte
		if !subtitle.value.IsNothing() {
			sealed = Hitman.seal(subtitle.text())
		}
		w.out = appendSized(codec.Put(w.out, indexes), sealed)
	}
}
