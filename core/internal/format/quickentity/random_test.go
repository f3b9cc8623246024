package quickentity_test

// This file makes random entities and operations. The pools are small, so that two draws often meet.

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/internal/base/jsontree"
)

// maker writes JSON in the tests' shorthand, spelled as Packice spells a binary entity.
type maker struct {
	t *rapid.T
	// ids and scenes are those that references may lead to.
	ids, scenes []string
}

var (
	allIDs        = []string{"@A", "@B", "@C", "@D"}
	propertyNames = []string{"'p'", "'q'", "'r'", "'12345'"}
	platforms     = []string{"'PC'", "'VR'"}
	names         = []string{"'One'", "'Two'"}
)

func (m maker) pick(from ...string) string { return rapid.SampledFrom(from).Draw(m.t, "") }

func (m maker) subset(of ...string) []string {
	return rapid.Permutation(of).Draw(m.t, "")[:rapid.IntRange(0, len(of)).Draw(m.t, "")]
}

func (m maker) list(least int, item func() string) string {
	items := make([]string, rapid.IntRange(least, 3).Draw(m.t, ""))
	for i := range items {
		items[i] = item()
	}
	return "[" + strings.Join(items, ",") + "]"
}

// object has some of the keys, and leaves out those whose value is empty.
func (m maker) object(keys []string, value func() string) string {
	var members []string
	for _, key := range m.subset(keys...) {
		if v := value(); v != "{}" {
			members = append(members, key+":"+v)
		}
	}
	return "{" + strings.Join(members, ",") + "}"
}

func (m maker) id() string { return m.pick(m.ids...) }

func (m maker) outside() string {
	return `{'ref':@F,'externalScene':` + m.pick(m.scenes...) + m.pick("", `,'exposedEntity':'Ex'`) + `}`
}

func (m maker) someone() string {
	return m.pick(m.id(), m.id(), m.outside(), `{'ref':`+m.id()+`,'externalScene':null,'exposedEntity':'Ex'}`)
}

func (m maker) ref() string { return m.pick(m.someone(), "null") }

func (m maker) resource() string { return m.pick("@3", "@8", `{'resource':@8,'flag':'5F'}`) }

var simpleValues = map[string][]string{
	"bool": {"true", "false"}, "int32": {"-1", "0", "7"}, "uint64": {"18446744073709551615", "18446744073709551614"},
	"float32": {"0.1", "1e-7", "2"}, "float64": {"0.1", "0.10000000001"},
	"ZString":   {"''", "'é\\n'", "'#ABCDEF'", "'#abcdef'"},
	"SVector3":  {`{'x':1,'y':2,'z':3}`, `{'x':0,'y':0,'z':0.5}`},
	"ZGuid":     {"'01020304-0506-0708-090a-0b0c0d0e0f10'", "'00000000-0000-0000-0000-000000000000'"},
	"ZCurve":    {`{'data':[]}`, `{'data':[[1,2,3,4,5,6,7,8]]}`},
	"ZGameTime": {`{'m_nTicks':5}`, `{'m_nTicks':-9007199254740993}`},
	"EMood":     {"'Calm'", "'Angry'"},
	"SPet":      {`{'mood':'Calm','name':'#ABCDEF'}`, `{'mood':'Calm','name':'#abcdef'}`},
	"SColorRGB": {"'#000000'", "'#80ff01'"}, "SColorRGBA": {"'#00000000'", "'#80ff01fe'"},
	"SMatrix43": {
		`{'rotation':{'x':0,'y':0,'z':0},'position':{'x':1,'y':2,'z':3}}`,
		`{'rotation':{'x':0,'y':0,'z':90},'position':{'x':1,'y':2,'z':3},'scale':{'x':2,'y':2,'z':2}}`,
	},
}

var (
	constantTypes = []string{"bool", "int32", "float32", "ZString", "SVector3", "EMood"}
	valueTypes    = append([]string{
		"SEntityTemplateReference", "ZRuntimeResourceID", "SMatrix43", "uint64", "float64", "ZGuid", "ZCurve",
		"ZGameTime", "SPet", "SColorRGB", "SColorRGBA",
	}, constantTypes...)
)

func (m maker) value(typeName string) string {
	if item, isList := strings.CutPrefix(typeName, "TArray<"); isList {
		return m.list(0, func() string { return m.value(strings.TrimSuffix(item, ">")) })
	}
	switch typeName {
	case "SEntityTemplateReference":
		return m.ref()
	case "ZRuntimeResourceID":
		return m.resource()
	}
	return m.pick(simpleValues[typeName]...)
}

func (m maker) typed(typeName, more string) string {
	return `{'type':'` + typeName + `','value':` + m.value(typeName) + more + `}`
}

func (m maker) typeName() string {
	return fmt.Sprintf(m.pick("%s", "TArray<%s>"), m.pick(valueTypes...))
}

func (m maker) property() string { return m.typed(m.typeName(), m.pick("", `,'postInit':true`)) }

func (m maker) constant() string { return m.typed(m.pick(constantTypes...), "") }

func (m maker) target(ref string) string {
	return m.pick(ref, `{'ref':`+ref+`,'value':`+m.constant()+`}`)
}

func (m maker) alias() string {
	return `{'originalProperty':` + m.pick(names...) + `,'originalEntity':` + m.id() + `}`
}

func (m maker) exposed() string {
	return `{'isArray':` + m.value("bool") + `,'refersTo':` + m.list(0, m.ref) + `}`
}

func (m maker) entity(parent string) string {
	listOf := func(item func() string) func() string { return func() string { return m.list(1, item) } }
	pins := func(ref func() string) string {
		targets := listOf(func() string { return m.target(ref()) })
		return m.object(names, func() string { return m.object(names, targets) })
	}
	properties := func() string { return m.object(propertyNames, m.property) }
	e := `{'parent':` + parent + `,'name':` + m.pick(names...) + `,'factory':` + m.pick("@3", "@4") +
		m.pick("", `,'factoryFlag':'5F'`) + `,'blueprint':` + m.pick("@3", "@4") + m.pick("", `,'editorOnly':true`)
	for _, member := range [][2]string{
		{"properties", properties()}, {"platformSpecificProperties", m.object(platforms, properties)},
		{"events", pins(m.someone)}, {"inputCopying", pins(m.id)}, {"outputCopying", pins(m.id)},
		{"propertyAliases", m.object(names, listOf(m.alias))}, {"exposedEntities", m.object(names, m.exposed)},
		{"exposedInterfaces", m.object(names, m.id)}, {"subsets", m.object(names, listOf(m.id))},
	} {
		if member[1] != "{}" {
			e += `,'` + member[0] + `':` + member[1]
		}
	}
	return e + "}"
}

func (m maker) farPin(from string) string {
	return `{'fromEntity':` + from + `,'fromPin':` + m.pick(names...) + `,'toEntity':` + m.someone() +
		`,'toPin':'In'` + m.pick("", `,'value':`+m.constant()) + `}`
}

func (m maker) extra() string { return m.pick("@7", `{'resource':@9,'flag':'9F'}`) }

func (m maker) overrideGroup(owner string) string {
	return `{'entities':[` + owner + `],'properties':{` + m.pick(propertyNames...) + `:` +
		m.typed(m.typeName(), "") + `}}`
}

// randomEntity uses every feature but comments, which the binary form does not keep.
func randomEntity(t *rapid.T) (maker, *jsontree.Value) {
	m := maker{t: t}
	m.ids, m.scenes = append(m.subset(allIDs[1:]...), allIDs[0]), append(m.subset("@6"), "@5")
	var entities, overrides []string
	for i, id := range m.ids {
		// A parent comes later in the list, so there is no circle.
		entities = append(entities, id+":"+m.entity(m.pick(append([]string{"null", m.outside()}, m.ids[i+1:]...)...)))
	}
	for _, owner := range m.subset("@A", m.outside()) {
		overrides = append(overrides, m.overrideGroup(owner))
	}
	return m, jsonOf(`{'tempHash':@1,'tbluHash':@2,'rootEntity':` + m.id() +
		`,'entities':{` + strings.Join(entities, ",") + `},'propertyOverrides':[` + strings.Join(overrides, ",") +
		`],'overrideDeletes':` + m.list(0, m.outside) +
		`,'pinConnectionOverrides':` + m.list(0, func() string { return m.farPin(m.outside()) }) +
		`,'pinConnectionOverrideDeletes':` + m.list(0, func() string { return m.farPin(m.someone()) }) +
		`,'externalScenes':[` + strings.Join(m.scenes, ",") + `],'subType':` + m.pick("'scene'", "'brick'") +
		`,'quickEntityVersion':3.1,'extraFactoryDependencies':` + m.list(0, m.extra) +
		`,'extraBlueprintDependencies':` + m.list(0, m.extra) + `,'comments':[]}`)
}
