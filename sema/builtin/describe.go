package builtin

import (
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/sema/types"
)

// Prototype is an overload spelled for people. A family of types is written
// with a class and a shape, as in float<> (any shape), numeric<C> or any<R, C>.
type Prototype struct {
	Result string
	Params []PrototypeParam
}

// PrototypeParam is a parameter of a Prototype.
type PrototypeParam struct {
	// Type starts with out or inout where that applies.
	Type, Name string
	Optional   bool
}

// Prototypes spells the overloads of a function, or those that a method has on
// the given object.
func Prototypes(id ID, object *types.Type) []Prototype {
	if object == nil {
		object = types.Void
	}
	var all []Prototype
	f := &forms[object.Object]
	for i := range table[id].overloads {
		o := &table[id].overloads[i]
		if !o.appliesTo(f) {
			continue
		}
		proto := Prototype{Result: o.result.spell(object)}
		for n, p := range o.params {
			if p.presentOn(f) {
				optional := n >= len(o.params)-int(o.optional)
				proto.Params = append(proto.Params, PrototypeParam{modeWords[p.mode()] + p.spell(object), p.name, optional})
			}
		}
		all = append(all, proto)
	}
	return all
}

// Format returns the declaration, with optional parameters in brackets.
func (p Prototype) Format(name string) string {
	params := make([]string, len(p.Params))
	for i, param := range p.Params {
		params[i] = param.Type + " " + param.Name
		if param.Optional {
			params[i] = "[" + params[i] + "]"
		}
	}
	return p.Result + " " + name + "(" + strings.Join(params, ", ") + ")"
}

var modeWords = [...]string{Out: "out ", InOut: "inout ", Ref: "inout "}

var wholeNames = [...]string{
	element:           "T",
	explicit:          "T",
	record:            "struct",
	rayDesc:           "RayDesc",
	sampler:           "SamplerState",
	comparisonSampler: "SamplerComparisonState",
	anySampler:        "sampler",
	sampledTexture:    "texture",
	scene:             "RaytracingAccelerationStructure",
	query:             "RayQuery",
	hit:               "dx::HitObject",
	recordOrUAV:       "object",
	threadRecords:     "ThreadNodeOutputRecords<T>",
	groupRecords:      "GroupNodeOutputRecords<T>",
	text:              "string",
	variadic:          "...",
}

func (p pattern) spell(object *types.Type) string {
	class := p.class()
	var name string
	switch {
	case p == 0:
		return "void"
	case class == element && object.Elem != nil:
		return object.Elem.String()
	case class >= firstWhole:
		return wholeNames[class]
	case class == component:
		name = object.Elem.Scalar.String()
	case class < firstSet:
		name = classes[class].fallback.String()
	default:
		name = classes[class].name
	}
	kind, rows, cols := p.dimensions(&forms[object.Object])
	switch {
	case p.shape() == same:
		return name + "<>"
	case kind == types.KindScalar:
		return name
	case kind == types.KindVector && cols > 0:
		return name + cols.String()
	case kind == types.KindVector:
		return name + "<" + cols.String() + ">"
	case cols > 0:
		return name + rows.String() + "x" + cols.String()
	}
	return name + "<" + rows.String() + ", " + cols.String() + ">"
}

func (s size) String() string {
	if s > 0 {
		return strconv.Itoa(int(s))
	}
	return "RCK"[-s : -s+1]
}
