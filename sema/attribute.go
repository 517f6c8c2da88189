package sema

import (
	"math"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
)

// attributeForm returns the arguments of an attribute, one letter for each: i for an
// integer, f for a number, s for a string, n for a name and e for an expression that
// is checked elsewhere. Those in upper case are optional, and * repeats the last.
func attributeForm(name string) (form string, known bool) {
	switch name {
	case "earlydepthstencil", "raypayload", "wavesensitive", "waveopsincludehelperlanes", "maybe_unused", "noinline",
		"nodeisprogramentry", "nodetrackrwinputsharing", "allowsparsenodes", "unboundedsparsenodes",
		"loop", "fastopt", "allow_uav_condition", "branch", "flatten", "forcecase", "call",
		"vk::push_constant", "vk::combinedimagesampler", "vk::post_depth_coverage", "vk::shader_record_nv", "vk::shader_record_ext",
		"vk::early_and_late_tests", "vk::depth_unchanged", "vk::aliased_pointer", "vk::ext_literal", "vk::ext_reference",
		"vk::stencil_ref_unchanged_front", "vk::stencil_ref_greater_equal_front", "vk::stencil_ref_less_equal_front",
		"vk::stencil_ref_unchanged_back", "vk::stencil_ref_greater_equal_back", "vk::stencil_ref_less_equal_back":
		return "", true
	case "instance", "groupsharedlimit", "outputcontrolpoints", "maxvertexcount", "maxrecords", "nodearraysize",
		"nodelocalrootargumentstableindex", "nodemaxrecursiondepth",
		"vk::location", "vk::index", "vk::counter_binding", "vk::offset", "vk::input_attachment_index", "vk::constant_id",
		"vk::ext_builtin_input", "vk::ext_builtin_output", "vk::ext_capability", "vk::ext_storage_class", "vk::spvexecutionmode":
		return "i", true
	case "domain", "rootsignature", "outputtopology", "partitioning", "patchconstantfunc", "shader", "nodelaunch",
		"vk::builtin", "vk::image_format", "vk::ext_extension":
		return "s", true
	case "numthreads", "nodedispatchgrid", "nodemaxdispatchgrid":
		return "iii", true
	case "nodeid", "nodeshareinputof":
		return "sI", true
	case "unroll":
		return "I", true
	case "maxtessfactor":
		return "f", true
	case "wavesize":
		return "iII", true
	case "clipplanes":
		return "eEEEEE", true
	case "experimental":
		return "ss", true
	case "maxrecordssharedwith":
		return "n", true
	case "vk::binding":
		return "iI", true
	case "vk::ext_instruction":
		return "iS", true
	case "vk::ext_type_def":
		return "ii", true
	case "vk::ext_decorate", "vk::ext_decorate_id", "vk::ext_decorate_string":
		return "iE*", true
	}
	return "", false
}

func (c *checker) attributes(list []*syntax.Attribute) (attrs types.Attrs) {
	for _, from := range list {
		if a, ok := c.attribute(from); ok {
			attrs = append(attrs, a)
		}
	}
	return attrs
}

// attribute evaluates an attribute, unless it is to be ignored.
func (c *checker) attribute(from *syntax.Attribute) (a types.Attr, ok bool) {
	written := c.text(from.Name)
	a = types.Attr{Name: strings.ToLower(written), Pos: from.Pos()}
	if from.Scope != token.NoName {
		a.Name = c.text(from.Scope) + "::" + a.Name
	}
	form, known := attributeForm(a.Name)
	required := len(strings.TrimRight(form, "EIS*"))
	switch n := len(from.Args); {
	case !known:
		c.Diags.Warnf(warnUnknownAttributes, a.Pos, "unknown attribute '%s' ignored", written)
	case from.Scope != token.NoName && !c.Target.SPIRV():
		c.Diags.Warnf(warnIgnoredAttributes, a.Pos, "'%s' attribute ignored", written)
	case n < required:
		c.errorf(a.Pos, "'%s' attribute takes at least %d arguments", written, required)
	case n > len(form) && !strings.HasSuffix(form, "*"):
		c.errorf(a.Pos, "'%s' attribute takes no more than %d arguments", written, len(form))
	default:
		a.Args = make([]types.AttrArg, 0, n)
		for i, arg := range from.Args {
			if i < len(form) && form[i]|0x20 != 'e' && form[i] != '*' {
				a.Args = append(a.Args, c.attributeArg(written, arg, form[i]|0x20))
			}
		}
		return a, true
	}
	return a, false
}

func (c *checker) attributeArg(name string, x syntax.Expr, form byte) types.AttrArg {
	arg := types.AttrArg{Pos: x.Pos()}
	if form == 'n' {
		if id, ok := x.(*syntax.Ident); ok {
			arg.Kind, arg.Text = types.ArgName, c.text(id.Name)
		} else {
			c.errorf(arg.Pos, "'%s' attribute requires an identifier", name)
		}
		return arg
	}
	e := c.expr(x)
	if e.Kind == Bad {
		return arg
	}
	if form == 's' {
		if e.Kind != String {
			c.errorf(arg.Pos, "attribute '%s' must have a string literal argument", name)
			return arg
		}
		return *e.ref.(*types.AttrArg)
	}
	v, ok := scalarValue(e)
	switch s := e.Type.Scalar; {
	case !ok:
		c.errorf(arg.Pos, "attribute '%s' must have a constant number as its argument", name)
	case s.IsFloat() && form == 'i' && v.Float() != math.Trunc(v.Float()):
		c.Diags.Warnf(warnAttributeType, arg.Pos, "attribute '%s' must have a uint literal argument", name)
		arg.Kind = types.ArgInt
	default:
		arg.Kind, arg.Int, arg.Float = types.ArgInt, constant.Convert(v, s, types.Int64).Int(), constant.Convert(v, s, types.Double).Float()
		if s.IsFloat() && form == 'f' {
			arg.Kind = types.ArgFloat
		}
	}
	return arg
}

// clipPlanes checks the arguments of a function's [clipplanes].
func (c *checker) clipPlanes(list []*syntax.Attribute) (planes []*Expr) {
	for _, a := range list {
		if !strings.EqualFold(c.text(a.Name), "clipplanes") {
			continue
		}
		for _, arg := range a.Args {
			switch e := c.expr(arg); {
			case e.Kind == Bad:
			case !isFixedPlace(e):
				c.errorf(e.Pos, "a clip plane must be a global variable, or a member or a constant element of one")
			case !types.Same(e.Type, c.types.Vector(types.Float, 4)):
				c.errorf(e.Pos, "clipplanes argument must be a float4 type but is '%s'", e.Type)
			default:
				planes = append(planes, e)
			}
		}
	}
	return planes
}

func isFixedPlace(e *Expr) bool {
	for e.Kind == Field || e.Kind == Base || e.Kind == Contents || e.Kind == Index && e.Y.Kind == Const {
		e = e.X
	}
	return e.Kind == Ref
}

var hintNames = [...]string{"unroll", "loop", "fastopt", "allow_uav_condition", "branch", "flatten", "forcecase", "call"}

// hints evaluates the attributes before a statement.
func (c *checker) hints(s *syntax.Attributed) (hints Hints, unrollCount int32) {
	var allowed Hints
	switch s.Stmt.(type) {
	case *syntax.Loop:
		allowed = HintUnroll | HintLoop | HintFastOpt | HintAllowUAVCondition
	case *syntax.If:
		allowed = HintBranch | HintFlatten
	case *syntax.Switch:
		allowed = HintBranch | HintFlatten | HintForceCase | HintCall
	}
	for _, from := range s.Attrs {
		a, ok := c.attribute(from)
		switch i := slices.Index(hintNames[:], a.Name); {
		case !ok:
		case i < 0:
			c.errorf(a.Pos, "'%s' attribute cannot be applied to a statement", a.Name)
		case allowed&(1<<i) == 0:
			c.Diags.Warnf(warnAttributeStatement, a.Pos, "attribute '%s' does not apply to this kind of statement", a.Name)
		case len(a.Args) > 0 && a.Args[0].Int < 0 && !c.fn.Reached:
			c.Diags.Warnf(warnAttributeType, a.Pos, "attribute 'unroll' must have a uint literal argument")
		case len(a.Args) > 0 && a.Args[0].Int < 0:
			c.errorf(s.Stmt.Pos(), "could not unroll loop: the count %d is negative", a.Args[0].Int)
		default:
			hints |= 1 << i
			if len(a.Args) > 0 {
				unrollCount = int32(min(a.Args[0].Int, math.MaxInt32))
			}
		}
	}
	if hints&HintUnroll != 0 && hints&(HintLoop|HintFastOpt) != 0 {
		c.errorf(s.Pos(), "'unroll' is not compatible with 'loop' or 'fastopt'")
	}
	return hints, unrollCount
}
