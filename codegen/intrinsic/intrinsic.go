// Package intrinsic turns calls of built-in functions and methods, and the
// subscripts of built-in objects, into IR.
//
// Its caller evaluates the arguments and converts them to the types of the
// matched overload. A compound function expands to the formula that dxc uses,
// because shaders lean on its rounding and on what it makes of special values.
//
// Only the rules that hold whatever the optimiser finds are checked here. Those
// about stages, shader models and constant operands wait for the back end, so
// that code which is never run may break them, as dxc allows.
package intrinsic

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// Runtime is what intrinsics need to know of types and of the host interface.
type Runtime interface {
	// Type returns the type of a value of t.
	Type(t *types.Type) *ir.Type
	// RawType returns the layout of t in a byte-address buffer.
	RawType(t *types.Type) *ir.Type
	// NodeInfo describes a work graph object.
	NodeInfo(t *types.Type) (flags abi.NodeFlags, recordSize uint32)
	// Append emits a vertex to a geometry shader's stream.
	Append(b *ir.Builder, t *types.Type, stream, vertex *ir.Value)
	// RestartStrip ends a stream's strip.
	RestartStrip(b *ir.Builder, t *types.Type, stream *ir.Value)
}

// Emitter generates the built-ins of one module.
type Emitter struct {
	rt    Runtime
	diags *diag.List
	// helperLane stands in for IsHelperLane where DXIL lacks it.
	helperLane *ir.Global
	usesHits   bool
}

// New returns an emitter that reports to diags.
func New(rt Runtime, diags *diag.List) *Emitter { return &Emitter{rt: rt, diags: diags} }

// Finish completes what concerns the whole module, once it has its entry points.
func (em *Emitter) Finish(m *ir.Module) {
	if em.helperLane != nil {
		em.trackHelperLane(m)
	}
	if em.usesHits {
		em.checkHitStages(m)
	}
}

// WritesObject reports whether the method that e calls changes its object, which
// must then be passed by address.
func WritesObject(e *sema.Expr) bool { return e.Builtin() == builtin.MethodSetShaderTableIndex }

// ByAddress reports whether argument i of e must be passed as a pointer to the
// place itself, with no copy.
func ByAddress(e *sema.Expr, i int) bool {
	if e.ParamMode(i) == builtin.Ref {
		return true
	}
	// The whole group fills a shared payload, so no one thread may copy it.
	return e.Builtin() == builtin.DispatchMesh && i == len(e.Args)-1 && isGroupShared(e.Args[i])
}

func isGroupShared(e *sema.Expr) bool {
	for e.Kind == sema.Field || e.Kind == sema.Index || e.Kind == sema.Base {
		e = e.X
	}
	return e.Kind == sema.Ref && e.Var().Storage == sema.GroupShared
}

// call is one call that is being generated.
type call struct {
	*ir.Builder
	*Emitter
	expr   *sema.Expr
	id     builtin.ID
	object *ir.Value
	args   []*ir.Value
	result *ir.Type
}

// Call generates the [sema.Intrinsic] e. An in argument is a value and any other
// a pointer. The result is nil if e is void, and a pointer if e is a place.
func (em *Emitter) Call(b *ir.Builder, e *sema.Expr, object *ir.Value, args []*ir.Value) *ir.Value {
	c := call{Builder: b, Emitter: em, expr: e, id: e.Builtin(), object: object, args: args, result: em.rt.Type(e.Type)}
	v := c.generate()
	if c.result == ir.Void {
		return nil
	}
	return v
}

func (c *call) generate() *ir.Value {
	if reason := unavailable(c.id, c.Target); reason != "" {
		return c.refuse("'%s' %s", c.id, reason)
	}
	if op := c.direct(); op != ir.OpInvalid {
		return c.Emit(op, c.result, c.args...)
	}
	if c.id.IsMethod() {
		return c.method()
	}
	return c.function()
}

// unavailable says why the target cannot have even an unused call of id, if so.
func unavailable(id builtin.ID, t target.Target) string {
	switch f := id.Function(); {
	case f.Support == builtin.Preview:
		return "is not supported: it belongs to Shader Model 6.10, which is a preview"
	case f.Support == builtin.Legacy:
		return "is not supported in Shader Model 6"
	case f.Support == builtin.VulkanOnly && !t.SPIRV():
		return "is available only with -spirv"
	case t.Model < f.Model && (f.Model == target.SM69 || id == builtin.Barrier):
		return "requires shader model " + f.Model.String() + " or greater"
	}
	return ""
}

// refuse reports an error at the call and returns a stand-in for its result.
func (c *call) refuse(format string, args ...any) *ir.Value {
	c.diags.Errorf(c.expr.Pos, format, args...)
	return c.Undef(c.result)
}

// function generates a free function that is not a single operation.
func (c *call) function() *ir.Value {
	if v := c.maths(); v != nil {
		return v
	}
	if v := c.bits(); v != nil {
		return v
	}
	if v := c.wave(); v != nil {
		return v
	}
	if v := c.rayFunction(); v != nil {
		return v
	}
	if v := c.atomicFunction(); v != nil {
		return v
	}
	if v := c.tessellation(); v != nil {
		return v
	}
	return c.pipeline()
}

func (c *call) method() *ir.Value {
	if c.id.Function().Static {
		return c.makeHit()
	}
	switch o := c.expr.X.Type.Object; {
	case o == types.RayQuery:
		return c.queryMethod()
	case o == types.HitObject:
		return c.hitMethod()
	case o.IsNode():
		return c.nodeMethod()
	case o.IsStream():
		return c.streamMethod()
	}
	return c.resourceMethod()
}

// scalar returns the scalar of the first parameter, which decides between the
// floating-point, signed and unsigned forms of an operation.
func (c *call) scalar() types.Scalar { return c.expr.ParamType(0).Scalar }

func (c *call) pick(float, signed, unsigned ir.Op) ir.Op {
	switch s := c.scalar(); {
	case s.IsFloat():
		return float
	case s.IsUnsigned():
		return unsigned
	}
	return signed
}

// setOut stores to the out parameter i and returns the store.
func (c *call) setOut(i int, v *ir.Value) *ir.Value {
	return c.Emit(ir.OpStore, ir.Void, c.args[i], v)
}

// inMemory returns a pointer to v, making a copy unless it is one already.
func (c *call) inMemory(v *ir.Value) *ir.Value {
	if v.Type.Kind == ir.KindPointer {
		return v
	}
	p := c.Var(v.Type)
	c.Store(p, v)
	return p
}

// absent returns what stands for an integer operand that is not given.
func absent(b *ir.Builder) *ir.Value { return b.Undef(ir.I32) }

// each builds a value of the scalar, vector or matrix type t from its components.
func (c *call) each(t *ir.Type, component func(i int) *ir.Value) *ir.Value {
	if !t.HasComponents() {
		return component(0)
	}
	parts := c.Operands(t.Parts())
	for i := range parts {
		parts[i] = component(i)
	}
	return c.Construct(t, parts...)
}

// reduce combines the components of x with op, from the left.
func (c *call) reduce(op ir.Op, x *ir.Value) *ir.Value {
	sum := c.Extract(x, 0)
	for i := 1; i < x.Type.Parts(); i++ {
		sum = c.Arith(op, sum, c.Extract(x, i))
	}
	return sum
}
