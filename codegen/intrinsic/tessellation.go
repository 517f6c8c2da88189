package intrinsic

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/target"
)

// tessRule says how a Process...TessFactors function makes inside factors from
// those of the edges.
type tessRule struct {
	// join is OpFMin, OpFMax, or OpFAdd for the mean.
	join ir.Op
	// perAxis makes one factor from each pair of edges.
	perAxis bool
}

var tessRules = [...]tessRule{
	builtin.Process2DQuadTessFactorsAvg: {ir.OpFAdd, true},
	builtin.Process2DQuadTessFactorsMax: {ir.OpFMax, true},
	builtin.Process2DQuadTessFactorsMin: {ir.OpFMin, true},
	builtin.ProcessQuadTessFactorsAvg:   {join: ir.OpFAdd},
	builtin.ProcessQuadTessFactorsMax:   {join: ir.OpFMax},
	builtin.ProcessQuadTessFactorsMin:   {join: ir.OpFMin},
	builtin.ProcessTriTessFactorsAvg:    {join: ir.OpFAdd},
	builtin.ProcessTriTessFactorsMax:    {join: ir.OpFMax},
	builtin.ProcessTriTessFactorsMin:    {join: ir.OpFMin},
}

// tessellator corrects factors for one way of dividing edges.
type tessellator struct {
	*call
	partitioning abi.Partitioning
}

// tessellation generates the call if it processes tessellation factors.
func (c *call) tessellation() *ir.Value {
	rule := row(tessRules[:], c.id)
	if rule.join == ir.OpInvalid && c.id != builtin.ProcessIsolineTessFactors {
		return nil
	}
	t := tessellator{c, c.partitioning()}
	switch {
	case t.partitioning == abi.UndefinedPartitioning:
		return c.refuse("'%s' needs a hull shader, and one [partitioning] for all that may call it", c.id)
	case c.id == builtin.ProcessIsolineTessFactors:
		c.setOut(2, t.round(t.limit(c.args[0])))
		return c.setOut(3, t.round(t.limit(c.args[1])))
	}
	return t.process(rule)
}

// partitioning returns that of the hull shaders whose patch constant function is
// being generated or, in any other function, of them all.
func (c *call) partitioning() abi.Partitioning {
	var own, all uint8 // sets of partitionings
	for _, e := range c.Shader.Entries {
		if e.Stage != target.Hull {
			continue
		}
		all |= 1 << e.Tessellation.Partitioning
		if e.Tessellation.PatchFunction == c.Func.Symbol {
			own |= 1 << e.Tessellation.Partitioning
		}
	}
	for p := abi.IntegerPartitioning; p <= abi.FractionalEven; p++ {
		if own == 1<<p || all == 1<<p {
			return p
		}
	}
	return abi.UndefinedPartitioning
}

func (t tessellator) between(x *ir.Value, low, high float64) *ir.Value {
	return t.Arith(ir.OpFClamp, x, t.like(x, low), t.like(x, high))
}

// limit clamps factors to the range that the partitioning has.
func (t tessellator) limit(x *ir.Value) *ir.Value {
	switch t.partitioning {
	case abi.FractionalOdd:
		return t.between(x, 1, 63)
	case abi.FractionalEven:
		return t.between(x, 2, 64)
	}
	return t.between(x, 1, 64)
}

// round raises factors to the next that the partitioning has.
func (t tessellator) round(x *ir.Value) *ir.Value {
	switch t.partitioning {
	case abi.IntegerPartitioning:
		return t.Arith(ir.OpCeil, x)
	case abi.Pow2Partitioning:
		// Any bit of the mantissa carries into the exponent.
		return t.reinterpret(ir.F32, t.with(ir.OpAnd, t.with(ir.OpAdd, t.reinterpret(ir.I32, x), mantissaMask), exponentMask))
	}
	return x
}

// join makes a vector of one or two inside factors from the edges.
func (t tessellator) join(rule tessRule, edges *ir.Value) *ir.Value {
	pair := func(i int) *ir.Value { return t.Arith(rule.join, t.Extract(edges, 2*i), t.Extract(edges, 2*i+1)) }
	n := edges.Type.Parts()
	var joined *ir.Value
	switch {
	case rule.perAxis:
		joined, n = t.each(t.Types.Vector(ir.F32, 2), pair), 2
	case n == 3:
		joined = t.Construct(t.Types.Vector(ir.F32, 1), t.reduce(rule.join, edges))
	default:
		joined = t.Construct(t.Types.Vector(ir.F32, 1), t.Arith(rule.join, pair(0), pair(1)))
	}
	if rule.join == ir.OpFAdd {
		return t.scale(joined, 1/float64(n))
	}
	return joined
}

func (t tessellator) process(rule tessRule) *ir.Value {
	raw, scale := t.args[0], t.between(t.args[1], 0, 1)
	t.setOut(2, t.round(t.limit(raw)))
	edges := t.Arith(ir.OpFMax, raw, t.like(raw, 1))
	inside := t.limit(t.mul(t.join(rule, edges), scale))
	if t.partitioning == abi.FractionalOdd {
		inside = t.avoidCollapse(rule, edges, inside)
	}
	if out := t.args[3].Type.Elem; out != inside.Type {
		inside = t.Splat(out, t.Extract(inside, 0))
	}
	t.setOut(3, t.round(inside))
	return t.setOut(4, inside)
}

// avoidCollapse keeps an odd inside factor from falling below 3, where the
// interior shrinks to nothing, sooner than the edges do.
func (t tessellator) avoidCollapse(rule tessRule, edges, inside *ir.Value) *ir.Value {
	if rule.join == ir.OpFMin {
		rule.join = ir.OpFAdd
	}
	three := t.like(inside, 3)
	atLeast := func(x, floor *ir.Value) *ir.Value {
		return t.Select(t.Compare(ir.OpFLt, x, three), t.Arith(ir.OpFMin, floor, three), x)
	}
	inside = atLeast(inside, t.limit(t.join(rule, edges)))
	if rule.perAxis {
		inside = atLeast(inside, t.Splat(inside.Type, t.reduce(ir.OpFMax, inside)))
	}
	return inside
}
