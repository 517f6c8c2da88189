package sema

import (
	"slices"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// typeInstance returns the type that a template and its arguments name.
func (c *checker) typeInstance(sym *Symbol, pos source.Pos, args []syntax.Expr) *types.Type {
	if t, ok := sym.object.(*template); ok {
		return c.userInstance(t, pos, args)
	}
	least, most := 0, 2
	switch object := sym.object; object {
	case matrixTemplate:
		most = 3
	case isSameTemplate:
		least = 2
	case vectorTemplate:
	default:
		counts := [...][2]int{types.ArgsTexel: {0, 1}, types.ArgsTexelSamples: {0, 2}, types.ArgsType: {1, 1}, types.ArgsTypeCount: {2, 2}, types.ArgsRayFlags: {1, 2}}
		count := counts[object.(types.Object).Args()]
		least, most = count[0], count[1]
	}
	if !c.checkArgumentCount(pos, c.text(sym.Name), len(args), least, most) {
		return types.Error
	}
	switch sym.object {
	case vectorTemplate, matrixTemplate:
		return c.shapeInstance(sym.object == matrixTemplate, args)
	case isSameTemplate:
		return c.isSameInstance(c.lazyType(args[0]), c.lazyType(args[1]))
	case types.RayQuery:
		return c.rayQueryInstance(args)
	}
	return c.objectInstance(sym.object.(types.Object), args)
}

func (c *checker) checkArgumentCount(pos source.Pos, name string, n, least, most int) bool {
	if n < least {
		c.errorf(pos, "too few template arguments for '%s'", name)
	} else if n > most {
		c.errorf(pos, "too many template arguments for '%s'", name)
	}
	return n >= least && n <= most
}

func (c *checker) shapeInstance(matrix bool, args []syntax.Expr) *types.Type {
	elem := types.Float.Type()
	if len(args) > 0 {
		elem = c.lazyType(args[0])
	}
	if elem.IsError() {
		return elem
	}
	if !elem.IsScalar() {
		return c.failType(args[0].Pos(), "'%s' cannot be used as a type parameter where a scalar is required", elem)
	}
	longest := int64(4)
	if !matrix && c.Target.Model >= target.SM69 {
		longest = maxVectorLength
	}
	size := [2]int{4, 4}
	for i := 1; i < len(args); i++ {
		n, ok := c.integer(args[i])
		if !ok {
			return types.Error
		}
		if n < 1 || n > longest {
			return c.failType(args[i].Pos(), "invalid value, valid range is between 1 and %d inclusive", longest)
		}
		size[i-1] = int(n)
	}
	if matrix {
		return c.types.WithMods(c.types.Matrix(elem.Scalar, size[0], size[1]), elem.Mods&types.Norm)
	}
	return c.types.WithMods(c.types.Vector(elem.Scalar, size[0]), elem.Mods&types.Norm)
}

// isSameInstance returns a struct whose member "value" says whether a is b.
func (c *checker) isSameInstance(a, b *types.Type) *types.Type {
	if a.IsError() || b.IsError() {
		return types.Error
	}
	t := c.newStruct("is_same", source.NoPos, token.Struct, c.global)
	same := constant.MakeBool(c.canonical(a) == c.canonical(b))
	c.scopeOf(t).add(&Symbol{Kind: ConstantSymbol, Name: c.texts.Lookup("value"), Type: types.Bool.Type(), object: same})
	t.Finish()
	return t
}

func (c *checker) rayQueryInstance(args []syntax.Expr) *types.Type {
	var flags [2]uint32
	for i, arg := range args {
		n, ok := c.integer(arg)
		if !ok {
			return types.Error
		}
		flags[i] = uint32(n)
	}
	if flags[0]&builtin.ForceOMM2State != 0 && flags[1]&builtin.AllowOpacityMicromaps == 0 {
		c.Diags.Warnf(warnRayQueryFlags, args[0].Pos(), "RAY_FLAG_FORCE_OMM_2_STATE needs RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS in the flags of the query")
	}
	if flags[1] != 0 && c.Target.Model < target.SM69 {
		c.Diags.Warnf(warnAvailability, args[1].Pos(), "a non-zero value for the RayQueryFlags template argument requires shader model 6.9 or above")
	}
	return c.types.RayQuery(flags[0], flags[1])
}

func (c *checker) objectInstance(o types.Object, args []syntax.Expr) *types.Type {
	if len(args) == 0 {
		return c.types.Object(o, c.types.Vector(types.Float, 4), 0)
	}
	pos := args[0].Pos()
	elem := c.unqualified(c.complete(c.typeExpr(args[0]), pos, "template argument"))
	if elem.IsError() || !c.checkElement(o, elem, pos) {
		return types.Error
	}
	if inner := elem.Innermost(); inner.Mods&types.Orientation != 0 && elem.IsRowMajor() != c.RowMajor {
		c.Diags.Warnf(warnElementRowMajor, pos, "the orientation of '%s' decides the layout of this buffer; dxc ignores it", elem)
	}
	var n int64
	if len(args) > 1 {
		var ok bool
		if n, ok = c.integer(args[1]); !ok {
			return types.Error
		}
	}
	return c.types.Object(o, c.oriented(elem, 0), int(uint32(n)))
}

// checkElement reports whether an object may hold elements of a type.
func (c *checker) checkElement(o types.Object, elem *types.Type, pos source.Pos) bool {
	texel := o.Args() == types.ArgsTexel || o.Args() == types.ArgsTexelSamples
	feedback := o == types.FeedbackTexture2D || o == types.FeedbackTexture2DArray
	switch {
	case feedback:
		if elem.Object == types.FeedbackMinMip || elem.Object == types.FeedbackMipRegionUsed {
			return true
		}
		c.errorf(pos, "'%s' is not a kind of sampler feedback", elem)
	case texel && !elem.IsScalar() && !elem.IsVector():
		c.errorf(pos, "elements of typed buffers and textures must be scalars or vectors")
	case texel && (elem.Cols > 4 || elem.Cols*elem.Scalar.Bits() > 128):
		c.errorf(pos, "elements of typed buffers and textures must fit in four 32-bit quantities")
	case (o.IsConstantView() || o.IsNode()) && !elem.IsStruct():
		c.errorf(pos, "'%s' cannot be used as a type parameter where a struct or class is required", elem)
	case o.IsNode() && elem.Leaves() == 0:
		c.errorf(pos, "record used in %s may not have zero size", o).Notef(elem.Struct.Pos, "the record is defined here")
	case elem.HasLongVector() && !o.IsStructuredBuffer():
		c.errorf(pos, "vectors of over 4 elements are not supported in a %s", o)
	case elem.HasObject() && (!o.IsConstantView() || holdsObject(elem, types.HitObject)):
		c.errorf(pos, "'%s' is or holds an object, which is not allowed in a %s", elem, o)
	default:
		return true
	}
	return false
}

// holdsObject reports whether t is or holds an object of kind o.
func holdsObject(t *types.Type, o types.Object) bool {
	t = t.Innermost()
	if !t.IsStruct() || !t.HasObject() {
		return t.Object == o
	}
	return slices.ContainsFunc(t.Struct.Members, func(m *types.Type) bool { return holdsObject(m, o) })
}
