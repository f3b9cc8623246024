package quickentity_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"testing"

	"github.com/packice/packice/core/internal/format/codec"
)

func TestMovingATransformKeepsTheBytesOfItsAxes(t *testing.T) {
	at := func(x string) string {
		return `{'rotation':{'x':0,'y':90,'z':0},'position':{'x':` + x + `,'y':0,'z':0}}`
	}
	floats := func(numbers ...float32) []byte { return must(binary.Append(nil, binary.LittleEndian, numbers)) }
	override := func(x string) string {
		return `{'entity':@A,'propertyName':'p','propertyOverride':{'type':'SMatrix43','value':` + at(x) + `}}`
	}
	setTo := func(name, value string) string {
		return `{'SubEntityOperation':[@A,{'SetPropertyValue':{'property_name':'` + name + `','value':` + value + `}}]}`
	}
	r := binaryOf(t, jsonOf(`{'tempHash':@1,'tbluHash':@2,'rootEntity':@A,'subType':'scene','quickEntityVersion':3.1,
		'entities':{@A:{'parent':null,'name':'A','factory':@3,'blueprint':@4,'properties':{
			'p':{'type':'SMatrix43','value':`+at("1")+`},'q':{'type':'TArray<SMatrix43>','value':[`+at("2")+`]}}}},
		'propertyOverrides':[{'entities':[@A],'properties':{'p':{'type':'SMatrix43','value':`+at("3")+`}}}],
		'overrideDeletes':[],'pinConnectionOverrides':[],'pinConnectionOverrideDeletes':[],'externalScenes':[],
		'extraFactoryDependencies':[],'extraBlueprintDependencies':[],'comments':[]}`), nil)
	// The game's own files have exact zeros where converting the angles gives none.
	noise, minusZero := float32(6.123234e-17), float32(math.Copysign(0, -1))
	exact := floats(0, 0, 1, 0, 1, 0, -1, 0, 0)
	data := bytes.ReplaceAll(must(r.Bytes()), floats(noise, minusZero, 1, 0, 1, minusZero, -1, 0, noise), exact)
	game := codec.Of(r.ID, r.Type, data)
	game.References, game.Other, game.Label = r.References, r.Other, r.Label
	for _, operation := range []string{
		setTo("p", at("5")), setTo("q", "["+at("5")+"]"), `{'AddPropertyOverrideConnection':` + override("5") + `}`,
	} {
		moved := must(must(apply(game, jsonOf(operation))).Bytes())
		if bytes.Count(moved, exact) != 3 || !bytes.Contains(moved, append(exact, floats(5)...)) {
			t.Errorf("%s changes the axes, or moves nothing", operation)
		}
	}
}
